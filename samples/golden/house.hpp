// The renderer under test: a house, in three draws.
#pragma once

#include <quadrille/quadrille.hpp>

namespace house {

using namespace quadrille;

struct Vertex {
    Vec3 position;
    Vec3 color;
};

struct Varyings {
    Vec4 position;
    Vec3 color;
};

inline void draw_part(RenderPass& pass, const char* name, Vec3 color,
                      std::initializer_list<Vec3> corners) {
    const Pipeline pipeline{
        [](const Vertex& in) {
            return Varyings{{in.position, 1}, in.color};
        },
        [](const Varyings& in) {
            return Vec4{in.color, 1};
        },
        {.label = name, .topology = Topology::triangle_strip, .cull = Cull::back}};
    std::vector<Vertex> vertices;
    for (const Vec3 corner : corners) vertices.push_back({corner, color * (0.9f + corner.y / 4)});
    pass.draw(pipeline, {.attributes = Buffer<Vertex>{vertices}});
}

inline void draw_house(const Image& image, const Texture2D& depth) {
    const Vec3 plaster{0.95f, 0.9f, 0.75f};
    const Vec3 tiles{0.75f, 0.25f, 0.15f};
    const Vec3 paint{0.1f, 0.4f, 0.25f};
    const Vec4 sky{0.55f, 0.75f, 0.95f, 1};

    render({.label = "house", .colors = {{image, sky}}, .depth = DepthAttachment{.texture = depth}},
           [&](RenderPass& pass) {
               draw_part(pass, "wall", plaster,
                         {{-0.5, -1, 0.5}, {0.5, -1, 0.5}, {-0.5, 0.1, 0.5}, {0.5, 0.1, 0.5}});
               draw_part(pass, "roof", tiles, {{-0.65, 0.1, 0.4}, {0.65, 0.1, 0.4}, {0, 0.8, 0.6}});
               draw_part(pass, "door", paint,
                         {{0, -1, 0.3}, {0.25, -1, 0.3}, {0, -0.3, 0.3}, {0.25, -0.3, 0.3}});
           });
}

}  // namespace house
