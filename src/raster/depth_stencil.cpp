#include "raster/depth_stencil.hpp"

namespace quadrille::detail {
namespace {

Uints apply(StencilOp op, const Uints& stored, std::uint32_t reference) {
    switch (op) {
        case StencilOp::zero: return 0U;
        case StencilOp::replace: return reference;
        case StencilOp::invert: return ~stored;
        case StencilOp::increment_clamp: return min(stored + 1U, 255U);
        case StencilOp::decrement_clamp: return max(stored, 1U) - 1U;
        case StencilOp::increment_wrap: return stored + 1U;
        case StencilOp::decrement_wrap: return stored - 1U;
        default: return stored;
    }
}

}  // namespace

[[gnu::flatten]] StencilResult test_stencil(const DrawState& state, const Mask& front,
                                            const Mask& covered, const Mask& depth_passed,
                                            const Uints& stored) {
    const StencilState& stencil = *state.pipeline->desc.stencil;
    const std::uint32_t reference = state.stencil_reference;
    StencilResult result{false, stored};
    const auto test_face = [&](const StencilFace& face, const Mask& lanes) {
        if (to_bits(lanes) == 0) return;
        const Mask passed = RangeTest{face.compare}.passes(reference & stencil.read_mask,
                                                           stored & stencil.read_mask);
        const Uints updated = select(passed,
                                     select(depth_passed, apply(face.pass, stored, reference),
                                            apply(face.depth_fail, stored, reference)),
                                     apply(face.fail, stored, reference));
        result.stencil =
            select(lanes, stored ^ ((stored ^ updated) & stencil.write_mask), result.stencil);
        result.passed |= lanes && passed && depth_passed;
    };
    test_face(stencil.front, covered && front);
    test_face(stencil.back, covered && !front);
    return result;
}

}  // namespace quadrille::detail
