// The built-in scene's frame: a shadow pass, a lit pass and a lens pass.
#include "cli/showcase/showcase.hpp"

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/framing.hpp"
#include "cli/model/model_scene.hpp"
#include "cli/showcase/lens.hpp"
#include "cli/showcase/set.hpp"
#include "cli/showcase/shaders.hpp"
#include "cli/showcase/shapes.hpp"
#include "cli/showcase/spiral.hpp"

namespace quadrille::cli::showcase {
namespace {

constexpr Bounds bounds{{-48, -20, -48}, {48, 20, 48}};
constexpr std::uint32_t shadow_map_size = 2048;

Texture2D make_floor_map(std::span<const Prop> columns) {
    std::vector<Vec4> texels;
    for (const Prop& column : columns) texels.emplace_back(column.color, column.pose[3].y);
    return {{.label = "floor map",
             .width = floor_size,
             .height = floor_size,
             .format = Format::rgba32float,
             .levels = all_levels},
            texels};
}

/// The instances of one shape.
struct Group {
    std::string label;
    Shape shape;
    std::vector<Prop> props;
};

Camera aim(CameraOptions options, float aspect) {
    if (options.z_is_up) throw std::invalid_argument{"--up needs a MODEL."};
    // A narrow picture sees further up and down, so that the knot and the pearls stay in it.
    if (!options.field_of_view)
        options.field_of_view = degrees(2 * atan(max(0.27f, 0.36f / aspect)));
    const auto [x, y, z] = options.target.value_or(std::array{0.0, 5.0, 0.0});
    options.target = {x, y, z};
    Vec3 back{16, 16, 25};
    if (const auto& orbit = options.orbit) {
        Camera turned;
        turned.orbit(radians(orbit->yaw), radians(orbit->pitch));
        back = turned.unturned({0, 0, length(back)});
    }
    if (!options.eye) options.eye = {x + back.x, y + back.y, z + back.z};
    Camera camera = aim_camera({.bounds = bounds}, options, aspect);
    camera.z_near = 1;
    return camera;
}

/// Every instance written out, for the views that show only geometry.
Model as_model(std::span<const Group> groups) {
    Mesh mesh{.name = "built-in scene"};
    for (const auto& [label, shape, props] : groups) {
        for (const Prop& prop : props) {
            const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
            for (const std::uint32_t index : shape.indices) mesh.indices.push_back(first + index);
            for (const auto& [position, normal] : shape.vertices) {
                mesh.vertices.push_back({(prop.pose * Vec4{position, 1}).xyz(),
                                         normalize(to_mat3(prop.pose) * normal)});
            }
        }
    }
    Model model{.materials = {{.double_sided = false}}, .bounds = bounds};
    model.meshes.push_back(std::move(mesh));
    return model;
}

Texture2D draw_shadows(std::span<const DrawCall> calls, const Mat4& sun_view_projection,
                       const Frame& frame) {
    Texture2D map{{.label = "shadow map",
                   .width = shadow_map_size,
                   .height = shadow_map_size,
                   .format = Format::depth32float}};
    const Pipeline cast{shadow_vertex, PipelineDesc{.label = "shadow", .cull = Cull::back}};
    render(frame.pass({.label = "shadows", .depth = DepthAttachment{map}}), [&](RenderPass& pass) {
        for (const DrawCall& call : calls) pass.draw(cast, call, sun_view_projection);
    });
    return map;
}

Texture2D draw_surfaces(std::span<const DrawCall> calls, const Stage& stage, const Frame& frame) {
    Texture2D sharp{{.label = "colour and distance",
                     .width = frame.picture.width(),
                     .height = frame.picture.height(),
                     .format = Format::rgba16float}};
    const Pipeline shade{surface_vertex, surface_fragment, {.label = "lit", .cull = Cull::back}};
    const PassDesc desc{.label = "surfaces",
                        .colors = {{sharp, Vec4{haze, 100}}},
                        .depth = DepthAttachment{},
                        .samples = frame.look.samples};
    render(frame.pass(desc), [&](RenderPass& pass) {
        for (const DrawCall& call : calls) pass.draw(shade, call, stage);
    });
    return sharp;
}

void draw_frame(std::span<const DrawCall> calls, const Texture2D& floor_map, const Frame& frame) {
    const Mat4 sun_view_projection = orthographic(-42, 42, -28, 30, -50, 50) * look_at({}, -to_sun);
    const Projection camera = frame.camera.project(bounds, frame.aspect());
    const Stage stage{.view_projection = camera.clip * camera.view,
                      .eye = frame.camera.eye(),
                      .sun_view_projection = sun_view_projection,
                      .shadow_map = draw_shadows(calls, sun_view_projection, frame),
                      .nearer = ComparisonSampler{Compare::less_equal},
                      .shadow_taps = spiral<shadow_tap_count>(),
                      .floor_map = floor_map,
                      .trilinear = Sampler{}};
    apply_lens(frame, draw_surfaces(calls, stage, frame), frame.camera.distance - 2);
}

}  // namespace

Scene make() {
    const std::array pearls = place_pearls();
    const std::vector<Group> groups{{"knot", make_knot(), {place_knot()}},
                                    {"pearls", make_sphere(), {pearls.begin(), pearls.end()}},
                                    {"columns", make_column(), place_columns()}};
    Scene scene{.name = "the built-in scene", .aim = aim};
    std::vector<DrawCall> calls;
    for (const auto& [label, shape, props] : groups) {
        calls.push_back({.attributes = {Buffer{shape.vertices}, per_instance(Buffer{props})},
                         .indices = Buffer{shape.indices}});
        calls.back().label = label;
        scene.contents.triangles += shape.indices.size() / 3 * props.size();
    }
    scene.draw = [groups, calls, floor_map = make_floor_map(groups.back().props),
                  geometry = std::make_shared<Scene>()](const Frame& frame) {
        if (frame.look.view != View::shaded && !is_overlay(frame.look.view)) {
            if (!geometry->draw) *geometry = make_scene(as_model(groups));
            geometry->draw(frame);
        } else if (frame.look.background) {
            throw std::invalid_argument{
                "--background needs a MODEL: the built-in scene has its own."};
        } else {
            draw_frame(calls, floor_map, frame);
        }
    };
    return scene;
}

}  // namespace quadrille::cli::showcase
