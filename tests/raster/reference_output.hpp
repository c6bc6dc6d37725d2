// The comparisons, stencil operations and blends, one number at a time.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include <quadrille/pipeline/state.hpp>

#include "reference_compare.hpp"

namespace quadrille::test {

inline std::uint32_t stencil_after(StencilOp op, std::uint32_t stored, std::uint32_t reference) {
    switch (op) {
        case StencilOp::zero: return 0;
        case StencilOp::replace: return reference;
        case StencilOp::invert: return 255 - stored;
        case StencilOp::increment_clamp: return stored == 255 ? 255 : stored + 1;
        case StencilOp::decrement_clamp: return stored == 0 ? 0 : stored - 1;
        case StencilOp::increment_wrap: return stored == 255 ? 0 : stored + 1;
        case StencilOp::decrement_wrap: return stored == 0 ? 255 : stored - 1;
        default: return stored;
    }
}

struct Blender {
    Vec4 source, destination, constant, second_source{};

    [[nodiscard]] float factor(BlendFactor which, std::size_t c) const {
        switch (which) {
            case BlendFactor::zero: return 0;
            case BlendFactor::one: return 1;
            case BlendFactor::src: return source[c];
            case BlendFactor::one_minus_src: return 1 - source[c];
            case BlendFactor::src_alpha: return source.w;
            case BlendFactor::one_minus_src_alpha: return 1 - source.w;
            case BlendFactor::dst: return destination[c];
            case BlendFactor::one_minus_dst: return 1 - destination[c];
            case BlendFactor::dst_alpha: return destination.w;
            case BlendFactor::one_minus_dst_alpha: return 1 - destination.w;
            case BlendFactor::constant: return constant[c];
            case BlendFactor::one_minus_constant: return 1 - constant[c];
            case BlendFactor::src1: return second_source[c];
            case BlendFactor::one_minus_src1: return 1 - second_source[c];
            case BlendFactor::src1_alpha: return second_source.w;
            case BlendFactor::one_minus_src1_alpha: return 1 - second_source.w;
            default: return c == 3 ? 1 : std::min(source.w, 1 - destination.w);
        }
    }

    [[nodiscard]] float channel(const Blend& blend, std::size_t c) const {
        const BlendComponent& how = c == 3 ? blend.alpha : blend.color;
        const float weight = factor(how.src, c);
        const float kept = destination[c] * factor(how.dst, c);
        switch (how.op) {
            case BlendOp::add: return std::fma(source[c], weight, kept);
            case BlendOp::subtract: return std::fma(source[c], weight, -kept);
            case BlendOp::reverse_subtract: return std::fma(-source[c], weight, kept);
            case BlendOp::min: return std::min(source[c], destination[c]);
            default: return std::max(source[c], destination[c]);
        }
    }
};

}  // namespace quadrille::test
