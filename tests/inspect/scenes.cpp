#include "inspect/scenes.hpp"

#include <random>

namespace quadrille::scenes {
namespace {

struct Mapped {
    Wide<Vec4> position;
    Wide<Vec2> uv;
};

constexpr auto cover = [](const Wide<Vec2>& pixel) {
    return Mapped{{pixel.x / 8 - 1, 1 - pixel.y / 4, 0.5f, 1}, pixel / 16};
};
constexpr auto pass_on = [](const Corner& in) { return in; };

Buffer<Vec2> whole_target() { return {{0, 0}, {0, 16}, {32, 0}}; }

}  // namespace

Corner at(float x, float y, float z, Vec4 color) { return {{x / 8 - 1, 1 - y / 4, z, 1}, color}; }

Corners small_triangle(float z, Vec4 color) {
    return {at(0, 0, z, color), at(0, 4, z, color), at(4, 0, z, color)};
}

Corners large_triangle(float z, Vec4 color) {
    return {at(0, 0, z, color), at(0, 16, z, color), at(32, 0, z, color)};
}

void paint(RenderPass& pass, const Corners& corners, const PipelineDesc& desc) {
    const auto fragment = [](const Corner& in, Discard discard) {
        discard(in.color.w < 0);
        return in.color;
    };
    pass.draw(Pipeline{pass_on, fragment, desc}, {.attributes = Buffer(corners)});
}

void layers() {
    Texture2D bricks{{.label = "bricks", .width = 64, .height = 64, .levels = all_levels}};
    bricks.fill(red);
    bricks.generate_mips();
    const auto textured = [](const Mapped& in, const Texture2D& texture) {
        probe("twice <uv>", in.uv * 2);
        return sample(texture, Sampler{}, in.uv);
    };
    Corners glass = small_triangle(0.25f, {0, 1, 0, 0.5f});
    glass.insert(glass.end(), {at(8, 0), at(12, 0), at(8, 4),           //
                               at(8, 0, 2), at(8, 4, 2), at(12, 0, 2),  //
                               at(9, 1), at(9, 1.75f), at(9.75f, 1)});

    render({.label = "layers", .colors = {{Image{16, 8}, blue}}, .depth = DepthAttachment{}},
           [&](RenderPass& pass) {
               pass.draw(Pipeline{cover, textured, {.label = "floor"}},
                         {.attributes = whole_target()}, bricks);
               paint(pass, small_triangle(0.75f), {.label = "behind"});
               paint(pass, glass, {.label = "glass", .cull = Cull::back, .blend = alpha_blend});
               paint(pass, small_triangle(0, Vec4{-1}), {.label = "</script><b>\xff&amp;"});
           });
}

void flow() {
    const auto fragment = [](const Mapped& in) {
        Wide<Vec4> color = branch(
            in.position.x < 3, [] { return red; }, [] { return blue; });
        const Wide<float> turns = select(in.position.y < 6, 1.0f, 3.0f);
        const auto unfinished = [&](const Wide<float>& turn) { return turn < turns; };
        color.y =
            loop(Wide<float>{0}, unfinished, [](const Wide<float>& turn) { return turn + 1; }) / 4;
        return color;
    };
    draw(PassDesc{.label = "flow", .colors = {{Image{16, 8}}}}, 3, cover, fragment, whole_target());
}

void plain_if() {
    const auto fragment = [](const Corner& in) {
        Vec4 color = blue;
        if (in.position.x < 3) color = red;
        color.y = in.position.y < 6 ? 0.25f : 0.75f;
        return color;
    };
    draw(PassDesc{.label = "plain if", .colors = {{Image{16, 8}}}}, 3, pass_on, fragment,
         large_triangle());
}

void multisampled() {
    render({.label = "multisampled",
            .colors = {{Image{16, 8}, blue}},
            .depth = DepthAttachment{},
            .samples = 4,
            .stencil_reference = 7},
           [](RenderPass& pass) {
               paint(pass, {at(0, 0), at(0, 1), at(0.5f, 1), at(0.5f, 0)},
                     {.topology = Topology::quads,
                      .stencil = StencilState{{.pass = StencilOp::replace}}});
           });
}

void many_reads() {
    Texture2D texture{{.label = "taps", .width = 2, .height = 2, .levels = all_levels}};
    texture.fill(red);
    texture.generate_mips();
    const auto fragment = [&](const Mapped& in) {
        Wide<Vec4> sum{};
        for (int i = 0; i < 8; ++i)
            sum += sample(texture, Sampler{}, in.uv, Level{i < 6 ? 0.0f : 1.0f});
        probe("last", sum.x);
        return sum;
    };
    draw(Image{16, 8}, 3, cover, fragment, whole_target());
}

void noisy_passes() {
    std::mt19937 random{1};
    for (int i = 0; i < 20; ++i) {
        std::vector<std::uint32_t> noise(std::size_t{160} * 160);
        for (std::uint32_t& texel : noise) texel = static_cast<std::uint32_t>(random());
        Image image{160, 160};
        image.write(noise);
        render({.colors = {{image}}}, [](RenderPass& pass) { paint(pass, small_triangle()); });
    }
}

Corners tetrahedron() {
    const Corner a = at(0, 0), b = at(0, 8), c = at(8, 0), tip = at(2, 2, 0.25f);
    return {a, b, tip, b, c, tip, c, a, tip, a, c, b};
}

void inside_out() {
    render({.colors = {{Image{16, 8}}}}, [](RenderPass& pass) {
        paint(pass, tetrahedron(), {.front_face = FrontFace::cw, .cull = Cull::back});
    });
}

void unusual() {
    const Texture<Dimension::d2, std::uint32_t> mask{
        {.width = 16, .height = 8, .format = Format::stencil8}};
    render({.label = "stencil only", .depth = DepthAttachment{mask}}, [](RenderPass& pass) {
        const PipelineDesc desc{.stencil = StencilState{{.pass = StencilOp::invert}}};
        pass.draw(Pipeline{pass_on, desc}, {.attributes = Buffer(small_triangle())});
    });
    const Texture2D shadow{
        {.label = "shadow", .width = 16, .height = 8, .format = Format::depth32float}};
    render({.label = "depth only", .depth = DepthAttachment{shadow}}, [](RenderPass& pass) {
        pass.draw(Pipeline{pass_on, PipelineDesc{}}, {.attributes = Buffer(small_triangle())});
    });
    render({.label = "lines and points", .colors = {{Image{16, 8}, blue}}}, [](RenderPass& pass) {
        paint(pass, {at(0, 0.5f), at(4, 0.5f)}, {.topology = Topology::lines});
        paint(pass, {at(8.5f, 0.5f)}, {.topology = Topology::points});
    });

    struct Outputs {
        Vec4 color;
        FragDepth depth;
        std::uint32_t id;
    };
    const auto fragment = [](const Corner& in, SampleIndex sample) {
        return Outputs{in.color, 0.125f, 4'000'000'000U + sample.value};
    };
    const Texture<Dimension::multisampled, std::uint32_t> ids{
        {.label = "ids", .width = 16, .height = 8, .format = Format::r32uint}};
    const TextureMultisampled colors{{.width = 16, .height = 8}};
    draw(PassDesc{.label = "two targets", .colors = {{colors}, {ids}}, .depth = DepthAttachment{}},
         3, pass_on, fragment, small_triangle());
}

}  // namespace quadrille::scenes
