// The sRGB curve, for colours that come as numbers rather than in textures.
#pragma once

#include <quadrille/math/common.hpp>
#include <quadrille/math/exponential.hpp>

namespace quadrille::loader {

/// For a float, plain or wide. The result is from 0 to 1, and exact at both ends.
template <class T>
T srgb_to_linear(const T& encoded) {
    const T c = saturate(encoded);
    return select(c <= 0.04045f, c / 12.92f, pow((c + 0.055f) / (1.0f + 0.055f), 2.4f));
}

}  // namespace quadrille::loader
