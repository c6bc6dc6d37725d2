// Lesson 4. One triangle, by draw() and then by what draw() is short for: a pipeline and a pass.
#include <iostream>

#include <quadrille/quadrille.hpp>

using namespace quadrille;

struct Vertex {
    Vec2 position;
    Vec3 color;
};

struct Varyings {
    Vec4 position;
    Vec3 color;
};

int main() {
    const auto vertex = [](const Vertex& in) { return Varyings{{in.position, 0, 1}, in.color}; };
    const auto fragment = [](const Varyings& in) { return Vec4{in.color, 1}; };
    const Buffer<Vertex> corners{
        {{-0.8, -0.8}, {1, 0, 0}},
        {{0.8, -0.8}, {0, 1, 0}},
        {{0, 0.8}, {0, 0, 1}},
    };
    const Vec4 grey{0.5, 0.5, 0.5, 1};

    const Image first{400, 300, grey};
    draw(first, 3, vertex, fragment, corners);

    // The pipeline says how to draw, the pass says where, and the draw call says what.
    const Pipeline pipeline{vertex, fragment, {.cull = Cull::back}};
    const Image second{400, 300};
    render({.colors = {{.texture = second, .clear = grey}}},
           [&](RenderPass& pass) { pass.draw(pipeline, {.attributes = corners}); });

    second.save("04_triangle.png");
    std::cout << "The middle pixel by draw(): " << first.at(200, 150) << '\n'
              << "The middle pixel by a pass: " << second.at(200, 150) << '\n';
}
