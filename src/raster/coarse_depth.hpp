// Hierarchical depth: finds the parts of a tile in which all of a large triangle must fail the
// depth test, before any of its blocks is rasterized. A tile has 16 cells of 16×16 pixels, one to a
// lane.
#pragma once

#include <cstddef>
#include <cstdint>

#include "raster/depth_stencil.hpp"
#include "raster/setup.hpp"
#include "simd/movement.hpp"

namespace quadrille::detail {

class CoarseDepth {
public:
    /// Whether failing has no effect, and the draw's own writes can only make the test harder.
    static bool suits(const DrawState& state, const DepthTest& test) {
        const Compare compare = state.pipeline->desc.depth.compare;
        return test.enabled && !state.pipeline->desc.stencil &&
               (state.shading != Shading::before_tests || state.can_reject_early) &&
               (prefers_less(compare) || compare == Compare::greater ||
                compare == Compare::greater_equal);
    }

    CoarseDepth(Tile& tile, const DrawState& state, const DepthTest& test)
        : test_{test},
          less_{prefers_less(state.pipeline->desc.depth.compare)},
          sample_reach_{tile.samples == 1 ? 0.0f : sample_offset(4, 3).y},
          weakest_{
              less_
                  ? in_each_cell(tile, [](const Uints& a, const Uints& b) { return max(a, b); })
                  : in_each_cell(tile, [](const Uints& a, const Uints& b) { return min(a, b); })} {}

    /// The cell that each block lies in.
    static Uints cell_of(const Uints& block) { return (block >> 2 & 3U) | (block >> 4 & 12U); }

    /// Rounding never reverses a slope, so no sample's depth beats that of the cell's best corner.
    [[nodiscard]] LaneBits cells_that_hide(const Setup& setup, std::size_t i) const {
        const Vec<Floats, 2> slopes{setup.z_step_x[i], setup.z_step_y[i]};
        const auto at_start = less_ ? slopes > 0.0f : slopes < 0.0f;
        const Vec<Floats, 2> start =
            to_float(to_int(Vec<Uints, 2>{lane_numbers() & 3U, lane_numbers() >> 2} * 16U));
        const Vec<Floats, 2> centre =
            select(at_start, start, start + 15.0f) - Vec2{setup.x[i], setup.y[i]};
        const Floats best =
            depth_at(setup.z[i], slopes.x, slopes.y,
                     select(at_start, centre - sample_reach_, centre + sample_reach_));
        return to_bits(equal(best, best) && !test_.passes(test_.encode(best), weakest_));
    }

private:
    static bool prefers_less(Compare compare) {
        return compare == Compare::less || compare == Compare::less_equal;
    }

    /// All of each cell's depths, combined by `pick`.
    template <class Pick>
    [[gnu::noinline, gnu::flatten]] static Uints in_each_cell(Tile& tile, Pick pick) {
        alignas(64) std::array<std::array<std::uint32_t, Group::size>, 16> cells;
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            const std::size_t first = (cell / 4 * blocks_across + cell % 4) * 4 * Group::size;
            const auto in_sample = [&](std::size_t sample) {
                const auto rows = several<4>([&](std::size_t row) {
                    const auto blocks = several<4>([&](std::size_t column) {
                        return load_uints(
                            &tile.depth()[sample]
                                         [first + (row * blocks_across + column) * Group::size]);
                    });
                    return pick(pick(blocks[0], blocks[1]), pick(blocks[2], blocks[3]));
                });
                return pick(pick(rows[0], rows[1]), pick(rows[2], rows[3]));
            };
            Uints all = in_sample(0);
            for (std::size_t sample = 1; sample < tile.samples; ++sample)
                all = pick(all, in_sample(sample));
            store_lanes(&cells[cell], all);
        }
        const auto quads = several<4>([&](std::size_t q) {
            const Words<> words =
                load_records([&](std::size_t cell) { return &cells[cell][4 * q]; });
            return pick(pick(words[0], words[1]), pick(words[2], words[3]));
        });
        return pick(pick(quads[0], quads[1]), pick(quads[2], quads[3]));
    }

    DepthTest test_;
    bool less_;
    float sample_reach_;  ///< From a pixel's centre to its furthest sample, along either axis.
    Uints weakest_;       ///< The stored depth that is easiest to pass.
};

}  // namespace quadrille::detail
