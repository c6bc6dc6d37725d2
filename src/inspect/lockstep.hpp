// From the paths of a warp's lanes to the steps that the warp runs.
#pragma once

#include <cstdint>
#include <vector>

#include <quadrille/inspect/warps.hpp>

namespace quadrille::detail {

/// The block of the screen that holds pixel (x, y).
PixelRegion warp_block(WarpSize size, std::uint32_t x, std::uint32_t y);

inline LaneMask lane_at(const PixelRegion& block, std::uint32_t x, std::uint32_t y) {
    return LaneMask{1} << ((y - block.y) * block.width + x - block.x);
}

/// Whether a step runs the shader's own code, as reaching a `branch` or a `loop` does not.
bool does_work(const FlowStep& step);

StepCost cost_of(const WarpStep& step, LaneMask running);

/// Runs one draw's warps, one after another.
class Lockstep {
public:
    explicit Lockstep(const DrawRecord& draw);

    void add_lane(LaneMask lane, std::uint32_t path);
    /// Sets `running`, `steps`, `divergence` and `cost` from the lanes added, and forgets them.
    void finish(WarpRecord& warp);

private:
    struct Lanes {
        std::uint32_t path;
        LaneMask mask;
    };

    const DrawRecord& draw_;
    std::vector<std::uint32_t> rank_;  ///< Each step's place in program order.
    std::vector<LaneMask> active_;     ///< For each step. All zero between warps.
    std::vector<Lanes> lanes_;
};

}  // namespace quadrille::detail
