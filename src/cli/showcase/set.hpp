// What stands where in the built-in scene: a gold knot and four pearls over a rippling floor of
// columns, which are grouped 2×2 as a GPU groups pixels.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <quadrille/math/matrix.hpp>

namespace quadrille::cli::showcase {

/// The floor has this many columns along x and along z, one unit apart, around the origin.
inline constexpr std::uint32_t floor_size = 96;

/// One instance of a shape.
struct Prop {
    Mat4 pose;  ///< It scales evenly, so it serves for normals too.
    Vec3 color;
    float metal;  ///< 0 for glazed ceramic, 1 for polished metal.
};

/// Row by row, from the least x and z.
std::vector<Prop> place_columns();
std::array<Prop, 4> place_pearls();
Prop place_knot();

}  // namespace quadrille::cli::showcase
