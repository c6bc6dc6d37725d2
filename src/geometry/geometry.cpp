#include "geometry/geometry.hpp"

#include <algorithm>

#include "geometry/binner.hpp"
#include "pipeline/observer.hpp"
#include "simd/movement.hpp"
#include "support/parallel.hpp"

namespace quadrille::detail {
namespace {

// Clipping makes at most this many primitives of a chunk, and a bin's entry has 16 bits for them.
static_assert(Assembly::max_primitives * (Clipped::capacity - 2) < 1U << 16U);

struct Workspace {
    Assembly assembly;
    VertexStage stage;
    WordBuffer vertices;
    Survivors survivors;
    RowBins rows;
};

/// Moves the results out of this thread's workspace, to where every tile can read them.
[[gnu::flatten]] void publish(const Workspace& work, Chunk& chunk, Arena& memory) {
    const std::size_t count = work.survivors.size();
    const std::size_t vertex_words = round_up(work.vertices.size(), Group::size);
    const std::size_t primitive_words = 4 * round_up(count, Group::size);
    auto* vertices =
        memory.allocate<std::uint32_t>(vertex_words + primitive_words + work.rows.entries.size());
    std::uint32_t* primitives = vertices + vertex_words;
    std::uint32_t* entries = primitives + primitive_words;
    std::copy_n(work.vertices.at(0), work.vertices.size(), vertices);
    std::copy_n(work.rows.entries.at(0), work.rows.entries.size(), entries);
    for (std::size_t i = 0; i < count; i += Group::size) {
        const auto word = [&](std::size_t k) { return load_uints(work.survivors.words[k].at(i)); };
        store_records({word(0), word(1), word(2), word(3)},
                      [&](std::size_t lane) { return primitives + 4 * (i + lane); });
    }
    const std::span<Bin> bins{memory.allocate<Bin>(work.rows.bins.size()), work.rows.bins.size()};
    for (std::size_t i = 0; i < bins.size(); entries += bins[i++].count) {
        bins[i] = work.rows.bins[i];
        bins[i].entries = entries;
    }
    chunk.vertices = vertices;
    chunk.primitives = reinterpret_cast<const Primitive*>(primitives);
    chunk.bins = bins;
}

}  // namespace

Statistics process_chunk(Chunk& chunk, std::uint32_t samples, Arena& memory, StageClock& clock) {
    const Scratch<Workspace> work;
    Statistics counted;
    work->vertices.shrink_to(0);
    work->survivors.clear();
    for (std::uint32_t number = 0; number < chunk.segments.size(); ++number) {
        const Segment& segment = chunk.segments[number];
        const DrawState& state = *segment.state;
        const ScreenMapping mapping{state.viewport, *state.pipeline};
        clock.enter(&Profile::assembly);
        work->assembly.assemble(segment);
        if (state.geometry_observer != nullptr)
            state.geometry_observer->assembled(segment, work->assembly);
        clock.enter(&Profile::vertex);
        const std::size_t start =
            work->stage.shade(*segment.draw, mapping, work->assembly, work->vertices);

        clock.enter(&Profile::binning);
        const std::size_t kept_before = work->survivors.size();
        const Clipper clipper{*state.pipeline, mapping, work->stage,
                              work->vertices,  start,   state.geometry_observer};
        counted.clipper_primitives +=
            cull(work->assembly, clipper, state, samples, number, work->survivors);
        counted.vertex_invocations += work->assembly.vertex_count;
        counted.primitives += work->assembly.primitive_count;
        if (work->survivors.size() == kept_before) work->vertices.shrink_to(start);
    }
    if (work->survivors.size() == 0) return counted;
    bin_by_row(work->survivors, work->vertices, work->rows);
    publish(*work, chunk, memory);
    for (const Segment& segment : chunk.segments) {
        if (GeometryObserver* observer = segment.state->geometry_observer)
            observer->published(chunk);
    }
    return counted;
}

}  // namespace quadrille::detail
