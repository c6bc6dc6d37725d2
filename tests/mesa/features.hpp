// What is compared with Mesa, and how closely.
#pragma once

#include <string>
#include <vector>

#include <quadrille/golden/compare.hpp>

#include "scene.hpp"

namespace quadrille::mesa {

/// One scene under several settings. Each must agree with Mesa's under the same setting, and under
/// no other: that shows the bound to be tight enough to notice a wrong one.
struct Feature {
    std::string name;
    Tolerance bound;
    std::vector<Scene> settings;
    Api api = Api::opengl;
    /// Whether `Tolerance::gpu()` must accept Mesa's picture too.
    bool within_gpu_tolerance = true;
};

using Features = std::vector<Feature>;

void add_geometry_features(Features& features);
void add_output_features(Features& features);
void add_sampling_features(Features& features);

/// `scene` after `change(scene, value)`, for each value.
template <class T, class Change>
std::vector<Scene> varied(const Scene& scene, std::initializer_list<T> values, Change change) {
    std::vector<Scene> scenes;
    for (const T& value : values) change(scenes.emplace_back(scene), value);
    return scenes;
}

/// The same, for each value of an enumeration up to `last`.
template <class Enum, class Change>
std::vector<Scene> varied_up_to(const Scene& scene, Enum last, Change change) {
    std::vector<Scene> scenes;
    for (int i = 0; i <= static_cast<int>(last); ++i)
        change(scenes.emplace_back(scene), static_cast<Enum>(i));
    return scenes;
}

inline void set_shader(Scene& scene, Shader shader) { scene.draws.back().shader = shader; }

/// Random primitives in perspective that lie wholly inside the view, so that nothing clips them.
inline Mesh inside(std::uint32_t seed, std::size_t primitives = 16, std::size_t corners = 3,
                   float size = 1) {
    Mesh mesh = conformance::scatter(seed, primitives, corners, size);
    const float shrink = 0.98f / (1 + size);
    for (Vertex& vertex : mesh) vertex.position *= Vec4{shrink, shrink, 1, 1};
    return mesh;
}

/// Mesa interpolates from where a vertex was before it was snapped. Here that is the same place.
inline Mesh snapped(const Mesh& mesh) {
    Mesh result = conformance::on_grid(mesh, 256);
    for (std::size_t i = 0; i < mesh.size(); ++i)
        result[i].position.z = mesh[i].position.z / mesh[i].position.w;
    return result;
}

/// Two triangles that fill the viewport. `color` is at NDC (−1, −1), and changes by `across` to
/// (1, −1) and by `up` to (−1, 1).
inline Mesh sheet(Vec4 color, Vec4 across = {}, Vec4 up = {}, float z = 0.5f) {
    Mesh mesh;
    for (const Vec2 at : {Vec2{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}})
        mesh.push_back({{at * 2.0f - 1.0f, z, 1}, color + across * at.x + up * at.y});
    return mesh;
}

}  // namespace quadrille::mesa
