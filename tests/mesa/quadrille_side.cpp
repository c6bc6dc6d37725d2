// A scene on Quadrille, through the recipes for another API's conventions.
#include <quadrille/shader/sampling.hpp>

#include "conventions.hpp"
#include "scene.hpp"

namespace quadrille::mesa {
namespace {

using Color = Wide<Vec4>;

struct Bindings {
    Api api;
    Shader shader;
    Textures textures;
    Sampler sampler{textures.sampler};
    ComparisonSampler comparison{textures.compare, textures.sampler};
};

template <class Value = Color>
struct Varyings {
    Wide<Vec4> position;
    Value value;
};
struct Clipped {
    Wide<Vec4> position;
    Color value;
    Wide<ClipDistance> distance;
};
template <class Extra>
struct ColorAnd {
    Color color;
    Extra extra;
};

template <class Value = Color>
Varyings<Value> vertex(const Varyings<>& in, const Bindings& bindings) {
    return {bindings.api == Api::opengl ? from_opengl(in.position) : from_vulkan(in.position),
            in.value};
}

Color fragment(const Varyings<>& in, const Bindings& b, Wide<FrontFacing> front) {
    const Color& v = in.value;
    const Textures& t = b.textures;
    switch (b.shader) {
        case Shader::position: return in.position * Vec4{1.0f / 128, 1.0f / 128, 1, 0.5f};
        case Shader::facing: return select(front.value, Vec4{0, 1, 0, 1}, Vec4{1, 0, 0, 1});
        case Shader::derivatives: return Color{dpdx_fine(v.xy()), dpdy_fine(v.xy())} * 4.0f + 0.5f;
        case Shader::texture: return sample(t.image, b.sampler, v.xy());
        case Shader::bias: return sample(t.image, b.sampler, v.xy(), Bias{1});
        case Shader::offset: return sample(t.image, b.sampler, v.xy(), Offset{-3, 2});
        case Shader::gather: return gather<2>(t.image, b.sampler, v.xy());
        case Shader::shadow:
            return {Wide<Vec3>{sample_compare(t.image, b.comparison, v.xy(), v.z)}, 1};
        case Shader::array:
            return sample(t.array, b.sampler, v.xy(), Layer{to_int(floor(v.z * 3.0f))});
        case Shader::volume: return sample(t.volume, b.sampler, v.xyz());
        case Shader::cube: return sample(t.cube, b.sampler, v.xyz());
        default: return v;
    }
}

template <class Value>
Pipeline<Bindings> interpolating(const PipelineDesc& state) {
    return {vertex<Value>, [](const Varyings<Value>& in) { return in.value.value; }, state};
}

Pipeline<Bindings> pipeline_for(Shader shader, const PipelineDesc& state) {
    switch (shader) {
        case Shader::linear: return interpolating<Linear<Color>>(state);
        case Shader::flat: return interpolating<Flat<Color>>(state);
        case Shader::centroid: return interpolating<Centroid<Color>>(state);
        case Shader::per_sample: return interpolating<PerSample<Color>>(state);
        case Shader::discard:
            return {vertex<>,
                    [](const Varyings<>& in, Discard discard) {
                        discard(in.value.x < 0.4f);
                        return in.value;
                    },
                    state};
        case Shader::frag_depth:
            return {vertex<>,
                    [](const Varyings<>& in) {
                        return ColorAnd<Wide<FragDepth>>{in.value, in.value.x};
                    },
                    state};
        case Shader::dual_source:
            return {vertex<>,
                    [](const Varyings<>& in) {
                        return ColorAnd<Wide<SecondSource>>{in.value, in.value.swizzle<"gbar">()};
                    },
                    state};
        case Shader::clip_distance:
            return {[](const Varyings<>& in, const Bindings& bindings) {
                        return Clipped{vertex(in, bindings).position, in.value, in.value.x - 0.4f};
                    },
                    [](const Clipped& in) { return in.value; }, state};
        default: return {vertex<>, fragment, state};
    }
}

}  // namespace

Pixels draw_with_quadrille(const Scene& scene, Api conventions) {
    const auto texture = [](Format format) {
        return Texture2D{{.width = scene_width, .height = scene_height, .format = format}};
    };
    const Texture2D color = texture(scene.color);
    const Texture2D depth = texture(scene.depth.value_or(Format::depth32float));
    PassDesc desc{.colors = {{color, clear_color}},
                  .samples = scene.samples,
                  .blend_constant = blend_constant,
                  .stencil_reference = stencil_reference};
    if (scene.depth) desc.depth = {.clear_stencil = clear_stencil};
    if (scene.depth && scene.samples == 1) desc.depth->texture = depth;

    render(desc, [&](RenderPass& pass) {
        for (Draw draw : scene.draws) {
            if (conventions == Api::opengl) {
                draw.state.front_face = front_face_from_opengl(draw.state.front_face);
                if (draw.shader == Shader::flat) rotate_triangles_from_opengl(draw.mesh);
            }
            pass.set_viewport(draw.viewport);
            pass.set_scissor(draw.scissor);
            pass.draw(pipeline_for(draw.shader, draw.state), {.attributes = Buffer(draw.mesh)},
                      {conventions, draw.shader, scene.textures});
        }
    });
    if (scene.output == Output::stencil) return depth.stencil();
    return scene.output == Output::depth ? depth : color;
}

}  // namespace quadrille::mesa
