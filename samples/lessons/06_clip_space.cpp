// Lesson 6. A vertex shader returns four numbers. The fourth, w, is what perspective is made of.
#include <iomanip>
#include <iostream>

#include <quadrille/inspect.hpp>
#include <quadrille/quadrille.hpp>

#include "kit/palette.hpp"
#include "kit/pictures.hpp"

using namespace quadrille;

struct Varyings {
    Vec4 position;
    Vec2 on_floor;           // Interpolated evenly in space, which is the default.
    Linear<Vec2> on_screen;  // The same numbers, interpolated evenly on the screen.
};

Varyings vertex(Vec2 xz, const Mat4& camera) { return {camera * Vec4{xz.x, 0, xz.y, 1}, xz, xz}; }

Vec4 checks(Vec2 xz) {
    const Vec2 square = floor(2.0f * Vec2{xz.x + xz.y, xz.x - xz.y});
    return {mod(square.x + square.y, 2.0f) == 0 ? paper : coral, 1};
}

/// What the clipper did with each triangle.
void print_fates(const DrawRecord& record) {
    for (const PrimitiveRecord& triangle : record.primitives) {
        std::cout << "Triangle " << triangle.index << ", w =" << std::fixed << std::setprecision(2);
        for (const std::uint32_t row : triangle.vertices)
            std::cout << std::setw(6) << vertex_at(record, row).position().w;
        if (triangle.fate == Fate::clipped_away) {
            std::cout << ": clipped away\n";
        } else if (triangle.clipped_outline.empty()) {
            std::cout << ": whole\n";
        } else {
            std::cout << ": cut to " << triangle.clipped_outline.size() << " corners\n";
        }
    }
}

int main() {
    const float z_near = 2.3f, z_far = 10;
    const Mat4 camera =
        perspective(radians(45.0f), 4.0f / 3, z_near, z_far) * look_at({0, 1.8, 2.4}, {0, 0, 0});
    const Buffer<Vec2> corners{
        {-1.5, 0}, {1.5, 0},  {0, -1.5},  // The far half of a square floor.
        {1.5, 0},  {-1.5, 0}, {0, 1.5},   // Its near half.
        {1, 5},    {-1, 5},   {0, 6},     // A triangle behind the camera.
    };
    const auto paint = [&](const Image& image, auto fragment) {
        const PassDesc pass{.colors = {{image, Vec4{night, 1}}}, .samples = 4};
        draw(pass, 9, vertex, fragment, corners, camera);
    };

    const Image correct{320, 240}, warped{320, 240};
    const Inspection seen = inspect("06_clip_space.html", [&] {
        paint(correct, [](const Varyings& in) { return checks(in.on_floor); });
        paint(warped, [](const Varyings& in) { return checks(in.on_screen); });
    });
    print_fates(seen.passes[0].draws[0]);
    side_by_side({correct, warped}).save("06_clip_space.png");
}
