// From a texture coordinate to texels along one axis, in fixed point with 8 fraction bits.
#pragma once

#include "sampling/source.hpp"

namespace quadrille::detail::sampling {

// A position is in 1/256 texels from the first texel's centre. A filter mixes the texel below it
// and the next. Past the last texel lies a copy of the first, which is right for a repeating
// texture; at a clamped or mirrored edge the fraction is 0, so it does not matter which texel comes
// next.

/// Which lanes use the nearest texel alone.
template <class W>
struct Nearest {
    bool possible = false;  ///< False if the sampler has no such filter.
    B<W> lanes{};
};

/// The largest float below 1.
inline constexpr float almost_one = 0x1.fffffep-1f;

/// A position that is not yet rounded or wrapped. `extent` is the size in 1/256 texels.
template <class W>
F<W> in_subtexels(const F<W>& coordinate, const F<W>& extent, const Nearest<W>& nearest,
                  int offset) {
    const auto shift = static_cast<float>(256 * offset);
    const F<W> linear = fma(coordinate, extent, shift - 128.0f);
    if (!nearest.possible) return linear;
    return select(nearest.lanes, fma(floor(coordinate * extent * (1.0f / 256)), 256.0f, shift),
                  linear);
}

/// Brings a coordinate near enough to the texture for its position to be exact in any mip level, by
/// removing whole periods. NaN counts as 0.
template <class W>
F<W> reduced(const F<W>& coordinate, Wrap wrap, const Nearest<W>& nearest, int offset) {
    // A tiny negative coordinate must not pick the texel a whole period on.
    const auto in_period = [&](const F<W>& x) {
        return nearest.possible ? clamp(fract(x), 0.0f, almost_one) : max(fract(x), 0.0f);
    };
    if (wrap == Wrap::repeat) return in_period(coordinate);
    if (wrap == Wrap::mirror) return in_period(coordinate * 0.5f) * 2.0f;
    // With no offset, clamping takes NaN to the first texel anyway.
    return offset == 0 ? coordinate : select(abs(coordinate) >= 0.0f, coordinate, 0.0f);
}

/// Applies the address mode. `in_period` says that a repeating position needs no more reducing.
template <class W>
I<W> wrap_position(const F<W>& position, const F<W>& extent, Wrap wrap, bool in_period) {
    const auto clamped = [&](const F<W>& x) {
        return nearest_int(clamp(x, 0.0f, extent - 256.0f));
    };
    if (wrap == Wrap::clamp) return clamped(position);
    if (wrap == Wrap::repeat && !in_period) return nearest_int(mod(round(position), extent));
    if (wrap == Wrap::repeat) {
        // As unsigned numbers, adding a period makes a position smaller only if it was negative.
        const U<W> rounded = to_uint(nearest_int(position));
        return to_int(min(rounded, rounded + to_uint(nearest_int(extent))));
    }
    const F<W> unfolded = mod(round(position), 2.0f * extent);
    return clamped(min(unfolded, fma(extent, 2.0f, -256.0f) - unfolded));
}

/// `coordinate` is already `reduced`.
template <class W>
I<W> locate(const F<W>& coordinate, const F<W>& extent, Wrap wrap, const Nearest<W>& nearest,
            int offset) {
    return wrap_position(in_subtexels(coordinate, extent, nearest, offset), extent, wrap,
                         offset == 0);
}

/// A gather returns both texels whatever their weights, so each is wrapped by itself.
template <class W>
Several<I<W>, 2> locate_each(const F<W>& coordinate, const F<W>& extent, Wrap wrap, int offset) {
    const F<W> position =
        in_subtexels<W>(reduced<W>(coordinate, wrap, {}, offset), extent, {}, offset);
    const F<W> low = floor(round(position) * (1.0f / 256));
    return several<2>([&](std::size_t i) {
        return wrap_position((low + static_cast<float>(i)) * 256.0f, extent, wrap, false) >> 8;
    });
}

/// On a cube's face there are no address modes: a linear filter carries on over the edge.
template <class W>
I<W> locate_on_face(const F<W>& coordinate, const F<W>& extent, const Nearest<W>& nearest) {
    return nearest_int(in_subtexels(clamp(coordinate, 0.0f, almost_one), extent, nearest, 0));
}

}  // namespace quadrille::detail::sampling
