#include "model/gltf/nodes.hpp"

#include <algorithm>
#include <cfloat>
#include <numbers>
#include <optional>

#include <quadrille/math/trigonometry.hpp>

#include "model/messages.hpp"
#include "model/placement.hpp"

namespace quadrille::loader::gltf {
namespace {

Transform local_transform(const Value& node) {
    if (node["matrix"]) return Transform::from_matrix(node["matrix"].numbers<16>({}));
    return Transform::from_parts(node["translation"].numbers<3>({}),
                                 node["rotation"].numbers<4>({0, 0, 0, 1}),
                                 node["scale"].numbers<3>({1, 1, 1}));
}

void mark_scene_roots(const Document& document, std::vector<Node>& nodes) {
    const Value scene =
        document["scene"] ? document.follow(document["scene"], "scenes") : document["scenes"].at(0);
    for (Node& node : nodes) node.in_scene = !scene;
    for (const Value& root : scene["nodes"].items())
        nodes[document.index_in(root, "nodes")].in_scene = true;
}

/// Every node's index, with parents before their children. It uses no recursion, so any depth
/// works.
std::vector<std::size_t> parents_first(const Document& document, const std::vector<Node>& nodes) {
    std::vector<bool> has_parent(nodes.size());
    for (const Node& node : nodes) {
        for (const Value& child : node.source["children"].items()) {
            if (has_parent[document.index_in(child, "nodes")]) {
                child.fail("is ", child.whole(),
                           ", which already has a parent. Nodes cannot be shared or form a cycle.");
            }
            has_parent[child.whole()] = true;
        }
    }
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!has_parent[i]) order.push_back(i);
    }
    std::vector<bool> reached(nodes.size());
    for (std::size_t next = 0; next < order.size(); ++next) {
        reached[order[next]] = true;
        for (const Value& child : nodes[order[next]].source["children"].items())
            order.push_back(child.whole());
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!reached[i]) nodes[i].source.fail("has no root: its ancestors form a cycle.");
    }
    return order;
}

/// Nothing if its values describe no view.
std::optional<ModelCamera> read_camera(const Value& source, const Node& node, const Model& model) {
    const std::string_view type = source["type"].text();
    if (type != "perspective" && type != "orthographic")
        source["type"].expected(R"("perspective" or "orthographic")");
    const Value lens = source[type];
    const auto length = [&](double value) { return limit(value / model.scale, 0, FLT_MAX); };

    ModelCamera camera{.name = name_of(node, source),
                       .eye = place(model, node.world.columns[3]),
                       .forward = -direction_of(node.world.columns[2]),
                       .up = direction_of(node.world.columns[1]),
                       .orthographic = type == "orthographic",
                       .z_near = length(lens["znear"].number(0))};
    if (lens["zfar"]) camera.z_far = length(lens["zfar"].number());
    double aspect = lens["aspectRatio"].number(0);
    if (camera.orthographic) {
        camera.half_height = length(std::abs(lens["ymag"].number()));
        aspect = std::abs(lens["xmag"].number() / lens["ymag"].number());
    } else if (const double angle = lens["yfov"].number(); angle > 0 && angle < std::numbers::pi) {
        camera.half_height = tan(static_cast<float>(angle / 2));
    } else {
        return std::nullopt;
    }
    if (aspect > 0) camera.aspect = limit(aspect, 1 / largest_factor);
    const bool usable = camera.half_height > 0 && camera.z_near < camera.z_far &&
                        cross(camera.forward, camera.up) != Vec3{} &&
                        std::isfinite(dot(camera.eye, camera.eye));
    return usable ? std::optional{camera} : std::nullopt;
}

}  // namespace

std::vector<Node> read_nodes(const Document& document) {
    std::vector<Node> nodes;
    for (const Value& node : document["nodes"].items())
        nodes.push_back({node, local_transform(node)});
    mark_scene_roots(document, nodes);
    for (const std::size_t parent : parents_first(document, nodes)) {
        for (const Value& index : nodes[parent].source["children"].items()) {
            Node& child = nodes[index.whole()];
            child.world = nodes[parent].world * child.world;
            child.in_scene |= nodes[parent].in_scene;
        }
    }
    return nodes;
}

std::vector<ModelCamera> read_cameras(Document& document, const std::vector<Node>& nodes,
                                      const Model& model) {
    std::vector<ModelCamera> cameras;
    for (const Node& node : nodes) {
        const Value index = node.source["camera"];
        if (!node.in_scene || !index) continue;
        const Value source = document.follow(index, "cameras");
        if (std::optional<ModelCamera> camera = read_camera(source, node, model)) {
            camera->index = static_cast<std::uint32_t>(index.whole());
            cameras.push_back(*camera);
        } else {
            document.warn("skipped " + source.path() + ", whose values describe no view.");
        }
    }
    std::stable_sort(cameras.begin(), cameras.end(),
                     [](const ModelCamera& a, const ModelCamera& b) { return a.index < b.index; });
    return cameras;
}

std::string name_of(const Node& node, const Value& held) {
    return as_label(node.source["name"].text(held["name"].text("")));
}

}  // namespace quadrille::loader::gltf
