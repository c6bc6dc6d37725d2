#include "inspect/page/lane_tables.hpp"

#include <algorithm>
#include <cmath>

namespace quadrille::detail {
namespace {

using Tables = std::map<std::string, PackedTable>;
using WarpLists = std::array<std::vector<WarpRecord>, warp_sizes.size()>;

/// No warp crosses a multiple of this.
constexpr std::uint32_t block_size = 8;

/// A double holds 32 bits exactly, but not 64.
std::array<std::uint32_t, 2> halves(LaneMask mask) {
    return {static_cast<std::uint32_t>(mask), static_cast<std::uint32_t>(mask >> 32U)};
}

void add_values(const LaneRecord& lane, TableRow& row) {
    const Vec3& weights = lane.barycentrics;
    row.add(lane.ran, weights.x, weights.y, weights.z, lane.inputs.size(), lane.inputs,
            lane.outputs);
}

void add_samples(const LaneRecord& lane, TableRow& row) {
    for (const SampleRecord& sample : lane.samples) {
        row.add(sample.sample, sample.outcome, sample.depth, sample.depth_before,
                sample.depth_after, sample.stencil_before, sample.stencil_after,
                sample.before.size(), sample.before, sample.after);
    }
}

void add_probes(const LaneRecord& lane, TableRow& row) {
    for (const Probed& probed : lane.probes) {
        row.add(probed.probe, probed.step, probed.count, probed.values.size(), probed.values);
    }
}

void add_cost(const StepCost& cost, TableRow& row) { row.add(cost.steps, cost.active, cost.idle); }

void pack_warps(const PassRecord& pass, const std::vector<WarpRecord>& list, WarpSize size,
                Tables& tables) {
    const std::string suffix = std::to_string(static_cast<int>(size));
    tables["warps" + suffix] = pack_table(list.size(), [&](std::size_t i, TableRow& row) {
        const WarpRecord& warp = list[i];
        row.add(warp.draw, warp.block.x, warp.block.y, warp.divergence, halves(warp.covered),
                halves(warp.running));
        add_cost(warp.cost, row);
    });
    tables["steps" + suffix] = pack_table(list.size(), [&](std::size_t i, TableRow& row) {
        for (const WarpStep& step : list[i].steps) row.add(step.step, halves(step.active));
    });
    tables["totals" + suffix] = pack_table(pass.draws.size(), [&](std::size_t draw, TableRow& row) {
        const WarpTotals totals = warp_totals(pass, list, static_cast<std::uint32_t>(draw));
        row.add(totals.uniform, totals.diverged, totals.not_recorded);
        add_cost(totals.cost, row);
        for (const SiteCost& site : totals.sites) {
            row.add(site.site, site.warps, site.diverged);
            add_cost(site.cost, row);
        }
    });
}

/// Packs the quads that are in the warps of `lists`.
Tables pack_all(const PassRecord& pass, const WarpLists& lists) {
    Tables tables;
    std::map<std::uint32_t, std::array<std::size_t, warp_sizes.size()>> warps_of_quad;
    for (std::size_t size = 0; size < lists.size(); ++size) {
        pack_warps(pass, lists[size], warp_sizes[size], tables);
        for (std::size_t i = 0; i < lists[size].size(); ++i) {
            for (const std::uint32_t quad : lists[size][i].quads) warps_of_quad[quad][size] = i;
        }
    }
    const std::vector kept(warps_of_quad.begin(), warps_of_quad.end());
    tables["quads"] = pack_table(kept.size(), [&](std::size_t i, TableRow& row) {
        const QuadRecord& quad = pass.quads[kept[i].first];
        row.add(quad.x, quad.y, quad.draw, quad.primitive, quad.sample.value_or(no_index),
                kept[i].second);
    });
    for (const auto& part :
         {std::pair{"values", &add_values}, {"samples", &add_samples}, {"probes", &add_probes}}) {
        tables[part.first] = pack_table(4 * kept.size(), [&](std::size_t i, TableRow& row) {
            part.second(pass.quads[kept[i / 4].first].lanes[i % 4], row);
        });
    }
    return tables;
}

/// Shrinks a range about its middle, to whole blocks, and by one at least.
void shrink(std::uint32_t& first, std::uint32_t& length, double factor) {
    const std::uint32_t blocks = (length + block_size - 1) / block_size;
    const auto kept = static_cast<std::uint32_t>(blocks * factor);
    first += (blocks - kept) / 2 * block_size;
    length = kept * block_size;
}

bool overlap(const PixelRegion& a, const PixelRegion& b) {
    return std::max(a.x, b.x) < std::min(a.x + a.width, b.x + b.width) &&
           std::max(a.y, b.y) < std::min(a.y + a.height, b.y + b.height);
}

}  // namespace

LaneTables pack_lanes(const PassRecord& pass, std::size_t max_bytes) {
    WarpLists lists;
    std::ranges::transform(warp_sizes, lists.begin(),
                           [&](WarpSize size) { return warps(pass, size); });
    for (PixelRegion region = pass.detail;;) {
        Tables tables = pack_all(pass, lists);
        std::size_t bytes = 0;
        for (const auto& [name, table] : tables) bytes += table.bytes();
        if (bytes <= max_bytes || region.width == 0 || region.height == 0)
            return {region, std::move(tables)};

        const double factor =
            0.95 * std::sqrt(static_cast<double>(max_bytes) / static_cast<double>(bytes));
        shrink(region.x, region.width, factor);
        shrink(region.y, region.height, factor);
        for (std::vector<WarpRecord>& list : lists) {
            std::erase_if(list,
                          [&](const WarpRecord& warp) { return !overlap(warp.block, region); });
        }
    }
}

}  // namespace quadrille::detail
