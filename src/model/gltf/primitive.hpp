// One primitive of one node: everything that it is made from, checked but not yet read.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/gltf/accessor.hpp"
#include "model/gltf/transform.hpp"

namespace quadrille::loader::gltf {

/// The numbers are glTF's own.
enum class Mode : std::uint8_t {
    points,
    lines,
    line_loop,
    line_strip,
    triangles,
    triangle_strip,
    triangle_fan,
};

/// What a vertex is made from, and what a morph target adds to it. Any may be null.
struct VertexSources {
    const Accessor* position = nullptr;
    const Accessor* normal = nullptr;
    const Accessor* tangent = nullptr;
    const Accessor* uv = nullptr;
    const Accessor* second_uv = nullptr;
    const Accessor* color = nullptr;
};

struct MorphTarget {
    VertexSources sources{};
    float weight = 0;
};

/// Four joints for each vertex, and how much each counts.
struct Influences {
    const Accessor* joints = nullptr;
    const Accessor* weights = nullptr;
};

/// Every vertex accessor has at least as many elements as the positions.
struct Primitive {
    std::string name{};
    std::uint32_t material = 0;  ///< Indexes Model::materials.
    Mode mode = Mode::triangles;
    const Accessor* indices = nullptr;  ///< Without them, the vertices are taken in order.
    VertexSources sources{};
    std::vector<MorphTarget> targets{};  ///< Only those with a weight at rest.
    std::vector<Influences> influences{};
    const std::vector<Transform>* joints = nullptr;  ///< At rest. They apply before `world`.
    Transform world{};
    bool flat = false;  ///< Each triangle gets vertices of its own, with its normal.

    [[nodiscard]] MeshKind kind() const {
        if (mode == Mode::points) return MeshKind::points;
        return mode < Mode::triangles ? MeshKind::lines : MeshKind::triangles;
    }

    /// A skin's first joint speaks for them all.
    [[nodiscard]] bool is_mirrored() const {
        return joints != nullptr ? joints->front().mirrors() : world.mirrors();
    }

    [[nodiscard]] std::size_t listed_count() const {
        return indices != nullptr ? indices->count : sources.position->count;
    }

    /// How many indices it has as a list of separate points, lines or triangles.
    [[nodiscard]] std::size_t corner_count() const {
        const std::size_t listed = listed_count(), corners = corners_of(kind());
        if (listed < corners) return 0;
        if (mode == Mode::lines || mode == Mode::triangles) return listed - listed % corners;
        return corners * (mode == Mode::line_loop ? listed : listed - corners + 1);
    }
};

}  // namespace quadrille::loader::gltf
