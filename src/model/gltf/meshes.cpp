#include "model/gltf/meshes.hpp"

#include <cmath>
#include <utility>

#include "model/gltf/indices.hpp"
#include "model/placement.hpp"
#include "support/parallel.hpp"

namespace quadrille::loader::gltf {
namespace {

template <class Body>
void for_each_vertex(const Mesh& mesh, const Body& body) {
    constexpr std::size_t grain = 16384;
    detail::parallel_ranges(mesh.vertices.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t v = begin; v < end; ++v) body(v);
    });
}

void read_vertex(const VertexSources& from, std::size_t element, Mesh& mesh, std::size_t v) {
    ModelVertex& vertex = mesh.vertices[v];
    vertex.position = from.position->vec3(element);
    if (from.normal) vertex.normal = from.normal->vec3(element);
    if (from.uv) vertex.uv = from.uv->vec2(element);
    if (from.color) vertex.color = from.color->vec4(element);
    if (!mesh.second_uvs.empty()) mesh.second_uvs[v] = from.second_uv->vec2(element);
    if (!mesh.tangents.empty()) mesh.tangents[v] = from.tangent->vec4(element);
}

void morph(const MorphTarget& target, std::size_t element, Mesh& mesh, std::size_t v) {
    const auto& [from, weight] = target;
    ModelVertex& vertex = mesh.vertices[v];
    if (from.position) vertex.position += weight * from.position->vec3(element);
    if (from.normal) vertex.normal += weight * from.normal->vec3(element);
    if (from.uv) vertex.uv += weight * from.uv->vec2(element);
    if (from.color) {
        const float alpha = from.color->width == 4 ? from.color->number(element, 3) : 0;
        vertex.color += weight * Vec4{from.color->vec3(element), alpha};
    }
    if (from.second_uv && !mesh.second_uvs.empty())
        mesh.second_uvs[v] += weight * from.second_uv->vec2(element);
    if (from.tangent && !mesh.tangents.empty())
        mesh.tangents[v] += weight * Vec4{from.tangent->vec3(element), 0};
}

/// The weighted mean of a vertex's joints. One that has no weights follows the first joint.
Transform blend_joints(const Primitive& primitive, std::size_t element) {
    const std::vector<Transform>& transforms = *primitive.joints;
    Transform mean = transforms.front();
    double total = 0;
    for (const auto& [joints, weights] : primitive.influences) {
        for (std::size_t k = 0; k < 4; ++k) {
            const double weight = weights->number(element, k);
            if (!(weight > 0)) continue;
            const std::uint32_t joint = joints->whole(element, k);
            if (joint >= transforms.size()) {
                throw Fault{detail::message(joints->path, " has the joint ", joint,
                                            ", which is out of range: the skin has ",
                                            transforms.size(), '.')};
            }
            total += weight;
            const double share = weight / total;
            for (std::size_t i = 0; i < 12; ++i) {
                double& value = mean.columns[i / 3][i % 3];
                value = (1 - share) * value + share * transforms[joint].columns[i / 3][i % 3];
            }
        }
    }
    return mean;
}

void skin(const Primitive& primitive, std::size_t element, Mesh& mesh, std::size_t v) {
    const Transform transform = blend_joints(primitive, element);
    const auto [x, y, z] = transform.apply(widen(mesh.vertices[v].position), 1);
    mesh.vertices[v].position = {x, y, z};
    Turner{transform}.turn(mesh, v);
}

/// The mesh before `primitive.world` moves it.
Mesh read_mesh(const Primitive& primitive) {
    Indexing indexing = read_indices(primitive);
    const VertexSources& sources = primitive.sources;
    const std::size_t count = indexing.elements.size();
    // glTF has tangents ignored where there are no normals.
    Mesh mesh{.name = primitive.name,
              .kind = primitive.kind(),
              .material = primitive.material,
              .vertices = std::vector<ModelVertex>(count),
              .indices = std::move(indexing.indices),
              .second_uvs = std::vector<Vec2>(sources.second_uv ? count : 0),
              .tangents = std::vector<Vec4>(sources.tangent && sources.normal ? count : 0)};
    for_each_vertex(mesh, [&](std::size_t v) {
        const std::size_t element = indexing.elements[v];
        read_vertex(sources, element, mesh, v);
        for (const MorphTarget& target : primitive.targets) morph(target, element, mesh, v);
        if (primitive.joints) skin(primitive, element, mesh, v);
    });
    return mesh;
}

Extent extent_of(const Mesh& mesh, const Primitive& primitive) {
    Extent extent;
    for (const ModelVertex& vertex : mesh.vertices) {
        const Point point = primitive.world.apply(widen(vertex.position), 1);
        if (!std::isfinite(point[0] + point[1] + point[2])) {
            throw Fault{primitive.sources.position->path +
                        " has a position that is infinite or not a number, once in its place."};
        }
        extent.include(point);
    }
    return extent;
}

/// A corner with no normal takes that of the first triangle that uses it.
void fill_in_normals(Mesh& mesh) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto at = [&](std::size_t k) -> ModelVertex& {
            return mesh.vertices[mesh.indices[i + k]];
        };
        for (std::size_t k = 0; k < 3; ++k) {
            if (at(k).normal != Vec3{}) continue;
            const Vec3 normal = unit_or_zero(
                cross(at(1).position - at(0).position, at(2).position - at(0).position));
            at(k).normal = normal != Vec3{} ? normal : Vec3{0, 0, 1};
        }
    }
}

void move_into_place(Mesh& mesh, const Primitive& primitive, const Model& model) {
    const Turner turner{primitive.world};
    for_each_vertex(mesh, [&](std::size_t v) {
        Vec3& position = mesh.vertices[v].position;
        position = place(model, primitive.world.apply(widen(position), 1));
        turner.turn(mesh, v);
    });
    if (mesh.kind == MeshKind::triangles && (primitive.flat || primitive.sources.normal))
        fill_in_normals(mesh);
}

}  // namespace

void build_meshes(std::span<const Primitive> primitives, Model& model) {
    model.meshes.resize(primitives.size());
    std::vector<Extent> extents(primitives.size());
    detail::parallel_for(primitives.size(), [&](std::size_t i) {
        model.meshes[i] = read_mesh(primitives[i]);
        extents[i] = extent_of(model.meshes[i], primitives[i]);
    });
    Extent whole;
    for (const Extent& extent : extents) {
        whole.include(extent.low);
        whole.include(extent.high);
    }
    centre(model, whole);
    detail::parallel_for(primitives.size(), [&](std::size_t i) {
        move_into_place(model.meshes[i], primitives[i], model);
    });
}

}  // namespace quadrille::loader::gltf
