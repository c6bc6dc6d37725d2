// How bright a sample is: what 0 and 1 stand for in an image of any type.
#pragma once

#include <cstddef>

#include <quadrille/golden/pixels.hpp>

namespace quadrille::detail {

class Scale {
public:
    /// Colours have their usual range. Depth and other data, meaning integers and floats with one
    /// or two channels, span what `image` holds, since most of a depth buffer lies close to 1.
    explicit Scale(const Pixels& image);

    /// Each channel, with the range as 0 to 1. Nothing is clamped.
    [[nodiscard]] Pixels::Value normalized(Pixels::Value value) const {
        for (std::size_t c = 0; c < 4; ++c) value[c] = (value[c] - low_[c]) * factor_[c];
        return value;
    }

    /// A colour to show, from 0 to 1. One channel is grey.
    [[nodiscard]] Pixels::Value color(const Pixels::Value& value) const;

private:
    Pixels::Value low_{}, factor_{1, 1, 1, 1};
    std::size_t channels_;
    bool has_alpha_;
};

}  // namespace quadrille::detail
