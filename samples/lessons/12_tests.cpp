// Lesson 12. After the fragment shader, fixed stages decide which samples change, and how.
#include <iostream>

#include <quadrille/quadrille.hpp>

#include "kit/palette.hpp"
#include "kit/pictures.hpp"

using namespace quadrille;

struct Stages {
    bool depth = false, stencil = false, blending = false;
    std::uint32_t samples = 1;
};

// The shaders are the same throughout. Only the state around them changes.
Vec4 vertex(Vec3 ndc) { return {ndc, 1}; }
Vec4 fragment(Vec4 /*position*/, const Vec4& color) { return color; }

Image picture(const char* name, Stages on) {
    // The first card leans through the second, and the glass is in front of both.
    const Buffer<Vec3> leaning{
        {-0.9, -0.5, 0.45}, {0.5, -0.5, 0.73}, {0.5, 0.9, 0.646}, {-0.9, 0.9, 0.366}};
    const Buffer<Vec3> upright{
        {-0.5, -0.9, 0.6}, {0.9, -0.9, 0.6}, {0.9, 0.5, 0.6}, {-0.5, 0.5, 0.6}};
    const Buffer<Vec3> glass{{-1, -0.4, 0.1}, {1, -0.2, 0.1}, {1, 0.1, 0.1}, {-1, -0.1, 0.1}};
    const Buffer<Vec3> diamond{{0.9, 0.2, 0}, {-0.2, 0.9, 0}, {-0.9, -0.2, 0}, {0.2, -0.9, 0}};

    // This writes the stencil reference, and nothing else, wherever it draws.
    const Pipeline mask{vertex,
                        fragment,
                        {.topology = Topology::quads,
                         .depth = {.write = false},
                         .stencil = StencilState{.front = {.pass = StencilOp::replace}},
                         .write_mask = write_nothing}};

    PipelineDesc state{.topology = Topology::quads,
                       .depth = {.compare = on.depth ? Compare::less : Compare::always}};
    if (on.stencil) state.stencil = StencilState{.front = {.compare = Compare::equal}};
    if (on.blending) state.blend = alpha_blend;
    const Pipeline paint{vertex, fragment, state};

    const Image image{40, 40};
    const PassDesc target{.colors = {{image, Vec4{night, 1}}},
                          .depth = DepthAttachment{},
                          .samples = on.samples,
                          .stencil_reference = 1};
    render(target, [&](RenderPass& pass) {
        pass.draw(mask, {.attributes = diamond}, Vec4{});
        pass.draw(paint, {.attributes = leaning}, Vec4{teal, 1});
        pass.draw(paint, {.attributes = upright}, Vec4{coral, 1});
        pass.draw(paint, {.attributes = glass}, Vec4{amber, on.blending ? 0.6f : 1.0f});
    });
    std::cout << name << image.at(15, 15) << ' ' << image.at(15, 23) << '\n';
    return image;
}

int main() {
    const std::vector<Texture2D> pictures{
        picture("No tests:   ", {}),
        picture("+ depth:    ", {.depth = true}),
        picture("+ stencil:  ", {.depth = true, .stencil = true}),
        picture("+ blending: ", {.depth = true, .stencil = true, .blending = true}),
        picture("+ MSAA:     ", {.depth = true, .stencil = true, .blending = true, .samples = 4}),
    };
    side_by_side(pictures, 4).save("12_tests.png");
}
