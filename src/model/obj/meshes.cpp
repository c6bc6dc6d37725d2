#include "model/obj/meshes.hpp"

#include <map>
#include <utility>

#include "model/obj/triangulate.hpp"

namespace quadrille::loader {
namespace {

/// Numbers the distinct corners of a mesh, each of which becomes a vertex. It is a hash table in
/// which a corner's position is its hash.
class CornerTable {
public:
    explicit CornerTable(std::size_t position_count) : newest_(position_count, none) {}

    std::uint32_t index_of(const Corner& corner) {
        // Giving up costs only a repeated vertex, and keeps the tip of a fine cone from taking
        // quadratic time.
        constexpr int max_steps = 32;
        std::uint32_t index = newest_[corner.position];
        for (int step = 0; index != none && step < max_steps; ++step) {
            if (entries_[index].corner == corner) return index;
            index = entries_[index].older;
        }
        entries_.push_back({corner, newest_[corner.position]});
        return newest_[corner.position] = static_cast<std::uint32_t>(entries_.size() - 1);
    }

    /// The vertices, in index order. Empties the table for the next mesh.
    std::vector<ModelVertex> take_vertices(const Geometry& geometry) {
        std::vector<ModelVertex> vertices;
        vertices.reserve(entries_.size());
        for (const auto& [corner, older] : entries_) {
            ModelVertex& vertex = vertices.emplace_back();
            vertex.position = geometry.positions[corner.position];
            if (corner.normal != none) vertex.normal = geometry.normals[corner.normal];
            if (corner.uv != none) vertex.uv = geometry.uvs[corner.uv];
            if (!geometry.colors.empty()) vertex.color = geometry.colors[corner.position];
            newest_[corner.position] = none;
        }
        entries_.clear();
        return vertices;
    }

private:
    struct Entry {
        Corner corner{};
        std::uint32_t older = none;  ///< The previous entry with the same position.
    };
    std::vector<std::uint32_t> newest_;
    std::vector<Entry> entries_;
};

void append_indices(const Geometry& geometry, const Element& element, CornerTable& table,
                    std::vector<std::uint32_t>& indices) {
    const auto corners = geometry.corners_of(element);
    const auto append = [&](std::size_t i) { indices.push_back(table.index_of(corners[i])); };
    if (element.kind == MeshKind::lines) {
        for (std::size_t i = 1; i < corners.size(); ++i) {
            append(i - 1);
            append(i);
        }
    } else if (element.kind == MeshKind::triangles && corners.size() > 3) {
        for (const std::uint32_t i : triangulate(geometry, corners)) append(i);
    } else {
        for (std::size_t i = 0; i < corners.size(); ++i) append(i);
    }
}

}  // namespace

std::vector<Mesh> build_meshes(const Geometry& geometry) {
    std::vector<Mesh> meshes;
    std::vector<std::vector<const Element*>> members;
    std::map<std::pair<std::uint32_t, MeshKind>, std::size_t> mesh_of;
    for (const Element& element : geometry.elements) {
        const auto [entry, is_new] =
            mesh_of.try_emplace({element.material, element.kind}, meshes.size());
        if (is_new) {
            meshes.push_back({.kind = element.kind, .material = element.material});
            members.emplace_back();
        }
        members[entry->second].push_back(&element);
    }

    CornerTable table{geometry.positions.size()};
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        meshes[i].indices.reserve(3 * members[i].size());
        for (const Element* element : members[i]) {
            append_indices(geometry, *element, table, meshes[i].indices);
        }
        meshes[i].vertices = table.take_vertices(geometry);
    }
    return meshes;
}

}  // namespace quadrille::loader
