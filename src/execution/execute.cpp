// Running a pass:
//
//     plan → geometry, parallel over chunks → tiles, parallel over tiles
//
// When the geometry's results outgrow their budget, the tiles run and the memory is reused for the
// next batch. So memory stays bounded however many primitives there are.
#include "execution/execute.hpp"

#include <algorithm>
#include <functional>
#include <mutex>
#include <vector>

#include "execution/transfer_plan.hpp"
#include "geometry/geometry.hpp"
#include "geometry/planner.hpp"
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

/// Runs the parallel steps of a pass, and adds up what they count and time.
class Steps {
public:
    explicit Steps(const RecordedPass& pass) : pass_{pass}, clock_{pass.desc.profile.has_value()} {
        clock_.enter(&Profile::serial);
    }

    /// `task(i, clock)` returns its statistics.
    template <class Task>
    void run(std::size_t count, const Task& task) {
        clock_.enter(nullptr);
        parallel_for(count, [&](std::size_t i) {
            const AttachmentScope attached{pass_.written};
            StageClock clock{pass_.desc.profile.has_value()};
            const Statistics counted = task(i, clock);
            clock.enter(nullptr);
            if (clock.is_on() || pass_.desc.statistics) add(counted, clock.profile);
        });
        clock_.enter(&Profile::serial);
    }

    void report(std::uint64_t vertices) {
        clock_.enter(nullptr);
        statistics_.vertices = vertices;
        clock_.profile.primitives = statistics_.primitives;
        if (pass_.desc.statistics) *pass_.desc.statistics->storage() = statistics_;
        if (pass_.desc.profile) *pass_.desc.profile->storage() = clock_.profile;
    }

private:
    void add(const Statistics& counted, const Profile& timed) {
        const std::scoped_lock lock{mutex_};
        for (const auto field : {&Statistics::primitives, &Statistics::vertex_invocations,
                                 &Statistics::clipper_primitives, &Statistics::fragment_invocations,
                                 &Statistics::helper_lanes, &Statistics::samples_passed}) {
            statistics_.*field += counted.*field;
        }
        for (const auto& [name, stage] : Profile::stages) clock_.profile.*stage += timed.*stage;
        clock_.profile.fragments += timed.fragments;
        clock_.profile.lanes += timed.lanes;
    }

    const RecordedPass& pass_;
    std::mutex mutex_;
    StageClock clock_;
    Statistics statistics_;
};

void run_geometry(const RecordedPass& pass, Planner& planner, Batch& batch, Steps& steps) {
    batch.memory.reset();
    batch.chunks.clear();
    while (!planner.done() && batch.memory.bytes_used() < batch_budget_bytes) {
        const std::size_t first = batch.chunks.size();
        while (!planner.done() && batch.chunks.size() < first + chunks_between_budget_checks)
            batch.chunks.push_back(planner.next_chunk(batch.memory));
        steps.run(batch.chunks.size() - first, [&](std::size_t i, StageClock& clock) {
            return process_chunk(batch.chunks[first + i], pass.framebuffer.samples, batch.memory,
                                 clock);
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

void run_stages(const RecordedPass& pass) {
    for (const DrawState& state : pass.states) {
        if (state.occlusion) *state.occlusion = 0;
    }

    const StandardFloats floats;
    Steps steps{pass};
    const Scratch<Batch> batch;
    Planner planner{pass};
    TransferPlan plan{pass};
    do {
        run_geometry(pass, planner, *batch, steps);
        const Transfers& transfers = plan.next(planner.done());
        list_tiles(pass.framebuffer, transfers, *batch);
        steps.run(batch->tiles.size(), [&](std::size_t i, StageClock& clock) {
            const auto [column, row] = batch->tiles[i];
            return render_tile(pass, transfers, column, row, batch->rows[row], clock);
        });
    } while (!planner.done());
    steps.report(planner.vertices());
}

}  // namespace quadrille::detail
