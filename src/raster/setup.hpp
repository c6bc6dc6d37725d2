// Set-up: from a primitive's corners to the equations that give its coverage, depth and weights at
// any pixel of one tile.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "raster/tile.hpp"

namespace quadrille::detail {

/// A primitive as the fragment stage needs it. Each array is fetched with one load.
struct alignas(32) Interpolant {
    /// Corner 0: its x and y, measured so that the tile's first pixel centre is 0; its z and 1/w.
    std::array<float, 4> anchor;
    std::array<float, 4> slopes;  ///< Of z along x and y, then of 1/w.
    std::array<float, 4>
        weights_over_w;  ///< The slopes of corner 1's weight over its w, then of corner 2's.
    std::array<float, 4> weights;  ///< The same without the division, if the pipeline needs it.
    std::array<const std::uint32_t*, 3> corners;
    std::uint32_t primitive_index;
    std::uint32_t front_facing;
};

/// A run of primitives that share a `DrawState`, with one lane each.
struct Setup {
    static constexpr std::size_t capacity = 64;
    template <class T>
    struct alignas(64) Column : std::array<T, capacity> {};

    /// The sample of pixel (x, y) is inside if `at_origin[sample] + x·step_x + y·step_y` is not
    /// negative for any edge. Triangles have three edges; lines and points have four.
    struct Edge {
        Column<std::int32_t> step_x, step_y;
        Column<std::int32_t> short_steps;  ///< The low halves of those two.
        std::array<Column<std::int32_t>, 4> at_origin;
        Column<std::int32_t> best_in_block;  ///< `at_origin` for the block's most inward sample.
    };
    std::array<Edge, 4> edges;

    Column<float> x, y, z, z_step_x, z_step_y;  ///< As in `Interpolant`.

    /// The blocks under its bounding box. There are none if it misses the tile.
    Column<std::uint32_t> first_block, block_columns, block_count;
    std::uint64_t fills_tile;  ///< A bit for each that covers every sample of every pixel.
    bool has_perspective;      ///< Whether any corner's w is not 1.
    bool steps_are_short;      ///< Whether all of them fit in 16 bits: up to 128 pixels.
};

/// Reads each primitive's corners, and fills in the rest of it and of `setup`.
void set_up(const Tile& tile, const Framebuffer& framebuffer, const DrawState& state,
            Interpolant* primitives, std::size_t count, Setup& setup);

/// Depth at an offset from corner 0. The one formula for both testing and shading.
inline Floats depth_at(const Floats& z, const Floats& step_x, const Floats& step_y,
                       const Vec<Floats, 2>& offset) {
    return fma(offset.y, step_y, fma(offset.x, step_x, z));
}

/// From the pixel's centre to a sample, in pixels.
constexpr Vec2 sample_offset(std::size_t samples, std::size_t sample) {
    return to_float(sample_position(samples, sample) - 128) * (1.0f / 256);
}

}  // namespace quadrille::detail
