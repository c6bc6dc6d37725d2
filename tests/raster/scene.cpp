#include "raster/scene.hpp"

#include <bit>
#include <type_traits>

namespace quadrille::test {
namespace {

struct DrawNumber {
    std::uint32_t value;
};

template <template <class> class S, bool Full>
struct Shaders {
    using Uint = S<std::uint32_t>;
    using Distance = std::conditional_t<Full, S<ClipDistance>, S<float>>;

    struct Input {
        S<Vec4> position, color;
        S<float> value;
        S<Vec2> distances;
    };
    struct Varyings {
        S<Vec4> position;
        Flat<S<Vec4>> color;
        Uint source;
        S<float> perspective;
        Tagged<S<float>, Full ? Tag::linear : Tag::flat> linear;
        Distance first, second;
    };
    struct Output {
        S<Vec4> color;
        S<UVec4> identity;
        S<Vec4> values;
    };

    static constexpr auto vertex = [](const Input& in, S<VertexIndex> index,
                                      S<InstanceIndex> instance) {
        const S<Vec4>& p = in.position;
        return Varyings{{p.x + to_float(instance.value) * instance_step * p.w, p.y, p.z, p.w},
                        in.color,
                        source_of(index.value, instance.value),
                        in.value,
                        Full ? in.value : S<float>{},
                        in.distances.x,
                        in.distances.y};
    };

    static constexpr auto fragment = [](const Varyings& in, const DrawNumber& draw,
                                        S<PrimitiveIndex> primitive, S<FrontFacing> front) {
        return Output{in.color.value,
                      {Uint{draw.value}, in.source, primitive.value, to_uint(front.value)},
                      {in.perspective, in.linear.value, in.position.z, in.position.w}};
    };

    static constexpr auto discarding = [](const Varyings& in, const DrawNumber& draw,
                                          S<PrimitiveIndex> primitive, S<FrontFacing> front,
                                          Discard discard) {
        discard(is_hole(to_uint(in.position.x), to_uint(in.position.y), draw.value));
        return fragment(in, draw, primitive, front);
    };
};

template <template <class> class S>
Pipeline<DrawNumber> pipeline_for(const SceneDraw& draw) {
    using Simple = Shaders<S, false>;
    using Full = Shaders<S, true>;
    PipelineDesc desc = draw.state;
    desc.targets = {{desc.blend, desc.write_mask}, {}, {}};
    desc.blend = {};
    desc.write_mask = {};
    if (draw.program == Program::simple) return {Simple::vertex, Simple::fragment, desc};
    if (draw.program == Program::full) return {Full::vertex, Full::fragment, desc};
    return {Full::vertex, Full::discarding, desc};
}

template <class T = float>
AnyTexture attachment(const Scene& scene, Format format) {
    const TextureDesc desc{.width = scene.width, .height = scene.height, .format = format};
    if (scene.samples == 1) return Texture<Dimension::d2, T>{desc};
    return Texture<Dimension::multisampled, T>{desc};
}

std::vector<Sample> read_samples(const PassDesc& pass, const AnyTexture& depth_stencil) {
    const auto colors = pass.colors[0].texture.read<decltype(Sample::color)>();
    const auto identities = pass.colors[1].texture.read<decltype(Sample::identity)>();
    const auto values = pass.colors[2].texture.read<decltype(Sample::values)>();
    const auto words = depth_stencil.read<std::uint32_t>();
    const bool packed = depth_stencil.format() == Format::depth24plus_stencil8;
    std::vector<Sample> samples(colors.size());
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = {
            colors[i], identities[i], values[i],
            packed ? static_cast<float>(words[i] & 0xff'ffffU) : std::bit_cast<float>(words[2 * i]),
            packed ? words[i] >> 24U : words[2 * i + 1]};
    }
    return samples;
}

}  // namespace

Frame draw_with_engine(const Scene& scene, Spelling spelling) {
    const AnyTexture depth_stencil = attachment(scene, scene.depth_format);
    const PassDesc desc{.colors = {{attachment(scene, Format::rgba8unorm)},
                                   {attachment<std::uint32_t>(scene, Format::rgba32uint)},
                                   {attachment(scene, Format::rgba32float)}},
                        .depth = DepthAttachment{depth_stencil, scene.clear_depth},
                        .shade_after_visibility = scene.shade_after_visibility};
    const std::vector<OcclusionQuery> queries(scene.draws.size());
    std::vector<Pipeline<DrawNumber>> pipelines;
    render(desc, [&](RenderPass& pass) {
        for (std::uint32_t i = 0; i < scene.draws.size(); ++i) {
            const SceneDraw& draw = scene.draws[i];
            DrawCall call{.attributes = Buffer(draw.vertices), .instances = draw.instances};
            if (!draw.indices.empty()) call.indices = Buffer(draw.indices);
            if (draw.counted) call.occlusion = queries[i];
            if (!draw.keeps_state) {
                pass.set_viewport(draw.viewport);
                pass.set_scissor(draw.scissor);
                pass.set_blend_constant(draw.blend_constant);
                pass.set_stencil_reference(draw.stencil_reference);
                pipelines.push_back(spelling == Spelling::wide ? pipeline_for<Wide>(draw)
                                                               : pipeline_for<Plain>(draw));
            }
            pass.draw(pipelines.back(), call, {i + 1});
        }
    });
    Frame frame{read_samples(desc, depth_stencil), std::vector<std::uint64_t>(queries.size())};
    for (std::size_t i = 0; i < queries.size(); ++i) frame.passed[i] = queries[i].result();
    return frame;
}

}  // namespace quadrille::test
