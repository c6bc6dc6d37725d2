// Lesson 1. A shader is a function that draw() calls `count` times.
#include <iostream>

#include <quadrille/quadrille.hpp>

#include "kit/palette.hpp"

using namespace quadrille;

int main() {
    const auto shader = [](std::uint32_t index) { return index * 2; };
    for (const std::uint32_t result : draw(6, shader)) std::cout << result << ' ';
    std::cout << '\n';

    // A picture is no different: one call for each pixel, and each result is a colour.
    constexpr std::uint32_t width = 640, height = 160;
    const auto ripples = [](std::uint32_t index) {
        const Vec2 pixel{to_float(index % width), to_float(index / width)};
        const float radius = distance(pixel, Vec2{320, 80});
        const Vec3 tint = mix(amber, teal, saturate(radius / 300));
        return pack4x8unorm(Vec4{fract(radius / 32) < 0.5f ? tint : night, 1});
    };
    Image image{width, height};
    image.write(draw(width * height, ripples));
    image.save("01_function.png");
}
