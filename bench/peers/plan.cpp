#include "plan.hpp"

#include <map>

namespace quadrille::peers {
namespace {

using namespace scenes;

Geometry geometry_of(const Mesh& mesh) {
    return {.vertices = {bytes_of(mesh.vertices), {3, 3, 2}}, .indices = mesh.indices};
}

Vec4 padded(const Vec3& v) { return {v.x, v.y, v.z, 0}; }

std::vector<float> uniforms_of(const Mat4& matrix, std::initializer_list<Vec4> more = {}) {
    std::vector<float> uniforms(matrix.m.begin(), matrix.m.end());
    for (const Vec4& v : more) uniforms.insert(uniforms.end(), {v.x, v.y, v.z, v.w});
    return uniforms;
}

Plan colored(const ColorScene& scene, Primitive primitive) {
    return {
        .geometry = {{.vertices = {bytes_of(scene.vertices), {3, 3}}, .indices = scene.indices}},
        .passes = {{primitive == Primitive::points ? "points" : "color"}},
        .depth = primitive != Primitive::triangles,
        .primitive = primitive};
}

Plan floor() {
    const FloorScene scene = make_floor();
    return {.geometry = {geometry_of(scene.mesh)},
            .passes = {{"floor", {{0, uniforms_of(scene.view_proj)}}}},
            .texture = scene.texture.levels};
}

Plan sprites() {
    const SpriteScene scene = make_sprites();
    return {.geometry = {{{bytes_of(scene.corners), {2}},
                          {bytes_of(scene.instances), {4, 4}},
                          scene.indices}},
            .passes = {{"sprites"}},
            .texture = {scene.texture.levels.front()},
            .blend = true};
}

Plan knot(const KnotScene& scene, const Pass& pass) {
    return {.geometry = {geometry_of(scene.mesh)},
            .passes = {pass},
            .texture = scene.texture.levels,
            .depth = true,
            .cull = true,
            .width = static_cast<std::uint32_t>(scene.width),
            .height = static_cast<std::uint32_t>(scene.height),
            .samples = static_cast<std::uint32_t>(scene.samples)};
}

Plan textured_knot(const KnotScene& scene) {
    return knot(scene, {"mesh", {{0, uniforms_of(scene.view_proj, {padded(scene.eye)})}}});
}

Plan dense() {
    const KnotScene scene = make_dense();
    return knot(scene, {"dense", {{0, uniforms_of(scene.view_proj)}}});
}

Plan cubes() {
    const CubeScene scene = make_cubes();
    Geometry geometry = geometry_of(scene.cube);
    geometry.instances = {bytes_of(scene.instances), {4, 4, 4, 4}};
    return {.geometry = {geometry},
            .passes = {{"cubes", {{0, uniforms_of(scene.view_proj)}}}},
            .texture = scene.texture.levels,
            .depth = true,
            .cull = true};
}

Plan raymarch() {
    return {.geometry = {geometry_of(make_fullscreen_triangle())},
            .passes = {{"raymarch"}},
            .width = raymarch_width,
            .height = raymarch_height};
}

Plan draws() {
    const DrawScene scene = make_draws();
    Pass pass{"draws", {}};
    for (const DrawItem& item : scene.items)
        pass.draws.push_back({0, uniforms_of(item.mvp, {item.color})});
    return {.geometry = {geometry_of(scene.cube)}, .passes = {pass}, .depth = true, .cull = true};
}

Plan shadow() {
    const ShadowScene scene = make_shadow();
    const auto light_row = [&m = scene.light_view_proj.m](std::size_t row) {
        return Vec4{m[row], m[4 + row], m[8 + row], m[12 + row]};
    };
    const std::vector<float> uniforms =
        uniforms_of(scene.view_proj, {padded(scene.eye), light_row(0), light_row(1), light_row(2)});
    const auto map_size = static_cast<std::uint32_t>(scene.map_size);
    return {.geometry = {geometry_of(scene.mesh), geometry_of(scene.ground)},
            .passes = {{"depth", {{0, uniforms_of(scene.light_view_proj)}}, map_size},
                       {"shadow", {{0, uniforms}, {1}}}},
            .texture = scene.texture.levels,
            .depth = true,
            .cull = true};
}

Plan post() {
    const PostScene scene = make_post();
    return {.geometry = {geometry_of(make_fullscreen_triangle())},
            .passes = {{"post"}},
            .texture = {{scene.width, scene.height, bytes_of(scene.rgba16f)}},
            .half_float = true};
}

}  // namespace

Plan plan_of(std::string_view scene) {
    const std::map<std::string_view, Plan (*)()> makers{
        {"gradient", [] { return colored(make_gradient(), Primitive::triangles); }},
        {"floor", floor},
        {"sprites", sprites},
        {"mesh", [] { return textured_knot(make_mesh()); }},
        {"dense", dense},
        {"cubes", cubes},
        {"raymarch", raymarch},
        {"lines", [] { return colored(make_lines(), Primitive::lines); }},
        {"points", [] { return colored(make_points(), Primitive::points); }},
        {"draws", draws},
        {"msaa", [] { return textured_knot(make_msaa()); }},
        {"shadow", shadow},
        {"post", post},
        {"small", [] { return textured_knot(make_small()); }},
    };
    return makers.at(scene)();
}

}  // namespace quadrille::peers
