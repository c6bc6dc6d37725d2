// Seeded scenes, the same on every platform.
#pragma once

#include <cstddef>
#include <cstdint>

#include "raster/scene.hpp"

namespace quadrille::test {

/// Where a draw's vertices lie.
enum class Shape : std::uint8_t {
    ordinary,    ///< In and around the view.
    small,       ///< Each within a few pixels of the one before.
    on_grid,     ///< On a coarse grid, so that edges often run exactly through samples.
    slivers,     ///< Almost in a line.
    behind_eye,  ///< Anywhere around the eye, and cut by clip distances.
    huge,        ///< Up to 3e34.
};
inline constexpr std::uint32_t shape_count = 6;

/// One draw with no depth test, whose stencil counts how often each sample is covered.
Scene coverage_scene(std::uint32_t seed, Shape shape, Topology topology, bool wireframe = false);

/// Many draws of every kind, each under its own random state.
Scene state_scene(std::uint32_t seed);

/// A few draws, most of them opaque, each of this many small primitives within one tile.
Scene crowded_scene(std::uint32_t seed, std::size_t primitives);

}  // namespace quadrille::test
