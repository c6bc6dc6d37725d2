// Cuts a pass's draws into chunks. The cuts never depend on the number of threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "geometry/chunk.hpp"
#include "support/arena.hpp"

namespace quadrille::detail {

class Planner {
public:
    explicit Planner(const RecordedPass& pass);

    [[nodiscard]] bool done() const { return draw_ == end_; }
    Chunk next_chunk(Arena& memory);

    /// The counts times the instances of the draws reached so far.
    [[nodiscard]] std::uint64_t vertices() const { return vertices_; }

private:
    void start_draw();
    Segment next_segment(std::uint32_t room);

    std::deque<Draw>::const_iterator draw_, end_;
    std::uint32_t chunk_faces_;
    std::vector<Segment> segments_;
    std::uint64_t vertices_ = 0;

    // Within the current draw.
    DrawArguments arguments_;
    std::uint32_t faces_ = 0;
    std::uint32_t instance_ = 0, face_ = 0, primitive_ = 0;
    bool odd_ = false;
};

}  // namespace quadrille::detail
