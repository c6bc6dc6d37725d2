// Computes the normals that a file leaves out.
#pragma once

#include "model/obj/geometry.hpp"

namespace quadrille::loader {

/// Gives a unit normal to every polygon corner whose own is absent or zero. It averages the faces
/// around the corner's position that are in the same smoothing group; faces that are in no group
/// are averaged unless they meet at a crease.
void generate_missing_normals(Geometry& geometry);

}  // namespace quadrille::loader
