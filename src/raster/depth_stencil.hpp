// The depth and stencil tests, on one sample of a group of pixels.
#pragma once

#include <cstdint>

#include "raster/tile.hpp"
#include "resource/codec.hpp"

namespace quadrille::detail {

/// Each of the eight comparisons is a range that the difference of its operands must lie in, so one
/// piece of code serves them all. The operands must be below 2^31.
class RangeTest {
public:
    explicit constexpr RangeTest(Compare compare) {
        const auto has = [compare](Compare bit) {
            return (static_cast<unsigned>(compare) & static_cast<unsigned>(bit)) != 0;
        };
        constexpr std::uint32_t half = 0x7fff'ffff;
        const std::uint32_t equal = has(Compare::equal) ? 1 : 0;
        if (has(Compare::greater)) {
            low_ = 1 - equal;
            count_ = has(Compare::less) ? ~0U : half + equal;
            // "Always" starts just past the one difference that cannot occur.
            if (compare == Compare::always) low_ = 0 - half;
        } else {
            low_ = has(Compare::less) ? 0 - half : 0;
            count_ = (has(Compare::less) ? half : 0) + equal;
        }
    }

    [[nodiscard]] Mask passes(const Uints& value, const Uints& stored) const {
        // An unsigned comparison, shifted by half the range: most CPUs have only signed ones.
        return to_int(value - (stored + (low_ ^ sign_bit))) < to_int(count_ ^ sign_bit);
    }

private:
    std::uint32_t low_ = 0, count_ = 0;
};

class DepthTest {
public:
    DepthTest(const Framebuffer& framebuffer, const DrawState& state)
        : test_{state.pipeline->desc.depth.compare},
          min_{state.viewport.min_depth + 0.0f},
          max_{state.viewport.max_depth + 0.0f} {
        if (!framebuffer.has_depth()) return;
        const Packing& packing = framebuffer.depth_stencil->packing;
        writes = state.pipeline->desc.depth.write;
        enabled = writes || state.pipeline->desc.depth.compare != Compare::always;
        unorm_max_ = packing.encoding == Encoding::unorm ? packing.channels[0].max() : 0;
    }

    /// As the tile holds it.
    [[nodiscard]] Uints encode(const Floats& z) const {
        const Floats clamped = clamp(z, min_, max_);
        return unorm_max_ == 0 ? bitcast<std::uint32_t>(clamped) : quantize(clamped, unorm_max_);
    }

    [[nodiscard]] Mask passes(const Uints& depth, const Uints& stored) const {
        return test_.passes(depth, stored);
    }

    bool enabled = false, writes = false;

private:
    RangeTest test_;
    float min_, max_;
    std::uint32_t unorm_max_ = 0;
};

struct StencilResult {
    Mask passed;  ///< Both tests.
    Uints stencil;
};

/// `covered` lanes are tested and get their operation; the others keep their value.
StencilResult test_stencil(const DrawState& state, const Mask& front, const Mask& covered,
                           const Mask& depth_passed, const Uints& stored);

}  // namespace quadrille::detail
