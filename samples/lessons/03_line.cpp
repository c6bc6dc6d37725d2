// Lesson 3. The rasterizer finds the pixels between vertices, and calls a second shader for each.
#include <iostream>

#include <quadrille/quadrille.hpp>

#include "kit/palette.hpp"
#include "kit/pictures.hpp"

using namespace quadrille;

struct Vertex {
    Vec2 pixel;
    float along;
};

struct Varyings {
    Vec4 position;
    float along;
};

/// The rasterizer expects −1 to 1 across the target, with y pointing up.
Varyings vertex(const Vertex& in) {
    const Vec2 share = in.pixel / Vec2{30, 5};
    return {{2 * share.x - 1, 1 - 2 * share.y, 0, 1}, in.along};
}

void draw_line(const AnyTexture& target, auto fragment) {
    const Buffer<Vertex> ends{{{2.5, 0.5}, 0}, {{27.5, 4.5}, 1}};
    draw(target, 2, vertex, fragment, ends, PipelineDesc{.topology = Topology::lines});
}

/// A target is only an array. This one holds characters.
void print_line(auto fragment) {
    const Texture<Dimension::d2, std::uint32_t> text{
        {.width = 30, .height = 5, .format = Format::r8uint}, std::string(150, '.')};
    draw_line(text, fragment);
    for (std::uint32_t y = 0; y < 5; ++y) {
        for (const char letter : text.read<char>({.y = y, .height = 1})) std::cout << letter;
        std::cout << '\n';
    }
}

int main() {
    print_line([](const Varyings&) { return std::uint32_t{'#'}; });
    std::cout << '\n';
    print_line([](const Varyings& in) { return '0' + to_uint(round(9 * in.along)); });

    const Image image{30, 5, Vec4{night, 1}};
    draw_line(image, [](const Varyings& in) { return Vec4{mix(teal, amber, in.along), 1}; });
    side_by_side({image}, 20).save("03_line.png");
}
