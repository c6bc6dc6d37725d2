#include "geometry/geometry.hpp"

#include <algorithm>
#include <vector>

#include "geometry/culler.hpp"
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
    WordBuffer entries;
    std::vector<Bin> bins;
};

/// Of a long, slanted primitive's box, each row of tiles holds only a short stretch. Returns its
/// last and first column in a byte each, for the group of survivors from `first` on.
[[gnu::noinline, gnu::flatten]] Uints columns_in_row(const Workspace& work, std::size_t first,
                                                     const Mask& wanted, std::uint32_t row) {
    constexpr float tile = 256 * tile_size;
    constexpr float margin = 256;  // For the width of lines, and for rounding.
    const auto corners = several<3>([&](std::size_t k) {
        const Spilled offset{select(wanted, load_uints(work.survivors.words[k].at(first)), 0U)};
        const auto xy =
            load_pairs([&](std::size_t lane) { return work.vertices.at(offset[lane]); });
        return to_float(Vec<Ints, 2>{to_int(xy[0]) >> 8, to_int(xy[1]) >> 8});
    });
    const float top = to_float(row) * tile - margin;
    const float bottom = top + tile + 2 * margin;
    Floats left = infinity;
    Floats right = -infinity;
    repeat<3>([&](std::size_t k) {
        const Vec<Floats, 2> from = corners[k];
        const Vec<Floats, 2> to = corners[(k + 1) % 3];
        const Mask crosses = min(from.y, to.y) <= bottom && max(from.y, to.y) >= top;
        const Floats slope = select(from.y == to.y, 0.0f, (to.x - from.x) / (to.y - from.y));
        for (const Vec<Floats, 2>& end : {from, to}) {
            const Floats x = fma(clamp(end.y, top, bottom) - end.y, slope, end.x);
            left = select(crosses, min(left, x), left);
            right = select(crosses, max(right, x), right);
        }
    });
    const auto column = [](const Floats& x) {
        return to_uint(convert<std::int32_t>(clamp(x * (1 / tile), 0.0f, 255.0f)));
    };
    return column(right + margin) << 8 | column(left - margin);
}

/// Sorts the survivors into rows of tiles with one sweep for each row. A tile finds its own among
/// them in the same way, so that even a primitive that fills the screen costs one entry per row.
[[gnu::flatten]] void bin_by_row(Workspace& work) {
    const std::size_t count = work.survivors.size();
    std::uint32_t* tiles = work.survivors.tiles.at(0);
    // The spare lanes of the last group hold an empty box.
    store_lanes(tiles + count, Uints{0x00ff'00ffU});
    Uints top = 255U;
    Uints bottom = 0U;
    for (std::size_t i = 0; i < count; i += Group::size) {
        top = min(top, load_uints(tiles + i) >> 16 & 0xffU);
        bottom = max(bottom, load_uints(tiles + i) >> 24);
    }
    work.entries.shrink_to(0);
    work.bins.clear();
    for (std::uint32_t row = smallest_of(top), last_row = largest_of(bottom); row <= last_row;
         ++row) {
        const std::size_t start = work.entries.extend(count);
        std::uint32_t* entries = work.entries.at(start);
        std::size_t found = 0;
        Uints left = 255U;
        Uints right = 0U;
        for (std::size_t i = 0; i < count; i += Group::size) {
            const Uints box = load_uints(tiles + i);
            const Ints first_row = to_int(box >> 16 & 0xffU);
            Uints first = box & 0xffU;
            Uints last = box >> 8 & 0xffU;
            Mask inside = first_row <= to_int(row) && to_int(box >> 24) >= to_int(row);
            const Mask is_long =
                inside && to_int(last - first) > 2 && to_int(box >> 24) - first_row > 1;
            if (to_bits(is_long) != 0) [[unlikely]] {
                const Uints columns = columns_in_row(work, i, Mask{is_long}, row);
                first = select(is_long, max(first, columns & 0xffU), first);
                last = select(is_long, min(last, columns >> 8), last);
                inside &= first <= last;
            }
            store_compressed(entries + found, (lane_numbers() + i) << 16 | last << 8 | first,
                             to_bits(inside));
            found += count_of(to_bits(inside));
            left = select(inside, min(left, first), left);
            right = select(inside, max(right, last), right);
        }
        work.entries.shrink_to(start + found);
        if (found == 0) continue;
        work.bins.push_back({nullptr, static_cast<std::uint32_t>(found),
                             static_cast<std::uint8_t>(row),
                             static_cast<std::uint8_t>(smallest_of(left)),
                             static_cast<std::uint8_t>(largest_of(right))});
    }
}

/// Moves the results out of this thread's workspace, to where every tile can read them.
[[gnu::flatten]] void publish(const Workspace& work, Chunk& chunk, Arena& memory) {
    const std::size_t count = work.survivors.size();
    const std::size_t vertex_words = round_up(work.vertices.size(), Group::size);
    const std::size_t primitive_words = 4 * round_up(count, Group::size);
    auto* vertices =
        memory.allocate<std::uint32_t>(vertex_words + primitive_words + work.entries.size());
    std::uint32_t* primitives = vertices + vertex_words;
    std::uint32_t* entries = primitives + primitive_words;
    std::copy_n(work.vertices.at(0), work.vertices.size(), vertices);
    std::copy_n(work.entries.at(0), work.entries.size(), entries);
    for (std::size_t i = 0; i < count; i += Group::size) {
        const auto word = [&](std::size_t k) { return load_uints(work.survivors.words[k].at(i)); };
        store_records({word(0), word(1), word(2), word(3)},
                      [&](std::size_t lane) { return primitives + 4 * (i + lane); });
    }
    const std::span<Bin> bins{memory.allocate<Bin>(work.bins.size()), work.bins.size()};
    for (std::size_t i = 0; i < bins.size(); entries += bins[i++].count) {
        bins[i] = work.bins[i];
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
    bin_by_row(*work);
    publish(*work, chunk, memory);
    for (const Segment& segment : chunk.segments) {
        if (GeometryObserver* observer = segment.state->geometry_observer)
            observer->published(chunk);
    }
    return counted;
}

}  // namespace quadrille::detail
