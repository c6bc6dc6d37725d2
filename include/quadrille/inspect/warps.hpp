// Recorded lanes, grouped into warps as a GPU might group them.
//
// Each lane's path is recorded. The grouping is a model: a warp is one block of the screen, and
// holds one draw's quads there, each in its own place. A quad whose place is taken, as along an
// edge that two triangles share, goes to the block's next warp.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <quadrille/inspect/records.hpp>

namespace quadrille {

/// Blocks of 4×4, 8×4 and 8×8 pixels.
enum class WarpSize : std::uint8_t { lanes16 = 16, lanes32 = 32, lanes64 = 64 };

/// Bit y · width + x stands for the lane at (x, y) in its warp's block.
using LaneMask = std::uint64_t;

enum class Divergence : std::uint8_t {
    not_recorded,  ///< It reached no `branch` or `loop`, or a path was too long. `if` leaves no
                   ///< trace.
    uniform,       ///< Every lane took every step.
    diverged,
};

/// Work in steps: each side of a branch and each iteration of a loop is one, however long it is.
struct StepCost {
    std::uint64_t steps = 0;   ///< That the warp ran, because at least one lane took them.
    std::uint64_t active = 0;  ///< Summed over those steps: the lanes that took part,
    std::uint64_t idle = 0;    ///< and those that waited.

    /// What divergence cost: idle / (active + idle), or 0 with no steps.
    [[nodiscard]] double idle_share() const;
    StepCost& operator+=(const StepCost& other);
    bool operator==(const StepCost&) const = default;
};

struct WarpStep {
    std::uint32_t step = 0;  ///< In `DrawRecord::steps`.
    FlowStep::Kind kind = FlowStep::Kind::branch;
    LaneMask reached = 0;  ///< The lanes in the step around it.
    LaneMask active = 0;
};

struct WarpRecord {
    std::uint32_t draw = 0;
    PixelRegion block{};                 ///< It may reach beyond the target.
    std::vector<std::uint32_t> quads{};  ///< In `PassRecord::quads`.
    LaneMask covered = 0;                ///< Its fragments.
    LaneMask running = 0;                ///< The lanes that ran: a wide shader's helpers too.
    std::vector<WarpStep> steps{};       ///< In the order that they ran.
    Divergence divergence = Divergence::not_recorded;
    StepCost cost{};

    /// The lanes that took any step of this kind.
    [[nodiscard]] LaneMask lanes_in(FlowStep::Kind kind) const;
};

/// The warps of `pass.detail`, by draw, then by block from the top left.
std::vector<WarpRecord> warps(const PassRecord& pass, WarpSize size = WarpSize::lanes32);

/// What one `branch` or `loop` in the source cost.
struct SiteCost {
    std::uint32_t site = 0;      ///< In `DrawRecord::sites`.
    std::uint64_t warps = 0;     ///< That reached it.
    std::uint64_t diverged = 0;  ///< Whose lanes parted there.
    StepCost cost{};
};

struct WarpTotals {
    std::uint64_t uniform = 0, diverged = 0, not_recorded = 0;
    StepCost cost{};
    std::vector<SiteCost> sites{};
};

/// Sums those of `all`, which came from `warps(pass)`, that belong to one draw.
WarpTotals warp_totals(const PassRecord& pass, std::span<const WarpRecord> all, std::uint32_t draw);

}  // namespace quadrille
