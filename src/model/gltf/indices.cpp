#include "model/gltf/indices.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace quadrille::loader::gltf {
namespace {

/// Which of the `listed` vertices is corner `i` of the list. glTF 2.0, section 3.7.2.1.
std::size_t listed_at(Mode mode, std::size_t i, std::size_t listed) {
    switch (mode) {
        case Mode::line_loop: return (i + 1) / 2 % listed;
        case Mode::line_strip: return (i + 1) / 2;
        case Mode::triangle_strip: {
            // Every second triangle is turned over, so that all face the same way.
            const std::size_t triangle = i / 3, corner = i % 3;
            return triangle + (triangle % 2 == 0 ? corner : (3 - corner) % 3);
        }
        case Mode::triangle_fan: return i % 3 == 2 ? 0 : i / 3 + i % 3 + 1;
        default: return i;
    }
}

std::vector<std::uint32_t> list_corners(const Primitive& primitive) {
    const Accessor* const source = primitive.indices;
    const std::size_t listed = primitive.listed_count(), count = primitive.sources.position->count;
    std::vector<std::uint32_t> corners(primitive.corner_count());
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::size_t at = listed_at(primitive.mode, i, listed);
        corners[i] = source != nullptr ? source->whole(at) : static_cast<std::uint32_t>(at);
        if (source != nullptr && corners[i] >= count) {
            throw Fault{detail::message(source->path, " has the index ", corners[i],
                                        ", which is out of range: there are ", count,
                                        " vertices.")};
        }
    }
    // A mirror turns counter-clockwise into clockwise, so the order is turned back.
    if (primitive.kind() == MeshKind::triangles && primitive.is_mirrored()) {
        for (std::size_t i = 0; i < corners.size(); i += 3)
            std::swap(corners[i + 1], corners[i + 2]);
    }
    return corners;
}

Indexing share_nothing(std::vector<std::uint32_t> corners) {
    std::vector<std::uint32_t> indices(corners.size());
    std::iota(indices.begin(), indices.end(), 0U);
    return {std::move(indices), std::move(corners)};
}

}  // namespace

Indexing read_indices(const Primitive& primitive) {
    std::vector<std::uint32_t> corners = list_corners(primitive);
    if (primitive.flat) return share_nothing(std::move(corners));

    // Many primitives may each use a little of one large accessor. A table that spans it would
    // then cost far more than the vertices that it saves.
    std::uint32_t low = UINT32_MAX, high = 0;
    for (const std::uint32_t corner : corners) {
        low = std::min(low, corner);
        high = std::max(high, corner);
    }
    if ((high - low) / 8 > corners.size()) return share_nothing(std::move(corners));

    std::vector<std::uint32_t> vertex_of(high - low + 1), elements;
    for (const std::uint32_t corner : corners) vertex_of[corner - low] = 1;
    for (std::uint32_t i = 0; i < vertex_of.size(); ++i) {
        if (vertex_of[i] == 0) continue;
        vertex_of[i] = static_cast<std::uint32_t>(elements.size());
        elements.push_back(low + i);
    }
    for (std::uint32_t& corner : corners) corner = vertex_of[corner - low];
    return {std::move(corners), std::move(elements)};
}

}  // namespace quadrille::loader::gltf
