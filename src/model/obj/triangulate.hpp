// Cuts polygons into triangles.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/obj/geometry.hpp"

namespace quadrille::loader {

/// Indices into `polygon`, three for each of n - 2 triangles that keep its winding. They cover it
/// exactly if it is flat and does not cross itself; it may be concave, or have holes that are
/// joined to its outline.
std::vector<std::uint32_t> triangulate(const Geometry& geometry, std::span<const Corner> polygon);

}  // namespace quadrille::loader
