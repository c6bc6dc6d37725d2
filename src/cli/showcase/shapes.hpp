// The built-in scene's three meshes.
#pragma once

#include <cstdint>
#include <vector>

#include <quadrille/math/vector.hpp>

namespace quadrille::cli::showcase {

struct ShapeVertex {
    Vec3 position, normal;
};

/// A list of triangles, anticlockwise from outside.
struct Shape {
    std::vector<ShapeVertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// A square column with rounded edges, just under 1 wide. It hangs down from y = 0.
Shape make_column();

/// Of radius 1, about the origin.
Shape make_sphere();

/// A (3, 4) torus knot, whose four lobes lie in the xy plane and reach a radius of about 1.
Shape make_knot();

}  // namespace quadrille::cli::showcase
