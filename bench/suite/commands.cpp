// Features of the interface: many draws, and the different ways to ask for the same work.
#include <vector>

#include "kit.hpp"

namespace quadrille::bench {
namespace {

enum class Varying { uniforms, pipelines, meshes };

/// The `draws` scene's cubes, taken over again if `count` needs more.
std::vector<Use::Item> items(std::size_t count) {
    std::vector<Use::Item> result = upload<Use::Item>(scenes::make_draws().items).read();
    for (std::size_t i = 0; result.size() < count; ++i) result.push_back(result[i]);
    result.resize(count);
    return result;
}

/// Draws that take turns between two pipelines and two meshes, which may be the same ones.
template <class Bindings>
Frame alternating(const std::array<Pipeline<Bindings>, 2>& pipelines,
                  const std::array<DrawCall, 2>& meshes, const std::vector<Bindings>& bindings) {
    const Image image = make_target();
    return {image, [=, desc = cleared(image, Depth::on)](Meter& meter) {
                render(meter.watch(desc, bindings.size()), [&](RenderPass& pass) {
                    for (std::size_t i = 0; i < bindings.size(); ++i)
                        pass.draw(pipelines[i % 2], meshes[i % 2], bindings[i]);
                });
            }};
}

Pipeline<Use::Item> item_pipeline(Compare compare = Compare::less) {
    return {Use::item_vertex, Use::item_fragment, {.cull = Cull::back, .depth = {compare}}};
}

Frame many_draws(Varying varying, std::size_t count = 10'000) {
    const Pipeline pipeline = item_pipeline();
    const DrawCall cube = upload(scenes::make_cube());
    return alternating<Use::Item>(
        {pipeline, varying == Varying::pipelines ? item_pipeline(Compare::less_equal) : pipeline},
        {cube, varying == Varying::meshes ? upload(scenes::make_cube()) : cube}, items(count));
}

/// The shaders never sample the textures, so all that differs is the cost of binding them.
Frame many_draws_with_textures() {
    struct Bound {
        Use::Item item;
        Material material;
    };
    const auto vertex = [](const Use::Oriented& in, const Bound& bound) {
        return Use::item_vertex(in, bound.item);
    };
    const Pipeline pipeline{vertex, Use::item_fragment, {.cull = Cull::back}};
    const DrawCall cube = upload(scenes::make_cube());
    const std::array textures{tiles(64, 64), tiles(64, 64)};
    std::vector<Bound> bindings;
    for (const Use::Item& item : items(10'000))
        bindings.push_back({item, {textures[bindings.size() % 2], Sampler{}}});
    return alternating<Bound>({pipeline, pipeline}, {cube, cube}, bindings);
}

enum class Interface { pass, draw, recorded_list, replayed_list };

Frame through(Interface interface, const PassDesc& desc, const DrawCall& call, const Mat4& camera) {
    const Pipeline pipeline = lit();
    const auto record = [=](RenderPass& pass) { pass.draw(pipeline, call, camera); };
    CommandList kept;
    kept.render(desc, record);
    return {desc.colors.front().texture, [=](Meter& meter) {
                if (interface == Interface::pass) {
                    render(meter.watch(desc), record);
                } else if (interface == Interface::draw) {
                    draw(meter.watch(desc), call, Use::dense_vertex, Use::dense_fragment, camera,
                         PipelineDesc{.cull = Cull::back});
                } else if (interface == Interface::replayed_list && !meter.is_on()) {
                    submit(kept);
                } else {
                    CommandList list;
                    list.render(meter.watch(desc), record);
                    submit(list);
                }
            }};
}

Frame knot_through(Interface interface) {
    return through(interface, cleared(make_target(), Depth::on), upload(scenes::make_knot(640, 80)),
                   knot_camera());
}

/// Three vertices, drawn over a 64×64 image.
Frame triangle_through(Interface interface) {
    const Buffer<MeshVertex> corners{{{-0.8f, -0.8f, 0}, {1, 0, 0}, {}},
                                     {{0.8f, -0.8f, 0}, {0, 1, 0}, {}},
                                     {{0, 0.8f, 0}, {0, 0, 1}, {}}};
    return through(interface, {.colors = {{Image{64, 64}}}}, {.attributes = corners},
                   Mat4::identity());
}

void add_interfaces(Cases& cases, const std::string& group, Frame (*frame)(Interface)) {
    cases.push_back({group + "pass", [=] { return frame(Interface::pass); }});
    cases.push_back({group + "draw", [=] { return frame(Interface::draw); }});
    cases.push_back({group + "recorded_list", [=] { return frame(Interface::recorded_list); }});
    cases.push_back({group + "replayed_list", [=] { return frame(Interface::replayed_list); }});
}

}  // namespace

Cases command_features() {
    Cases cases{
        {"draws/uniforms", [] { return many_draws(Varying::uniforms); }},
        {"draws/two_pipelines", [] { return many_draws(Varying::pipelines); }},
        {"draws/two_meshes", [] { return many_draws(Varying::meshes); }},
        {"draws/two_textures", many_draws_with_textures},

        {"more_draws/1x", [] { return many_draws(Varying::uniforms); }},
        {"more_draws/10x", [] { return many_draws(Varying::uniforms, 100'000); }},
    };
    add_interfaces(cases, "interface/", knot_through);
    add_interfaces(cases, "one_triangle/", triangle_through);
    return cases;
}

}  // namespace quadrille::bench
