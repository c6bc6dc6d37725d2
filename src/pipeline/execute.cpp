// Running a pass:
//
//     plan → geometry, parallel over chunks → tiles, parallel over tiles
//
// When the geometry's results outgrow their budget, the tiles run and the memory is reused for the
// next batch. So memory stays bounded however many primitives there are.
#include <algorithm>
#include <functional>
#include <mutex>
#include <vector>

#include "geometry/geometry.hpp"
#include "geometry/planner.hpp"
#include "pipeline/transfer_plan.hpp"
#include "raster/tile_renderer.hpp"
#include "support/parallel.hpp"
#include "support/platform.hpp"

namespace quadrille::detail {
namespace {

constexpr std::size_t batch_budget_bytes = std::size_t{40} << 20U;
constexpr std::size_t chunks_between_budget_checks = 128;

struct Batch {
    Arena memory;
    std::vector<Chunk> chunks;
    std::vector<std::vector<RowBin>> rows;
    std::vector<std::array<std::uint8_t, 2>> tiles;
};

void accumulate(Statistics& total, const Statistics& part) {
    total.primitives += part.primitives;
    total.vertex_invocations += part.vertex_invocations;
    total.clipper_primitives += part.clipper_primitives;
    total.fragment_invocations += part.fragment_invocations;
    total.helper_lanes += part.helper_lanes;
    total.samples_passed += part.samples_passed;
}

void run_geometry(const RecordedPass& pass, Planner& planner, Batch& batch) {
    batch.memory.reset();
    batch.chunks.clear();
    while (!planner.done() && batch.memory.bytes_used() < batch_budget_bytes) {
        const std::size_t first = batch.chunks.size();
        while (!planner.done() && batch.chunks.size() < first + chunks_between_budget_checks)
            batch.chunks.push_back(planner.next_chunk(batch.memory));
        parallel_for(batch.chunks.size() - first, [&](std::size_t i) {
            const AttachmentScope attached{pass.written};
            process_chunk(batch.chunks[first + i], pass.framebuffer.samples, batch.memory);
        });
    }
}

/// Gathers the chunks' bins by row, and lists the tiles that have anything to do.
void list_tiles(const Framebuffer& framebuffer, const Transfers& transfers, Batch& batch) {
    const std::uint32_t rows = (framebuffer.height + tile_size - 1) / tile_size;
    const std::uint32_t columns = (framebuffer.width + tile_size - 1) / tile_size;
    batch.rows.resize(std::max<std::size_t>(batch.rows.size(), rows));
    for (std::uint32_t row = 0; row < rows; ++row) batch.rows[row].clear();
    for (const Chunk& chunk : batch.chunks) {
        for (const Bin& bin : chunk.bins)
            batch.rows[bin.row].push_back(
                {bin, chunk.segments.data(), chunk.vertices, chunk.primitives});
    }
    const bool only_where_drawn = transfers.depth_stencil.is_idle() &&
                                  std::all_of(transfers.colors.begin(), transfers.colors.end(),
                                              std::mem_fn(&Transfer::is_idle));
    batch.tiles.clear();
    for (std::uint32_t row = 0; row < rows; ++row) {
        std::uint32_t first = only_where_drawn ? columns : 0;
        std::uint32_t end = only_where_drawn ? 0 : columns;
        for (const RowBin& entry : batch.rows[row]) {
            first = std::min<std::uint32_t>(first, entry.bin.first_column);
            end = std::max(end, entry.bin.last_column + 1U);
        }
        for (std::uint32_t column = first; column < end; ++column)
            batch.tiles.push_back(
                {static_cast<std::uint8_t>(column), static_cast<std::uint8_t>(row)});
    }
}

}  // namespace

void execute(const RecordedPass& pass) {
    for (const Handle& attachment : pass.written) attachment.resource->check_can_change();
    pass.uses.check_storage_can_change();
    for (const DrawState& state : pass.states) {
        if (state.occlusion) *state.occlusion = 0;
    }

    const StandardFloats floats;
    const Scratch<Batch> batch;
    Planner planner{pass};
    TransferPlan plan{pass};
    Statistics total;
    std::mutex total_mutex;
    do {
        run_geometry(pass, planner, *batch);
        const Transfers& transfers = plan.next(planner.done());
        list_tiles(pass.framebuffer, transfers, *batch);
        parallel_for(batch->tiles.size(), [&](std::size_t i) {
            const auto [column, row] = batch->tiles[i];
            const AttachmentScope attached{pass.written};
            const Statistics counted = render_tile(pass, transfers, column, row, batch->rows[row]);
            if (!pass.desc.statistics) return;
            const std::scoped_lock lock{total_mutex};
            accumulate(total, counted);
        });
        for (const Chunk& chunk : batch->chunks) accumulate(total, chunk.statistics);
    } while (!planner.done());

    total.vertices = planner.vertices();
    if (pass.desc.statistics) *pass.desc.statistics->storage() = total;
}

}  // namespace quadrille::detail
