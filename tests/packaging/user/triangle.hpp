#pragma once

#include <vector>

#include <quadrille/quadrille.hpp>

/// Red, green and blue corners on grey.
inline quadrille::Image draw_triangle(float top = 0.8F) {
    using namespace quadrille;
    struct Vertex {
        Vec2 position;
        Vec3 color;
    };
    struct Varyings {
        Vec4 position;
        Vec3 color;
    };
    const std::vector<Vertex> corners{
        {{-0.8, -0.8}, {1, 0, 0}}, {{0.8, -0.8}, {0, 1, 0}}, {{0, top}, {0, 0, 1}}};
    Image image{400, 300, Vec4{0.5, 0.5, 0.5, 1}};
    draw(
        image, 3,
        [](const Vertex& in) {
            return Varyings{{in.position, 0, 1}, in.color};
        },
        [](const Varyings& in) {
            return Vec4{in.color, 1};
        },
        corners);
    return image;
}

/// At this pixel's centre the corners weigh 0.2495, 0.2526 and 0.4979.
inline bool has_right_middle(const quadrille::Image& image) {
    return image.at(200, 150) == quadrille::Rgba8{64, 64, 127, 255};
}
