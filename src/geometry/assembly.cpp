#include "geometry/assembly.hpp"

#include <algorithm>

#include "geometry/strips.hpp"

namespace quadrille::detail {
namespace {

template <class Visit>
void for_each_group(std::size_t count, Visit visit) {
    for (std::size_t first = 0; first < count; first += Group::size) visit(first);
}

void fill_counting(std::uint32_t* list, std::size_t count, std::uint32_t start) {
    for_each_group(count,
                   [&](std::size_t i) { store_lanes(list + i, lane_numbers() + (start + i)); });
}

}  // namespace

/// A post-transform cache, as on a GPU: an index that is still remembered is not shaded again. An
/// entry is believed only if the list confirms it, so the table never needs clearing.
std::uint32_t Assembly::place_of(std::uint32_t index) {
    std::uint16_t& entry = recent_[index * 0x9e37'79b1U >> 19U];
    const bool known =
        (entry - first_hashed_ < vertex_count - first_hashed_) & (vertex_index[entry] == index);
    vertex_index[vertex_count] = index;
    entry = known ? entry : static_cast<std::uint16_t>(vertex_count);
    vertex_count += known ? 0 : 1;
    return entry;
}

/// In most meshes, nearly all of a segment's indices lie in a dense range that ends at the largest.
/// Shading that whole range needs no search; the few strays go through the cache.
bool Assembly::list_range(std::size_t positions) {
    Uints highest;
    for_each_group(positions,
                   [&](std::size_t i) { highest = max(highest, load_uints(&places_[i])); });
    const std::uint32_t last = largest_of(highest);
    const std::uint32_t floor =
        last -
        std::min(last, static_cast<std::uint32_t>(std::min(positions - 1, positions / 2 + 16)));
    Uints lowest = last;
    std::size_t inside = 0;
    for_each_group(positions, [&](std::size_t i) {
        const Uints index = load_uints(&places_[i]);
        lowest = min(lowest, select(index >= floor, index, last));
        inside += count_of(to_bits(index >= floor));
    });
    if (4 * inside < 3 * positions) return false;

    const std::uint32_t first = smallest_of(lowest);
    first_hashed_ = vertex_count = last - first + 1;
    fill_counting(vertex_index.data(), vertex_count, first);
    std::size_t stray_count = 0;
    std::uint32_t* strays = face_index.data();
    for_each_group(positions, [&](std::size_t i) {
        const Uints index = load_uints(&places_[i]);
        const LaneBits outside = to_bits(index < first);
        store_lanes(&places_[i], index - first);
        store_compressed(strays + stray_count, lane_numbers() + i, outside);
        stray_count += count_of(outside);
    });
    for (const std::uint32_t position : std::span{strays, stray_count})
        places_[position] = place_of(places_[position] + first);
    return true;
}

void Assembly::list_vertices(const Segment& segment, Pattern pattern) {
    const Indices::View& indices = segment.draw->indices;
    const std::uint32_t positions = pattern.positions_in(segment.faces);
    if (!indices) {
        vertex_count = positions;
        fill_counting(vertex_index.data(), positions, segment.first_position);
        fill_counting(places_.data(), positions, 0);
        return;
    }
    // Restarts, and the lanes past the end, stand in for a real index so as to add no vertex.
    const std::uint32_t restart = restart_index(indices);
    std::uint32_t stand_in = restart;
    for (std::uint32_t i = 0; i < positions && stand_in == restart; ++i) {
        std::memcpy(&stand_in,
                    indices.bytes + std::size_t{segment.first_position + i} * indices.stride,
                    sizeof stand_in);
        stand_in &= restart;
        if (!pattern.is_strip()) break;
    }
    for_each_group(positions, [&](std::size_t i) {
        const Uints index =
            load_indices(indices, segment.first_position + static_cast<std::uint32_t>(i));
        const Mask real =
            lane_numbers() + i < positions && !(Mask{pattern.is_strip()} && index == restart);
        store_lanes(&places_[i], select(real, index, stand_in));
    });
    if (!segment.state->can_shade_ranges || !list_range(positions)) {
        first_hashed_ = vertex_count = 0;
        for (std::uint32_t& place : std::span{places_.data(), positions}) place = place_of(place);
    }
    if (segment.base_vertex == 0) return;
    for_each_group(vertex_count, [&](std::size_t i) {
        store_lanes(&vertex_index[i], load_uints(&vertex_index[i]) + to_uint(segment.base_vertex));
    });
}

void Assembly::form_primitives(const Segment& segment, Pattern pattern) {
    const Topology topology = segment.state->pipeline->desc.topology;
    const bool quads = topology == Topology::quads;
    const std::size_t candidates = quads ? 2 * segment.faces : segment.faces;
    const Indices::View indices = segment.draw->indices;
    bool odd = segment.starts_odd;
    primitive_count = 0;
    for_each_group(candidates, [&](std::size_t first) {
        const auto at = [&](std::size_t lane) {
            return &places_[quads ? (first + lane) / 2 * 4 : (first + lane) * pattern.stride];
        };
        const Words<> run = load_records(at);
        // This thread's next chunk most likely follows on from this one.
        for (std::size_t byte = 0; indices && byte < Group::size * pattern.stride * indices.width;
             byte += 64) {
            __builtin_prefetch(
                indices.bytes +
                    (segment.first_position + (segment.faces + first) * pattern.stride) *
                        indices.width +
                    byte,
                0, 2);
        }
        // Turned so that the provoking vertex, which is the run's first, comes last.
        Several<Uints, 3> turned{run[1], run[2], run[0]};
        LaneBits whole = first_lanes(candidates - first);
        if (pattern.size < 3) turned = {run[0], pattern.size == 2 ? run[1] : run[0], run[0]};
        if (quads) {
            const Mask second = (lane_numbers() & 1U) == 1U;
            turned = {select(second, run[2], run[1]), select(second, run[3], run[2]), run[0]};
        } else if (pattern.is_strip()) {
            const StripGroup strip = scan_strip(
                indices, pattern, segment.first_position + static_cast<std::uint32_t>(first),
                static_cast<std::uint32_t>(count_of(whole)), odd);
            const Mask flipped = from_bits<Group>(pattern.size == 3 ? strip.odd : 0);
            turned = {select(flipped, turned[1], turned[0]), select(flipped, turned[0], turned[1]),
                      turned[2]};
            whole = strip.whole;
        }
        QUADRILLE_UNROLL
        for (std::size_t k = 0; k < 3; ++k)
            store_compressed(&corners[k][primitive_count], turned[k], whole);
        store_lanes(&face[primitive_count], (lane_numbers() + primitive_count) >> (quads ? 1 : 0));
        primitive_count += count_of(whole);
    });
}

/// A vertex that faces share cannot carry a per-face attribute, so each corner gets its own.
void Assembly::separate_faces(const Segment& segment) {
    const PrimitiveKind kind = segment.state->pipeline->assembled;
    const std::size_t distinct = kind == PrimitiveKind::triangle ? 3
                                 : kind == PrimitiveKind::line   ? 2
                                                                 : 1;
    for (std::size_t k = 0; k < distinct; ++k) {
        for_each_group(primitive_count, [&](std::size_t i) {
            const Uints place =
                select(lane_numbers() + i < primitive_count, load_uints(&corners[k][i]), 0U);
            store_lanes(&instance_index[k * primitive_count + i],
                        gather_from(vertex_index.data(), place));
            store_lanes(&face_index[k * primitive_count + i],
                        load_uints(&face[i]) + segment.first_primitive);
        });
    }
    vertex_count = distinct * primitive_count;
    std::copy_n(instance_index.begin(), vertex_count, vertex_index.begin());
    for (std::size_t k = 0; k < 3; ++k) {
        fill_counting(corners[k].data(), primitive_count,
                      static_cast<std::uint32_t>(k < distinct ? k * primitive_count : 0));
    }
}

/// Lays the instances end to end, so that even a sprite's four vertices fill warps.
void Assembly::repeat_for_instances(const Segment& segment) {
    const auto repeat = [&](std::uint32_t* list, std::size_t count, std::size_t step) {
        // Doubling keeps the copies long, however short one instance is.
        for (std::size_t done = 1; done < segment.instances; done *= 2) {
            const std::size_t words = std::min<std::size_t>(done, segment.instances - done) * count;
            for_each_group(words, [&](std::size_t i) {
                store_lanes(list + done * count + i, load_uints(list + i) + done * step);
            });
        }
    };
    for_each_group(vertex_count, [&](std::size_t i) {
        store_lanes(&instance_index[i], Uints{segment.first_instance});
    });
    if (segment.instances == 1) return;
    repeat(instance_index.data(), vertex_count, 1);
    repeat(vertex_index.data(), vertex_count, 0);
    if (segment.draw->input->steps_per_face()) repeat(face_index.data(), vertex_count, 0);
    for (auto& list : corners) repeat(list.data(), primitive_count, vertex_count);
    repeat(face.data(), primitive_count, 0);
    vertex_count *= segment.instances;
    primitive_count *= segment.instances;
}

[[gnu::flatten]] void Assembly::assemble(const Segment& segment) {
    const Pattern pattern{segment.state->pipeline->desc.topology};
    list_vertices(segment, pattern);
    form_primitives(segment, pattern);
    if (primitive_count == 0) vertex_count = 0;
    if (segment.draw->input->steps_per_face()) separate_faces(segment);
    repeat_for_instances(segment);
}

}  // namespace quadrille::detail
