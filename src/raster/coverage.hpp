// The rasterizer proper: which samples of which blocks each primitive covers, and whether they pass
// the depth and stencil tests, if those can come before the shader.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "raster/depth_stencil.hpp"
#include "raster/fragments.hpp"

namespace quadrille::detail {

/// Blocks that may be covered: a primitive's place in `Setup` times 256, plus the block's number.
struct Candidates {
    std::size_t count = 0;
    std::size_t primitives = 0;  ///< That they belong to.
    std::size_t earlier = 0;     ///< How many the tile has had before these.
    alignas(64) std::array<std::uint32_t, block_list_goal + tile_blocks + Group::size> items;
};

/// The samples of a tile that the viewport, the scissor and the pipeline's sample mask admit.
class Admitted {
public:
    void set(const Tile& tile, const DrawState& state);
    [[nodiscard]] bool is_whole_tile() const { return whole_; }
    [[nodiscard]] Coverage in_block(std::uint32_t block) const {
        return columns_[block % blocks_across] & rows_[block / blocks_across];
    }

private:
    std::array<Coverage, blocks_across> columns_{}, rows_{};
    bool whole_ = false;
};

struct CoverJob {
    Tile& tile;
    const DrawState& state;
    const DepthTest& depth;
    const Admitted& admitted;
    const Setup& setup;
    const Interpolant* primitives;  ///< All of the tile's.
    std::uint32_t first_primitive;  ///< The one that `setup` starts with.

    /// With `Shading::after_visibility`, survivors mark `visible` with their primitive's number
    /// plus one. Otherwise they go to `blocks`.
    Plane* visible;
    BlockList& blocks;
};

/// Lists the blocks that primitives from `first` on may cover, until the list is long enough.
/// Returns the first primitive that it did not reach.
std::size_t find_candidates(const CoverJob& job, std::size_t first, std::size_t end,
                            Candidates& candidates);

/// Returns how many samples passed, if the tests were final and anyone is counting.
std::uint64_t cover(const CoverJob& job, const Candidates& candidates);

}  // namespace quadrille::detail
