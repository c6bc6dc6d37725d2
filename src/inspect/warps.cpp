#include <quadrille/inspect/warps.hpp>

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <tuple>

#include "inspect/lockstep.hpp"

namespace quadrille {
namespace {

using detail::lane_at;

/// Gives each quad to the first warp of its draw and block in which its place is free.
std::vector<WarpRecord> group_quads(const PassRecord& pass, WarpSize size) {
    const auto home = [&](std::uint32_t index) {
        const QuadRecord& quad = pass.quads[index];
        const PixelRegion block = detail::warp_block(size, quad.x, quad.y);
        return std::tuple{quad.draw, block.y, block.x};
    };
    std::vector<std::uint32_t> order(pass.quads.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, {}, home);

    std::vector<WarpRecord> result;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> quads_at;
    std::size_t first = 0;  // The current block's first warp.
    for (std::size_t i = 0; i < order.size(); ++i) {
        if (i > 0 && home(order[i]) != home(order[i - 1])) {
            first = result.size();
            quads_at.clear();
        }
        const QuadRecord& quad = pass.quads[order[i]];
        const std::size_t warp = first + quads_at[{quad.x, quad.y}]++;
        if (warp == result.size()) {
            result.push_back(
                {.draw = quad.draw, .block = detail::warp_block(size, quad.x, quad.y)});
        }
        result[warp].quads.push_back(order[i]);
    }
    return result;
}

void add_sites(const DrawRecord& draw, const WarpRecord& warp, std::vector<SiteCost>& sites) {
    std::map<std::uint32_t, bool> parted;
    for (const WarpStep& step : warp.steps) {
        const FlowStep& recorded = draw.steps[step.step];
        parted[recorded.site] |= step.active != step.reached;
        if (detail::does_work(recorded))
            sites[recorded.site].cost += detail::cost_of(step, warp.running);
    }
    for (const auto& [site, diverged] : parted) {
        sites[site].site = site;
        sites[site].warps += 1;
        sites[site].diverged += diverged ? 1 : 0;
    }
}

}  // namespace

double StepCost::idle_share() const {
    return idle == 0 ? 0 : static_cast<double>(idle) / static_cast<double>(active + idle);
}

StepCost& StepCost::operator+=(const StepCost& other) {
    steps += other.steps;
    active += other.active;
    idle += other.idle;
    return *this;
}

LaneMask WarpRecord::lanes_in(FlowStep::Kind kind) const {
    LaneMask lanes = 0;
    for (const WarpStep& step : steps) lanes |= step.kind == kind ? step.active : 0;
    return lanes;
}

std::vector<WarpRecord> warps(const PassRecord& pass, WarpSize size) {
    std::vector<WarpRecord> result = group_quads(pass, size);
    std::optional<detail::Lockstep> lockstep;
    std::uint32_t draw = no_index;
    for (WarpRecord& warp : result) {
        if (!lockstep || warp.draw != draw) lockstep.emplace(pass.draws[draw = warp.draw]);
        for (const std::uint32_t index : warp.quads) {
            const QuadRecord& quad = pass.quads[index];
            for (std::uint32_t i = 0; i < quad.lanes.size(); ++i) {
                const LaneMask lane = lane_at(warp.block, quad.x + i % 2, quad.y + i / 2);
                if (!quad.lanes[i].is_helper()) warp.covered |= lane;
                if (quad.lanes[i].ran) lockstep->add_lane(lane, quad.lanes[i].path);
            }
        }
        lockstep->finish(warp);
    }
    return result;
}

WarpTotals warp_totals(const PassRecord& pass, std::span<const WarpRecord> all,
                       std::uint32_t draw) {
    const DrawRecord& record = pass.draws.at(draw);
    WarpTotals totals{.sites = std::vector<SiteCost>(record.sites.size())};
    const auto first = std::ranges::lower_bound(all, draw, {}, &WarpRecord::draw);
    const auto last = std::ranges::upper_bound(all, draw, {}, &WarpRecord::draw);
    for (const WarpRecord& warp : std::span{first, last}) {
        ++(warp.divergence == Divergence::uniform    ? totals.uniform
           : warp.divergence == Divergence::diverged ? totals.diverged
                                                     : totals.not_recorded);
        totals.cost += warp.cost;
        add_sites(record, warp, totals.sites);
    }
    std::erase_if(totals.sites, [](const SiteCost& site) { return site.warps == 0; });
    return totals;
}

}  // namespace quadrille
