// For opaque draws, a tile first records which primitive each sample shows, and shades afterwards.
// However often a pixel was overdrawn, it is then shaded once for each primitive still visible in
// it.
#pragma once

#include <array>
#include <cstdint>

#include "raster/coverage.hpp"

namespace quadrille::detail {

class Visibility {
public:
    /// For each sample, a primitive's number plus one, or 0 if nothing is waiting to be shaded.
    Plane* planes() { return planes_.data(); }

    /// Call before marking any of these blocks.
    void touch(const Candidates& candidates, std::size_t samples);

    /// This primitive hides all before it, in the whole tile. Unless more follow, the planes are
    /// never written.
    void fill(std::uint32_t primitive, std::size_t samples);

    [[nodiscard]] bool empty() const { return first_ >= end_ && filler_ == 0; }

    /// Lists the blocks that show a single primitive, and each primitive's quads in the others.
    /// This leaves nothing waiting. Returns whether every sample shows something.
    bool collect(std::size_t samples, BlockList& blocks, QuadList& quads);

private:
    void fill_planes(std::uint32_t value, std::size_t samples);

    std::array<Plane, 4> planes_{};
    std::uint32_t first_ = tile_blocks, end_ = 0;  ///< The blocks that may be marked.
    std::uint32_t filler_ = 0;
};

}  // namespace quadrille::detail
