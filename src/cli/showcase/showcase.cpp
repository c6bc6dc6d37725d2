// The built-in scene's frame: a shadow pass, a lit pass and a lens pass.
#include "cli/showcase/showcase.hpp"

#include <span>
#include <vector>

#include "cli/showcase/lens.hpp"
#include "cli/showcase/set.hpp"
#include "cli/showcase/shaders.hpp"
#include "cli/showcase/shapes.hpp"
#include "cli/showcase/spiral.hpp"

namespace quadrille::cli::showcase {
namespace {

constexpr Vec3 eye{16, 21, 25};
constexpr Vec3 subject{0, 5, 0};
constexpr std::uint32_t shadow_map_size = 2048;

Texture2D make_floor_map(std::span<const Prop> columns) {
    std::vector<Vec4> texels;
    for (const Prop& column : columns) texels.emplace_back(column.color, column.pose[3].y);
    Texture2D map{{.label = "floor map",
                   .width = floor_size,
                   .height = floor_size,
                   .format = Format::rgba32float,
                   .levels = all_levels},
                  texels};
    map.generate_mips();
    return map;
}

/// A narrow picture sees further up and down, so that the knot and the pearls stay in it.
Mat4 view_projection(float aspect) {
    const float half_height = max(0.27f, 0.36f / aspect);
    return perspective(2 * atan(half_height), aspect, 5, 150) * look_at(eye, subject);
}

Texture2D draw_shadows(std::span<const DrawCall> calls, const Mat4& sun_view_projection) {
    Texture2D map{{.label = "shadow map",
                   .width = shadow_map_size,
                   .height = shadow_map_size,
                   .format = Format::depth32float}};
    const Pipeline cast{shadow_vertex, PipelineDesc{.label = "shadow", .cull = Cull::back}};
    render({.label = "shadows", .depth = DepthAttachment{map}}, [&](RenderPass& pass) {
        for (const DrawCall& call : calls) pass.draw(cast, call, sun_view_projection);
    });
    return map;
}

Texture2D draw_surfaces(std::span<const DrawCall> calls, const Stage& stage, const Canvas& canvas) {
    Texture2D sharp{{.label = "colour and distance",
                     .width = canvas.picture.width(),
                     .height = canvas.picture.height(),
                     .format = Format::rgba16float}};
    const Pipeline shade{surface_vertex, surface_fragment, {.label = "lit", .cull = Cull::back}};
    const PassDesc desc{.label = "surfaces",
                        .colors = {{sharp, Vec4{haze, 100}}},
                        .depth = DepthAttachment{},
                        .samples = canvas.samples};
    render(desc, [&](RenderPass& pass) {
        for (const DrawCall& call : calls) pass.draw(shade, call, stage);
    });
    return sharp;
}

void draw_frame(std::span<const DrawCall> calls, const Texture2D& floor_map, const Canvas& canvas) {
    const Mat4 sun_view_projection = orthographic(-42, 42, -28, 30, -50, 50) * look_at({}, -to_sun);
    const Stage stage{.view_projection = view_projection(canvas.aspect()),
                      .eye = eye,
                      .sun_view_projection = sun_view_projection,
                      .shadow_map = draw_shadows(calls, sun_view_projection),
                      .nearer = ComparisonSampler{Compare::less_equal},
                      .shadow_taps = spiral<shadow_tap_count>(),
                      .floor_map = floor_map,
                      .trilinear = Sampler{}};
    apply_lens(canvas.picture, draw_surfaces(calls, stage, canvas), distance(eye, subject) - 2);
}

}  // namespace

Scene make() {
    Scene scene;
    std::vector<DrawCall> calls;
    const auto add = [&](const Shape& shape, std::span<const Prop> props) {
        calls.push_back({.attributes = {Buffer{shape.vertices}, per_instance(Buffer{props})},
                         .indices = Buffer{shape.indices}});
        scene.contents.triangles += shape.indices.size() / 3 * props.size();
    };
    const std::vector<Prop> columns = place_columns();
    add(make_knot(), std::array{place_knot()});
    add(make_sphere(), place_pearls());
    add(make_column(), columns);

    scene.draw = [calls, floor_map = make_floor_map(columns)](const Canvas& canvas) {
        draw_frame(calls, floor_map, canvas);
    };
    return scene;
}

}  // namespace quadrille::cli::showcase
