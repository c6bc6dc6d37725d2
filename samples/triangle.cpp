// Give draw() a target, attributes and a fragment shader, and it rasterizes.
#include <iostream>
#include <vector>

#include <quadrille/quadrille.hpp>

using namespace quadrille;

struct Vertex {
    Vec2 position;
    Vec3 color;
};

/// What the vertex shader returns, position first, is interpolated for the fragment shader.
struct Varyings {
    Vec4 position;
    Vec3 color;
};

int main() {
    const std::vector<Vertex> corners{
        {{-0.8f, -0.8f}, {1, 0, 0}},
        {{0.8f, -0.8f}, {0, 1, 0}},
        {{0.0f, 0.8f}, {0, 0, 1}},
    };
    const auto vertex = [](const Vertex& in) { return Varyings{{in.position, 0, 1}, in.color}; };
    const auto fragment = [](const Varyings& in) { return Vec4{in.color, 1}; };

    const Image image{400, 300, Vec4{0.5f, 0.5f, 0.5f, 1}};
    draw(image, 3, vertex, fragment, corners);
    image.save("triangle.png");
    std::cout << "Wrote triangle.png, whose middle pixel is " << image.at(200, 150) << '\n';
}
