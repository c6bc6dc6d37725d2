#include "descriptors.hpp"

namespace quadrille::robustness {
namespace {

using conformance::Program;
using conformance::Reads;
using conformance::reads_of;

/// How seldom a field is given a value that is likely to be refused.
constexpr std::uint32_t seldom = 256;

void fill_with_noise(AnyTexture texture) {
    texture.write(conformance::Random{texture.width()}.bytes(texture.read().size()));
}

TextureDesc choose_size(Choices& choose) {
    TextureDesc size{.width = 1 + choose.below(140), .height = 1 + choose.below(140)};
    if (choose.one_in(8)) size.width = 1 + choose.below(2);
    if (choose.one_in(8)) size.height = 1 + choose.below(2);
    if (choose.one_in(16)) {
        size.width = choose.one_in(8) ? choose.wild() : max_texture_size - choose.below(2);
        size.height = 1 + choose.below(3);
        if (choose.one_in(2)) std::swap(size.width, size.height);
    }
    return size;
}

Format choose_from(Choices& choose, const std::vector<Format>& formats) {
    if (choose.one_in(seldom)) return choose.up_to(Format::depth32float_stencil8);
    return formats[choose.byte() % formats.size()];
}

Vec4 choose_color(Choices& choose, std::uint32_t period) {
    Vec4 color;
    for (std::size_t c = 0; c < 4; ++c) color[c] = choose.number(-0.2f, 1.2f, period);
    return color;
}

StencilFace choose_stencil_face(Choices& choose) {
    constexpr StencilOp last = StencilOp::decrement_wrap;
    return {choose.up_to(Compare::always), choose.up_to(last), choose.up_to(last),
            choose.up_to(last)};
}

BlendComponent choose_blend(Choices& choose, Program program) {
    const BlendOp op = choose.up_to(BlendOp::max);
    if (op >= BlendOp::min && !choose.one_in(seldom))
        return {BlendFactor::one, BlendFactor::one, op};
    const BlendFactor last = program == Program::dual_source || choose.one_in(16)
                                 ? BlendFactor::src_alpha_saturated
                                 : BlendFactor::one_minus_constant;
    return {choose.up_to(last), choose.up_to(last), op};
}

Program choose_program(Choices& choose, const PassDesc& pass) {
    if (choose.one_in(seldom)) return choose.up_to(Program::textured);
    if (pass.colors.size() > 1) return Program::three_targets;
    const Reads reads = reads_of(pass.colors[0].texture.format());
    if (reads != Reads::floats) return reads == Reads::uints ? Program::uints : Program::ints;
    if (choose.one_in(5)) return Program::textured;
    const Program program = choose.up_to(Program::dual_source);
    return program == Program::depth_and_mask && !pass.depth ? Program::color : program;
}

PipelineDesc choose_state(Choices& choose, const PassDesc& pass, Program program) {
    // Now and then a feature is used where it is not allowed.
    const auto uses = [&](bool allowed, std::uint32_t period) {
        return choose.one_in(allowed ? period : seldom);
    };
    PipelineDesc state{.topology = choose.up_to(Topology::quads),
                       .front_face = choose.up_to(FrontFace::cw),
                       .cull = choose.one_in(3) ? choose.up_to(Cull::back) : Cull::none};
    const bool faces = state.topology >= Topology::triangles;
    state.wireframe = uses(faces, 6);
    state.unclipped_depth = choose.one_in(3);
    state.depth = {choose.one_in(2) ? choose.up_to(Compare::always) : Compare::less,
                   !choose.one_in(4)};
    if (uses(faces && !state.wireframe, 3)) {
        state.depth.bias = static_cast<std::int32_t>(choose.integer(256, 2));
        state.depth.bias_slope_scale = choose.number(-4, 4, 4);
        state.depth.bias_clamp = choose.number(-1, 1, 4);
    }
    const bool has_stencil =
        pass.depth &&
        (!pass.depth->texture || name_of(pass.depth->texture->format()).ends_with("stencil8"));
    if (uses(has_stencil, 2)) {
        state.stencil = {choose_stencil_face(choose), choose_stencil_face(choose), choose.byte(),
                         choose.byte()};
    }
    const bool floats = program < Program::uints || program == Program::textured;
    if (uses(floats, 2))
        state.blend = {choose_blend(choose, program), choose_blend(choose, program)};
    if (choose.one_in(4))
        state.write_mask = {choose.one_in(2), choose.one_in(2), choose.one_in(2), choose.one_in(2)};
    if (program == Program::depth_only) state.write_mask = write_nothing;
    if (choose.one_in(6)) state.sample_mask = choose.integer(16, 4);
    state.alpha_to_coverage = uses(pass.samples == 4U && program == Program::color, 3);
    return state;
}

template <class Index>
Indices choose_indices(Choices& choose, std::uint32_t vertices) {
    std::vector<Index> indices(choose.below(40));
    for (Index& index : indices) {
        index = choose.one_in(16) ? std::numeric_limits<Index>::max()
                                  : static_cast<Index>(choose.integer(vertices + 1, 12));
    }
    if (!choose.one_in(8)) return Buffer(indices);
    const std::uint32_t first = choose.integer(3, 16);
    return {Buffer(indices), first, 1 + choose.integer(3, 16)};
}

/// Mostly one that reads as floats.
VertexFormat choose_format(Choices& choose) {
    using enum VertexFormat;
    constexpr std::array usual{unorm8, snorm8x4, snorm16x2, float16x4, float32x3, unorm10_10_10_2};
    return choose.one_in(8) ? choose.up_to(bool8x4) : usual[choose.below(usual.size())];
}

DrawCall choose_call(Choices& choose) {
    conformance::Mesh mesh(choose.one_in(16) ? 0 : 3 + choose.below(22));
    const std::uint32_t period = choose.one_in(2) ? 6 : 64;
    for (conformance::Vertex& vertex : mesh) {
        vertex = {{choose.number(-1.5f, 1.5f, period), choose.number(-1.5f, 1.5f, period),
                   choose.number(-0.1f, 1, period), choose.number(1.8f, -0.2f, period)},
                  choose_color(choose, period)};
    }
    const Buffer vertices(mesh);
    const auto size = static_cast<std::uint32_t>(mesh.size());
    DrawCall call{.attributes = vertices};
    if (choose.one_in(8)) {
        // Any bytes of the vertices, in any format, as the colour.
        call.attributes = {
            Attribute{.source = vertices, .stride = sizeof(conformance::Vertex)},
            Attribute{vertices, choose_format(choose), choose.integer(16, 16),
                      choose.integer(33, 16), choose.up_to(Step::face),
                      choose.one_in(4) ? choose_indices<std::uint32_t>(choose, size) : Indices{}}};
    }
    if (choose.one_in(3)) {
        call.indices = choose.one_in(2) ? choose_indices<std::uint16_t>(choose, size)
                                        : choose_indices<std::uint32_t>(choose, size);
        if (choose.one_in(4)) call.base_vertex = static_cast<std::int32_t>(choose.integer(4, 2));
    }
    if (choose.one_in(8)) call.count = choose.integer(8, 16);
    if (choose.one_in(8)) call.first = choose.integer(3, 16);
    call.instances = choose.one_in(4) ? choose.below(4) : 1;
    if (choose.one_in(8)) call.first_instance = choose.integer(8, 4);
    if (choose.one_in(12)) {
        const DrawArguments arguments{choose.byte(), choose.below(3), choose.integer(4, 4),
                                      static_cast<std::int32_t>(choose.integer(4, 4)),
                                      choose.integer(4, 4)};
        call = {.attributes = call.attributes,
                .indices = call.indices,
                .indirect = Indirect{Buffer<DrawArguments>{arguments}, choose.integer(1, 16)}};
    }
    return call;
}

}  // namespace

PassDesc choose_pass(Choices& choose) {
    TextureDesc size = choose_size(choose);
    PassDesc pass{.samples = choose.one_in(seldom) ? choose.below(9) : choose.one_in(3) ? 4 : 1};
    const auto attachment = [&](Format format, bool multisampled) {
        size.format = format;
        const AnyTexture texture =
            conformance::make_texture(size, multisampled != choose.one_in(seldom));
        fill_with_noise(texture);
        return texture;
    };
    std::vector formats{choose.one_in(2) ? choose_from(choose, conformance::color_formats())
                                         : Format::rgba8unorm};
    if (choose.one_in(12)) formats = {Format::rgba16float, Format::rg16uint, Format::r32sint};
    for (const Format format : formats) {
        const bool resolves = reads_of(format) == Reads::floats;
        const bool multisampled = pass.samples == 4U && (!resolves || choose.one_in(2));
        ColorAttachment& color =
            pass.colors.emplace_back(ColorAttachment{attachment(format, multisampled)});
        if (choose.one_in(3)) color.clear = choose_color(choose, 4);
        if (multisampled && resolves && choose.one_in(2)) color.resolve = attachment(format, false);
        if (choose.one_in(16)) color.store = StoreOp::discard;
    }
    if (choose.one_in(2)) {
        pass.depth = {.clear = choose.number(1, 0.3f, 32), .clear_stencil = choose.byte()};
        if (choose.one_in(2)) {
            pass.depth->texture =
                attachment(choose_from(choose, conformance::depth_formats()), pass.samples == 4U);
            if (choose.one_in(3)) pass.depth = {pass.depth->texture, {}, {}};
        }
    }
    pass.blend_constant = choose_color(choose, 4);
    return pass;
}

conformance::Uniforms choose_uniforms(Choices& choose) {
    using conformance::Show;
    constexpr std::array shows{Show::texture,       Show::cube,     Show::flat,
                               Show::interpolation, Show::builtins, Show::position,
                               Show::derivatives};
    conformance::Uniforms uniforms{shows[choose.below(shows.size())]};
    TextureDesc desc{.width = 1 + choose.below(20),
                     .height = 1 + choose.below(20),
                     .format = choose.up_to(Format::depth32float_stencil8),
                     .levels = choose.one_in(16) ? choose.integer(3, 4) : all_levels};
    if (reads_of(desc.format) != Reads::floats) desc.format = Format::rgba8unorm;
    uniforms.texture = Texture2D{desc};
    desc.height = desc.width;
    uniforms.cube = TextureCube{desc};
    for (std::uint32_t i = 0; i < uniforms.texture.levels(); ++i)
        fill_with_noise(uniforms.texture.level(i));
    fill_with_noise(uniforms.cube);

    SamplerDesc sampler{.wrap_u = choose.up_to(Wrap::mirror),
                        .wrap_v = choose.up_to(Wrap::mirror),
                        .min_lod = choose.number(0, 1, 32),
                        .max_lod = choose.number(8, 1, 32)};
    if (choose.one_in(4)) {
        sampler.max_anisotropy = 1 + choose.integer(20, 8);
    } else {
        for (Filter* filter : {&sampler.min_filter, &sampler.mag_filter, &sampler.mip_filter})
            *filter = choose.up_to(Filter::linear);
    }
    uniforms.sampler = Sampler{sampler};
    return uniforms;
}

conformance::Draw choose_draw(Choices& choose, const PassDesc& pass) {
    const Program program = choose_program(choose, pass);
    conformance::Draw draw{choose_call(choose), choose_state(choose, pass, program), program};
    const std::uint32_t width = pass.colors[0].texture.width();
    const std::uint32_t height = pass.colors[0].texture.height();
    if (choose.one_in(3)) {
        const float reach = choose.one_in(8) ? max_texture_size : to_float(std::max(width, height));
        draw.viewport = {choose.number(0, -reach / 3, 64), choose.number(0, -reach / 3, 64),
                         choose.number(reach, 0, 64),      choose.number(reach, 0, 64),
                         choose.number(0, 0.5f, 64),       choose.number(1, 0.5f, 64)};
    }
    if (choose.one_in(2)) {
        Scissor& s = draw.scissor.emplace();
        s.x = choose.integer(width / 2 + 1, seldom);
        s.y = choose.integer(height / 2 + 1, seldom);
        s.width = width - s.x - choose.integer(width / 3 + 1, seldom);
        s.height = height - s.y - choose.integer(height / 3 + 1, seldom);
    }
    draw.stencil_reference = choose.byte();
    return draw;
}

}  // namespace quadrille::robustness
