// Reads primitives' vertices, poses them at rest, and moves them to their places.
#pragma once

#include <span>

#include "model/gltf/primitive.hpp"

namespace quadrille::loader::gltf {

/// Gives the model one mesh for each primitive, and centres it. There must be at least one.
void build_meshes(std::span<const Primitive> primitives, Model& model);

}  // namespace quadrille::loader::gltf
