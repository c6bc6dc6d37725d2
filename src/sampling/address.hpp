// From a texture coordinate to texels along one axis, in fixed point with 8 fraction bits.
#pragma once

#include "sampling/source.hpp"

namespace quadrille::detail::sampling {

/// A filter mixes texel `low` and the next by `fraction` / 256.
struct Axis {
    I low;
    U fraction;
    /// Where the pair straddles the edge of a repeating texture or a cube's face. At a clamped or
    /// mirrored edge the fraction is 0, so it does not matter which texel comes next.
    B straddles;

    [[nodiscard]] I wrapped_low(const I& size) const {
        return select(low < 0, size - 1, min(low, size - 1));
    }
    [[nodiscard]] I wrapped_high() const { return select(straddles, 0, low + 1); }
};

/// Which lanes use the nearest texel alone.
struct Nearest {
    bool possible = false;  ///< False if the sampler has no such filter.
    B lanes{};
};

/// The coordinate in 1/256 texels from the first texel's centre, not yet rounded.
inline F in_subtexels(const F& coordinate, const F& size, const Nearest& nearest, int offset) {
    const auto shift = static_cast<float>(256 * offset);
    const F linear = fma(coordinate, size * 256.0f, shift - 128.0f);
    if (!nearest.possible) return linear;
    return select(nearest.lanes, fma(floor(coordinate * size), 256.0f, shift), linear);
}

inline Axis split(const I& position, const B& straddles) {
    return {position >> 8, to_uint(position) & 255U, straddles};
}

inline Axis split_open_ended(const I& position, const I& size) {
    return split(position, to_uint(position >> 8) >= to_uint(size - 1));
}

inline Axis locate(F coordinate, const I& texels, Wrap wrap, const Nearest& nearest, int offset) {
    const F size = to_float(texels);
    const F last = fma(size, 256.0f, -256.0f);
    // Whole periods go first, so that the product stays exact however far the coordinate is from 0.
    // Each `max` turns NaN into 0; a tiny negative coordinate must not round up to a whole period.
    const auto in_period = [](const F& x) { return min(max(fract(x), 0.0f), 0x1.fffffep-1f); };
    const auto modulo = [](const F& position, const F& period) {
        return mod(round(position), period);
    };
    switch (wrap) {
        case Wrap::clamp:
            if (offset != 0)
                coordinate = select(coordinate < infinity || coordinate > 0.0f, coordinate, 0.0f);
            return split(
                nearest_int(clamp(in_subtexels(coordinate, size, nearest, offset), 0.0f, last)),
                false);
        case Wrap::repeat: {
            const F position = in_subtexels(in_period(coordinate), size, nearest, offset);
            return split_open_ended(
                nearest_int(offset == 0 ? position : modulo(position, size * 256.0f)), texels);
        }
        default: {
            const F period = size * 512.0f;
            const F position = modulo(
                in_subtexels(in_period(coordinate * 0.5f) * 2.0f, size, nearest, offset), period);
            return split(nearest_int(clamp(min(position, period - 256.0f - position), 0.0f, last)),
                         false);
        }
    }
}

/// On a cube's face there are no address modes: a linear filter carries on over the edge.
inline Axis locate_on_face(const F& coordinate, const I& texels, const Nearest& nearest) {
    const F inside = clamp(coordinate, 0.0f, 0x1.fffffep-1f);
    return split_open_ended(nearest_int(in_subtexels(inside, to_float(texels), nearest, 0)),
                            texels);
}

}  // namespace quadrille::detail::sampling
