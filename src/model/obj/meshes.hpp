// Turns polygons, whose corners index each attribute separately, into indexed meshes.
#pragma once

#include <vector>

#include <quadrille/model/model.hpp>

#include "model/obj/geometry.hpp"

namespace quadrille::loader {

/// One mesh for each pair of material and kind, in order of first appearance.
std::vector<Mesh> build_meshes(const Geometry& geometry);

}  // namespace quadrille::loader
