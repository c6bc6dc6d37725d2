// The geometry stage: assemble, shade vertices, clip, cull and bin.
#pragma once

#include "geometry/chunk.hpp"
#include "pipeline/stage_clock.hpp"
#include "support/arena.hpp"

namespace quadrille::detail {

/// Fills in the rest of a planned chunk. Chunks are independent of one another.
Statistics process_chunk(Chunk& chunk, std::uint32_t samples, Arena& memory, StageClock& clock);

}  // namespace quadrille::detail
