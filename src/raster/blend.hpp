// Blending, in float32.
#pragma once

#include <quadrille/pipeline/state.hpp>

#include "resource/codec.hpp"

namespace quadrille::detail {

struct BlendInputs {
    Color<> source, second_source, destination;
    Vec4 constant;
};

/// N channels of a colour: its first three, or its alpha.
template <std::size_t N>
using Channels = std::conditional_t<N == 3, Vec<Floats, 3>, Floats>;

template <std::size_t N>
Channels<N> channels_of(const Color<>& color) {
    if constexpr (N == 3) {
        return color.rgb();
    } else {
        return color.w;
    }
}

/// The factors come in pairs: a value, then one minus that value.
template <std::size_t N>
Channels<N> blend_factor(BlendFactor factor, const BlendInputs& in) {
    const auto number = static_cast<unsigned>(factor);
    const auto value = [&]() -> Channels<N> {
        switch (static_cast<BlendFactor>(number & ~1U)) {
            case BlendFactor::src: return channels_of<N>(in.source);
            case BlendFactor::src_alpha: return Channels<N>(in.source.w);
            case BlendFactor::dst: return channels_of<N>(in.destination);
            case BlendFactor::dst_alpha: return Channels<N>(in.destination.w);
            case BlendFactor::constant: return channels_of<N>(in.constant);
            case BlendFactor::src1: return channels_of<N>(in.second_source);
            case BlendFactor::src1_alpha: return Channels<N>(in.second_source.w);
            case BlendFactor::src_alpha_saturated:
                return Channels<N>(N == 3 ? min(in.source.w, 1.0f - in.destination.w) : 1.0f);
            default: return {};
        }
    }();
    return number % 2 == 0 ? value : 1.0f - value;
}

/// The source's product is fused into the sum. A factor of zero drops its term, even an infinite
/// one.
template <std::size_t N>
Channels<N> blend_channels(const BlendComponent& how, const BlendInputs& in) {
    const Channels<N> source = channels_of<N>(in.source);
    const Channels<N> destination = channels_of<N>(in.destination);
    if (how.op == BlendOp::min) return min(source, destination);
    if (how.op == BlendOp::max) return max(source, destination);
    const Channels<N> kept =
        how.dst == BlendFactor::zero ? Channels<N>{} : destination * blend_factor<N>(how.dst, in);
    const Channels<N> addend = how.op == BlendOp::subtract ? -kept : kept;
    if (how.src == BlendFactor::zero) return addend;
    return fma(how.op == BlendOp::reverse_subtract ? -source : source, blend_factor<N>(how.src, in),
               addend);
}

inline Color<> blend(const Blend& how, const BlendInputs& in) {
    return {blend_channels<3>(how.color, in), blend_channels<1>(how.alpha, in)};
}

}  // namespace quadrille::detail
