// How each scene is drawn, through the public API alone.
#pragma once

#include <bit>
#include <vector>

#include "frames.hpp"
#include "shaders.hpp"

namespace quadrille::bench {

inline Camera camera_of(const scenes::Mat4& view_proj, const scenes::Texture& texture,
                        const scenes::Vec3& eye = {}) {
    return {std::bit_cast<Mat4>(view_proj),
            std::bit_cast<Vec3>(eye),
            {upload(texture), trilinear_repeat()}};
}

template <template <class> class S>
struct Frames {
    using Use = Shaders<S>;

    static Frame colored(const scenes::ColorScene& scene, Topology topology, Depth depth) {
        const Image image = make_target();
        const DrawCall call{.attributes = upload<Shaders<Plain>::ColorVertex>(scene.vertices),
                            .indices = scene.indices.empty() ? Indices{} : Buffer{scene.indices}};
        return single_draw(cleared(image, depth),
                           Pipeline{Use::color_vertex, Use::color_fragment, {.topology = topology}},
                           call);
    }

    static Frame floor() {
        const scenes::FloorScene scene = scenes::make_floor();
        const Image image = make_target();
        const Pipeline pipeline{Use::floor_vertex,
                                mipmapped<typename Use::Mapped, Camera, Use::unlit>()};
        return single_draw(cleared(image, Depth::off), pipeline, upload(scene.mesh),
                           camera_of(scene.view_proj, scene.texture));
    }

    static Frame sprites() {
        struct Instance {
            Vec2 center, rotation;
            Vec4 tint;
        };
        const scenes::SpriteScene scene = scenes::make_sprites();
        const Image image = make_target();
        const DrawCall call{.attributes = {upload<Vec2>(scene.corners),
                                           per_instance(upload<Instance>(scene.instances))},
                            .indices = Buffer{scene.indices}};
        return single_draw(
            cleared(image, Depth::off),
            Pipeline{Use::sprite_vertex, Use::sprite_fragment, {.blend = alpha_blend}}, call,
            Material{upload(scene.texture).level(0), Sampler{}});
    }

    static Frame knot(const scenes::KnotScene& scene) {
        const Image image = make_target(scene.width, scene.height);
        PassDesc desc = cleared(image, Depth::on);
        desc.samples = to_uint(scene.samples);
        const Pipeline pipeline{Use::mesh_vertex,
                                mipmapped<typename Use::Surface, Camera, Use::lit>(),
                                {.cull = Cull::back}};
        return single_draw(desc, pipeline, upload(scene.mesh),
                           camera_of(scene.view_proj, scene.texture, scene.eye));
    }

    static Frame dense() {
        const scenes::KnotScene scene = scenes::make_dense();
        const Image image = make_target();
        return single_draw(cleared(image, Depth::on),
                           Pipeline{Use::dense_vertex, Use::dense_fragment, {.cull = Cull::back}},
                           upload(scene.mesh), std::bit_cast<Mat4>(scene.view_proj));
    }

    static Frame cubes() {
        const scenes::CubeScene scene = scenes::make_cubes();
        const Image image = make_target();
        DrawCall call = upload(scene.cube);
        call.attributes = {call.attributes, per_instance(upload<Mat4>(scene.instances))};
        const Pipeline pipeline{Use::cube_vertex,
                                mipmapped<typename Use::Shaded, Camera, Use::tinted>(),
                                {.cull = Cull::back}};
        return single_draw(cleared(image, Depth::on), pipeline, call,
                           camera_of(scene.view_proj, scene.texture));
    }

    static Frame raymarch() {
        const Image image = make_target(scenes::raymarch_width, scenes::raymarch_height);
        return single_draw(cleared(image, Depth::off),
                           Pipeline{Use::fullscreen_vertex, Use::raymarch_fragment},
                           upload(scenes::make_fullscreen_triangle()));
    }

    static Frame draws() {
        const scenes::DrawScene scene = scenes::make_draws();
        const Image image = make_target();
        const Pipeline pipeline{Use::item_vertex, Use::item_fragment, {.cull = Cull::back}};
        return {image, [=, cube = upload(scene.cube),
                        items = upload<typename Use::Item>(scene.items).read()](Meter& meter) {
                    render(meter.watch(cleared(image, Depth::on), items.size()),
                           [&](RenderPass& pass) {
                               for (const auto& item : items) pass.draw(pipeline, cube, item);
                           });
                }};
    }

    static Frame shadow() {
        const scenes::ShadowScene scene = scenes::make_shadow();
        const Image image = make_target();
        const Texture2D map{{.width = to_uint(scene.map_size),
                             .height = to_uint(scene.map_size),
                             .format = Format::depth32float}};
        const typename Use::Shadowed bindings{std::bit_cast<Mat4>(scene.view_proj),
                                              std::bit_cast<Mat4>(scene.light_view_proj),
                                              std::bit_cast<Vec3>(scene.eye),
                                              {upload(scene.texture), trilinear_repeat()},
                                              map,
                                              ComparisonSampler{Compare::less_equal}};
        const Pipeline cast{Use::caster_vertex, PipelineDesc{.cull = Cull::back}};
        const Pipeline receive{
            Use::receiver_vertex,
            mipmapped<typename Use::Receiver, typename Use::Shadowed, Use::shadowed>(),
            {.cull = Cull::back}};
        return {image, [=, mesh = upload(scene.mesh), ground = upload(scene.ground)](Meter& meter) {
                    render(meter.watch({.depth = DepthAttachment{map}}), [&](RenderPass& pass) {
                        pass.draw(cast, mesh, bindings.light_view_proj);
                    });
                    render(meter.watch(cleared(image, Depth::on), 2), [&](RenderPass& pass) {
                        pass.draw(receive, mesh, bindings);
                        pass.draw(receive, ground, bindings);
                    });
                }};
    }

    static Frame post() {
        const scenes::PostScene scene = scenes::make_post();
        const Image image = make_target();
        const Texture2D source{{.width = to_uint(scene.width),
                                .height = to_uint(scene.height),
                                .format = Format::rgba16float},
                               scene.rgba16f};
        return single_draw(cleared(image, Depth::off),
                           Pipeline{Use::fullscreen_vertex, Use::post_fragment},
                           upload(scenes::make_fullscreen_triangle()), Material{source, Sampler{}});
    }
};

template <template <class> class S>
Cases list_scenes() {
    using Make = Frames<S>;
    return {
        {"gradient",
         [] { return Make::colored(scenes::make_gradient(), Topology::triangles, Depth::off); }},
        {"floor", Make::floor},
        {"sprites", Make::sprites},
        {"mesh", [] { return Make::knot(scenes::make_mesh()); }},
        {"dense", Make::dense},
        {"cubes", Make::cubes},
        {"raymarch", Make::raymarch},
        {"lines", [] { return Make::colored(scenes::make_lines(), Topology::lines, Depth::on); }},
        {"points",
         [] { return Make::colored(scenes::make_points(), Topology::points, Depth::on); }},
        {"draws", Make::draws},
        {"msaa", [] { return Make::knot(scenes::make_msaa()); }},
        {"shadow", Make::shadow},
        {"post", Make::post},
        {"small", [] { return Make::knot(scenes::make_small()); }},
    };
}

}  // namespace quadrille::bench
