// Turns any of glTF's seven modes into a list, and leaves out the vertices that it does not use.
#pragma once

#include <cstdint>
#include <vector>

#include "model/gltf/primitive.hpp"

namespace quadrille::loader::gltf {

struct Indexing {
    std::vector<std::uint32_t> indices{};   ///< As in Mesh.
    std::vector<std::uint32_t> elements{};  ///< For each vertex, its place in the accessors.
};

Indexing read_indices(const Primitive& primitive);

}  // namespace quadrille::loader::gltf
