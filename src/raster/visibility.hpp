// For opaque draws, a tile first records which primitive each sample shows, and shades afterwards.
// However often a pixel was overdrawn, it is then shaded once for each primitive still visible in
// it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "raster/coverage.hpp"

namespace quadrille::detail {

class Visibility {
public:
    /// For each sample, a primitive's number plus one, or 0 if nothing is waiting to be shaded.
    Plane* planes() { return planes_.data(); }

    /// Says that these blocks may be marked.
    void touch(const Candidates& candidates);
    [[nodiscard]] bool empty() const { return first_ >= end_; }

    /// Lists the blocks that show a single primitive, and each primitive's quads in the others.
    /// This leaves nothing waiting.
    void collect(std::size_t samples, BlockList& blocks, QuadList& quads);

private:
    std::array<Plane, 4> planes_{};
    std::uint32_t first_ = tile_blocks, end_ = 0;
};

}  // namespace quadrille::detail
