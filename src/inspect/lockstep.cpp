#include "inspect/lockstep.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

namespace quadrille::detail {
namespace {

// A step runs after its parent, and after its earlier siblings with all that they contain.
std::vector<std::uint32_t> program_order(const std::vector<FlowStep>& steps) {
    std::vector<std::uint32_t> length(steps.size(), 1);
    for (std::size_t i = steps.size(); i-- > 0;) {
        if (steps[i].parent != no_index) length[steps[i].parent] += length[i];
    }
    // Adding one wraps `no_index` to zero, so that the outermost steps come first.
    const auto key = [&](std::uint32_t i) {
        return std::tuple{steps[i].parent + 1, steps[i].order, steps[i].kind, i};
    };
    std::vector<std::uint32_t> sorted(steps.size());
    std::iota(sorted.begin(), sorted.end(), 0U);
    std::ranges::sort(sorted, {}, key);

    std::vector<std::uint32_t> rank(steps.size());
    std::uint32_t parent = no_index;
    std::uint32_t next = 0;
    for (const std::uint32_t i : sorted) {
        if (steps[i].parent != parent) {
            parent = steps[i].parent;
            next = rank[parent] + 1;
        }
        rank[i] = next;
        next += length[i];
    }
    return rank;
}

}  // namespace

PixelRegion warp_block(WarpSize size, std::uint32_t x, std::uint32_t y) {
    const std::uint32_t width = size == WarpSize::lanes16 ? 4 : 8;
    const std::uint32_t height = static_cast<std::uint32_t>(size) / width;
    return {x - x % width, y - y % height, width, height};
}

bool does_work(const FlowStep& step) {
    return step.kind != FlowStep::Kind::branch && step.kind != FlowStep::Kind::loop &&
           !step.is_empty;
}

StepCost cost_of(const WarpStep& step, LaneMask running) {
    return {.steps = 1,
            .active = static_cast<std::uint64_t>(std::popcount(step.active)),
            .idle = static_cast<std::uint64_t>(std::popcount(running & ~step.active))};
}

Lockstep::Lockstep(const DrawRecord& draw)
    : draw_{draw}, rank_{program_order(draw.steps)}, active_(draw.steps.size()) {}

void Lockstep::add_lane(LaneMask lane, std::uint32_t path) {
    const auto same = std::ranges::find(lanes_, path, &Lanes::path);
    if (same == lanes_.end()) {
        lanes_.push_back({path, lane});
    } else {
        same->mask |= lane;
    }
}

void Lockstep::finish(WarpRecord& warp) {
    warp.running = 0;
    warp.steps.clear();
    warp.cost = {};
    warp.divergence = Divergence::not_recorded;
    for (const Lanes& lanes : lanes_) warp.running |= lanes.mask;

    // One unknown path would make every mask and count wrong.
    if (std::ranges::find(lanes_, no_index, &Lanes::path) != lanes_.end()) lanes_.clear();
    for (const auto& [last, mask] : lanes_) {
        for (std::uint32_t path = last; path != 0; path = draw_.paths[path].previous) {
            const std::uint32_t step = draw_.paths[path].step;
            if (active_[step] == 0) warp.steps.push_back({step, draw_.steps[step].kind});
            active_[step] |= mask;
        }
    }
    lanes_.clear();
    if (warp.steps.empty()) return;

    std::ranges::sort(warp.steps, {}, [&](const WarpStep& step) { return rank_[step.step]; });
    warp.divergence = Divergence::uniform;
    for (WarpStep& step : warp.steps) {
        const FlowStep& recorded = draw_.steps[step.step];
        step.active = active_[step.step];
        step.reached = recorded.parent == no_index ? warp.running : active_[recorded.parent];
        if (step.active != warp.running) warp.divergence = Divergence::diverged;
        if (does_work(recorded)) warp.cost += cost_of(step, warp.running);
    }
    for (const WarpStep& step : warp.steps) active_[step.step] = 0;
}

}  // namespace quadrille::detail
