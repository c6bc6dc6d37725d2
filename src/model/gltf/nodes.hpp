// The node hierarchy, worked out into one transform for each node.
#pragma once

#include <vector>

#include "model/gltf/document.hpp"
#include "model/gltf/transform.hpp"

namespace quadrille::loader::gltf {

struct Node {
    Value source;
    Transform world{};
    bool in_scene = false;
};

/// Every node, in the file's order. The scene is the default one, or else the first; in a file
/// without any, it is all the nodes.
std::vector<Node> read_nodes(const Document& document);

/// The scene's cameras, for a model that has been centred.
std::vector<ModelCamera> read_cameras(Document& document, const std::vector<Node>& nodes,
                                      const Model& model);

/// For labels: the name of a node, or else of the mesh or camera that it holds.
std::string name_of(const Node& node, const Value& held);

}  // namespace quadrille::loader::gltf
