// Lesson 5. Indices let triangles share vertices. Animation is new data for the same pipeline.
#include <iostream>

#include <quadrille/quadrille.hpp>

#include "kit/player.hpp"

using namespace quadrille;

struct Vertex {
    Vec2 pixel;
    Vec3 color;
};

struct Varyings {
    Vec4 position;
    Vec3 color;
};

struct Uniforms {
    Vec2 screen_size;
};

Varyings vertex(const Vertex& in, const Uniforms& uniforms) {
    const Vec2 share = in.pixel / uniforms.screen_size;
    return {{2 * share.x - 1, 1 - 2 * share.y, 1, 1}, in.color};
}

Vec4 fragment(const Varyings& in) { return {in.color, 1}; }

std::vector<Vertex> square_at(float milliseconds) {
    const float shift = 120 * cos(milliseconds / 300);
    return {{{280 + shift, 200}, {1, 1, 1}},   // 0 --- 1
            {{360 + shift, 200}, {1, 0, 0}},   // |   / |
            {{280 + shift, 280}, {0, 0, 0}},   // | /   |
            {{360 + shift, 280}, {0, 0, 0}}};  // 2 --- 3
}

int main() {
    const Pipeline pipeline{vertex, fragment};
    auto vertices = Buffer<Vertex>::zeros(4);
    const Buffer<std::uint16_t> indices{0, 1, 2, 1, 2, 3};
    const Image image{640, 480};
    const Vec4 slate{0.4, 0.48, 0.6, 1};
    const StatisticsQuery query;

    const auto frame = [&](float milliseconds) {
        vertices.write(0, square_at(milliseconds));
        render({.colors = {{image, slate}}, .statistics = query}, [&](RenderPass& pass) {
            pass.draw(pipeline, {.attributes = vertices, .indices = indices}, {Vec2{640, 480}});
        });
        return image;
    };

    frame(0).save("05_square.png");
    const Statistics counts = query.result();
    std::cout << counts.vertices << " indices, " << counts.vertex_invocations
              << " vertices shaded, " << counts.fragment_invocations << " fragments\n";
    play("05_square", frame);
}
