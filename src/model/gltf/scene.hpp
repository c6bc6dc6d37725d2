// Lists what a glTF scene draws, and refuses one that is too large before any of it is read.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "model/gltf/materials.hpp"
#include "model/gltf/nodes.hpp"
#include "model/gltf/primitive.hpp"

namespace quadrille::loader::gltf {

/// The primitives point into it, so it must outlive them.
class SceneReader {
public:
    SceneReader(Document& document, const std::vector<Node>& nodes, Materials& materials,
                const LoadOptions& options)
        : document_{document},
          nodes_{nodes},
          materials_{materials},
          options_{options},
          accessors_{document} {}

    /// None is empty.
    std::vector<Primitive> read();

private:
    /// A running total with a limit. Each node that uses a mesh counts it again.
    struct Budget {
        const char* what;
        std::uint64_t limit, used = 0;

        void spend(std::uint64_t amount);
    };

    void add(const Node& node, const Value& mesh, const Value& source);
    const Accessor* read_attribute(const Value& index, std::string_view types, std::size_t count);
    VertexSources read_sources(const Value& attributes, const UsedMaterial& material,
                               std::size_t count);
    void read_skin(const Value& index, const Value& attributes, Primitive& primitive);
    std::vector<Transform> read_joints(const Value& skin);

    Document& document_;
    const std::vector<Node>& nodes_;
    Materials& materials_;
    LoadOptions options_;
    Accessors accessors_;
    std::map<std::uint64_t, std::vector<Transform>> skins_;
    std::vector<Primitive> primitives_;
    Budget parts_{"primitives, morph targets and sets of joints", 1'000'000};
    Budget vertices_{"vertices", 64'000'000};
    Budget corners_{"indices", 384'000'000};
};

}  // namespace quadrille::loader::gltf
