#include "geometry/planner.hpp"

#include <algorithm>
#include <memory>

#include "geometry/strips.hpp"

namespace quadrille::detail {
namespace {

/// However few faces a segment has, starting it costs about as much as this many.
constexpr std::uint32_t segment_cost = 32;

DrawArguments arguments_of(const Draw& draw) {
    return draw.indirect != nullptr ? read_indirect(draw.indirect, draw.indices) : draw.arguments;
}

Pattern pattern_of(const Draw& draw) { return Pattern{draw.state->pipeline->desc.topology}; }

/// Smaller for a small pass, so that it still spreads over the threads.
std::uint32_t choose_chunk_faces(const RecordedPass& pass) {
    constexpr std::uint64_t wanted_chunks = 8;
    std::uint64_t faces = 0;
    for (const Draw& draw : pass.draws) {
        const DrawArguments arguments = arguments_of(draw);
        faces += std::uint64_t{pattern_of(draw).faces_in(arguments.count)} * arguments.instances;
        if (faces >= wanted_chunks * max_chunk_faces) return max_chunk_faces;
    }
    return std::max(256U, round_up(static_cast<std::uint32_t>(faces / wanted_chunks), Group::size));
}

}  // namespace

Planner::Planner(const RecordedPass& pass)
    : draw_{pass.draws.begin()}, end_{pass.draws.end()}, chunk_faces_{choose_chunk_faces(pass)} {
    start_draw();
}

/// Moves on to the first draw, from the current one, that has any faces.
void Planner::start_draw() {
    for (; !done(); ++draw_) {
        arguments_ = arguments_of(*draw_);
        faces_ = pattern_of(*draw_).faces_in(arguments_.count);
        instance_ = 0;
        vertices_ += std::uint64_t{arguments_.count} * arguments_.instances;
        if (faces_ != 0 && arguments_.instances != 0) return;
    }
}

Segment Planner::next_segment(std::uint32_t room) {
    const Pattern pattern = pattern_of(*draw_);
    Segment segment{&*draw_,
                    draw_->state,
                    arguments_.first + face_ * pattern.stride,
                    std::min(faces_ - face_, room),
                    arguments_.first_instance + instance_,
                    1,
                    primitive_,
                    arguments_.base_vertex,
                    odd_};
    if (segment.faces == faces_ && arguments_.instances > 1)
        segment.instances = std::min(arguments_.instances - instance_, room / faces_);

    face_ += segment.faces;
    if (face_ == faces_) {
        face_ = primitive_ = 0;
        odd_ = false;
        instance_ += segment.instances;
        if (instance_ == arguments_.instances) {
            ++draw_;
            start_draw();
        }
    } else if (pattern.is_strip()) {
        for (std::uint32_t i = 0; i < segment.faces; i += Group::size) {
            const std::uint32_t count = std::min<std::uint32_t>(segment.faces - i, Group::size);
            primitive_ += static_cast<std::uint32_t>(count_of(
                scan_strip(draw_->indices, pattern, segment.first_position + i, count, odd_)
                    .whole));
        }
    } else {
        primitive_ = face_;
    }
    return segment;
}

Chunk Planner::next_chunk(Arena& memory) {
    segments_.clear();
    for (std::uint32_t used = 0; !done() && used < chunk_faces_;) {
        // An instance that fits in a chunk is not split, which would shade some vertices twice.
        if (used != 0 && faces_ <= chunk_faces_ && faces_ > chunk_faces_ - used) break;
        const Segment& segment = segments_.emplace_back(next_segment(chunk_faces_ - used));
        used += std::max(segment.faces * segment.instances, segment_cost);
    }
    auto* kept = memory.allocate<Segment>(segments_.size());
    std::uninitialized_copy(segments_.begin(), segments_.end(), kept);
    return {.segments = {kept, segments_.size()}};
}

}  // namespace quadrille::detail
