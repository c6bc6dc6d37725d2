#include "model/gltf/scene.hpp"

#include <utility>

namespace quadrille::loader::gltf {
namespace {

Mode read_mode(const Value& mode) {
    if (!mode) return Mode::triangles;
    if (mode.whole() > 6) mode.expected("from 0 to 6");
    return static_cast<Mode>(mode.whole());
}

void require_unsigned(const Accessor& accessor, const Value& user) {
    if (!accessor.is_unsigned())
        user.fail("refers to ", accessor.path, ", which must hold unsigned integers.");
}

}  // namespace

void SceneReader::Budget::spend(std::uint64_t amount) {
    used += amount;
    if (used <= limit) return;
    throw Fault{
        detail::message("the scene is too large: counting each copy of a mesh, it has over ",
                        limit / 1'000'000, " million ", what, '.')};
}

std::vector<Primitive> SceneReader::read() {
    // Counting comes first, since a few kilobytes can ask for millions of primitives.
    std::vector<std::pair<const Node*, Value>> copies;
    for (const Node& node : nodes_) {
        if (!node.in_scene || !node.source["mesh"]) continue;
        const Value mesh = document_.follow(node.source["mesh"], "meshes");
        parts_.spend(mesh["primitives"].size());
        copies.emplace_back(&node, mesh);
    }
    for (const auto& [node, mesh] : copies) {
        for (const Value& source : mesh["primitives"].items()) add(*node, mesh, source);
    }
    return std::move(primitives_);
}

void SceneReader::add(const Node& node, const Value& mesh, const Value& source) {
    const Value attributes = source["attributes"], targets = source["targets"];
    parts_.spend(targets.size());
    if (!attributes["POSITION"]) {
        document_.warn("skipped " + source.path() + ", which has no positions.");
        return;
    }
    Primitive primitive{.name = name_of(node, mesh),
                        .mode = read_mode(source["mode"]),
                        .sources = {.position = &accessors_.get(attributes["POSITION"], "VEC3")},
                        .world = node.world};
    if (const Value indices = source["indices"]) {
        primitive.indices = &accessors_.get(indices, "SCALAR");
        require_unsigned(*primitive.indices, indices);
    }
    const std::size_t corners = primitive.corner_count();
    if (corners < primitive.listed_count())
        document_.warn("skipped the incomplete end of " + source.path() + '.');
    if (corners == 0) return;

    const std::size_t count = primitive.sources.position->count;
    const UsedMaterial& material = materials_.get(source["material"]);
    primitive.material = material.index;
    primitive.sources = read_sources(attributes, material, count);
    primitive.flat = options_.flat_normals && primitive.kind() == MeshKind::triangles &&
                     primitive.sources.normal == nullptr;

    const Value weights = node.source["weights"] ? node.source["weights"] : mesh["weights"];
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (const float weight = limit(weights.at(i).number(0)); weight != 0)
            primitive.targets.push_back({read_sources(targets.at(i), material, count), weight});
    }
    if (node.source["skin"]) read_skin(node.source["skin"], attributes, primitive);

    const std::size_t passes = 1 + primitive.targets.size() + primitive.influences.size();
    vertices_.spend(passes * (primitive.flat ? corners : std::min(corners, count)));
    corners_.spend(corners);
    primitives_.push_back(std::move(primitive));
}

const Accessor* SceneReader::read_attribute(const Value& index, std::string_view types,
                                            std::size_t count) {
    if (!index) return nullptr;
    const Accessor& accessor = accessors_.get(index, types);
    if (accessor.count < count)
        index.fail("has ", accessor.count, " elements, but there are ", count, " positions.");
    return &accessor;
}

VertexSources SceneReader::read_sources(const Value& attributes, const UsedMaterial& material,
                                        std::size_t count) {
    const auto read = [&](const std::string& name, std::string_view types) {
        return read_attribute(attributes[name], types, count);
    };
    const auto uv_set = [&](std::size_t i) {
        const auto& sets = material.uv_sets;
        return i < sets.size() ? read("TEXCOORD_" + std::to_string(sets[i]), "VEC2") : nullptr;
    };
    return {.position = read("POSITION", "VEC3"),
            .normal = read("NORMAL", "VEC3"),
            .tangent = material.has_normal_map ? read("TANGENT", "VEC3 or VEC4") : nullptr,
            .uv = uv_set(0),
            .second_uv = uv_set(1),
            .color = read("COLOR_0", "VEC3 or VEC4")};
}

void SceneReader::read_skin(const Value& index, const Value& attributes, Primitive& primitive) {
    const std::size_t count = primitive.sources.position->count;
    for (std::size_t set = 0;; ++set) {
        const Value joints = attributes["JOINTS_" + std::to_string(set)];
        const Value weights = attributes["WEIGHTS_" + std::to_string(set)];
        if (!joints || !weights) break;
        parts_.spend(1);
        primitive.influences.push_back(
            {read_attribute(joints, "VEC4", count), read_attribute(weights, "VEC4", count)});
        require_unsigned(*primitive.influences.back().joints, joints);
    }
    if (primitive.influences.empty()) return;

    const Value skin = document_.follow(index, "skins");
    const auto [entry, is_new] = skins_.try_emplace(index.whole());
    if (is_new) entry->second = read_joints(skin);
    primitive.joints = &entry->second;
    // The joints alone place a skinned mesh. They are measured from the first, so that skinned
    // positions stay small enough for floats.
    primitive.world = {};
    primitive.world.columns[3] = nodes_[skin["joints"].at(0).whole()].world.columns[3];
}

std::vector<Transform> SceneReader::read_joints(const Value& skin) {
    const Value list = skin["joints"], matrices = skin["inverseBindMatrices"];
    const Accessor* const unbind = matrices ? &accessors_.get(matrices, "MAT4") : nullptr;
    if (unbind != nullptr && unbind->count < list.size())
        matrices.fail("has ", unbind->count, " elements, but there are ", list.size(), " joints.");

    const auto world = [&](std::size_t i) {
        return nodes_[document_.index_in(list.at(i), "nodes")].world;
    };
    const Point origin = world(0).columns[3];
    std::vector<Transform> joints;
    for (std::size_t i = 0; i < list.size(); ++i) {
        Transform joint = world(i);
        for (std::size_t axis = 0; axis < 3; ++axis) joint.columns[3][axis] -= origin[axis];
        if (unbind != nullptr) {
            std::array<double, 16> matrix{};
            for (std::size_t k = 0; k < matrix.size(); ++k) matrix[k] = unbind->number(i, k);
            joint = joint * Transform::from_matrix(matrix);
        }
        joints.push_back(joint);
    }
    return joints;
}

}  // namespace quadrille::loader::gltf
