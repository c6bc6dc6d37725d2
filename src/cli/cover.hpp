// The vertex shader of a pass that works on a whole picture.
#pragma once

#include <quadrille/math.hpp>

namespace quadrille::cli {

struct Pixel {
    Wide<Vec4> position;
    Wide<Vec2> uv;
};

/// Three vertices make one triangle that covers the picture.
inline constexpr auto cover = [](const Wide<std::uint32_t>& index) {
    const Wide<Vec2> uv{to_float((index & 1U) * 2U), to_float(index & 2U)};
    return Pixel{{2.0f * uv.x - 1.0f, 1.0f - 2.0f * uv.y, 0, 1}, uv};
};

}  // namespace quadrille::cli
