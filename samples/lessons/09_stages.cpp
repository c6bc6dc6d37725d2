// Lesson 9. Six vertices, 384,000 fragments: the same work costs far less in the earlier stage.
#include <iomanip>
#include <iostream>

#include <quadrille/quadrille.hpp>

#include "kit/palette.hpp"
#include "kit/pictures.hpp"
#include "kit/stopwatch.hpp"

using namespace quadrille;

/// Costly, and the same everywhere: what is left of white light after a low path through the air.
Wide<Vec3> sunlight(const Wide<float>& haze) {
    Wide<Vec3> light{1.0f};
    for (int step = 0; step < 32; ++step) {
        const Wide<float> density = haze * exp(to_float(step) / -8);
        light *= exp(density * Vec3{-0.002, -0.09, -0.24});
    }
    return light;
}

/// Cheap, and different at every pixel.
Wide<float> glow(const Wide<Vec2>& ndc) {
    const Wide<Vec2> from_sun = ndc * Vec2{2.5, 1.5} - Vec2{0.8, -1};
    return 1.2f / (1.0f + dot(from_sun, from_sun));
}

struct Varyings {
    Wide<Vec4> position;
    Wide<Vec2> ndc;
    Wide<Vec3> light;
};

enum class Per : std::uint8_t { vertex, fragment };

/// Computes each part in the stage that is asked for.
template <Per Sunlight, Per Glow>
Image paint(const char* name) {
    const auto vertex = [](const Wide<Vec2>& ndc, float haze) {
        Wide<Vec3> light{1.0f};
        if constexpr (Sunlight == Per::vertex) light *= sunlight(haze);
        if constexpr (Glow == Per::vertex) light *= glow(ndc);
        return Varyings{{ndc, 0, 1}, ndc, light};
    };
    const auto fragment = [](const Varyings& in, float haze) {
        Wide<Vec3> light = in.light;
        if constexpr (Sunlight == Per::fragment) light *= sunlight(haze);
        if constexpr (Glow == Per::fragment) light *= glow(in.ndc);
        return Wide<Vec4>{night + light, 1};
    };
    const Buffer<Vec2> corners{{-1, -1}, {1, -1}, {-1, 1}, {-1, 1}, {1, -1}, {1, 1}};
    const Image image{800, 480};
    const auto frame = [&] { draw(image, 6, vertex, fragment, corners, /*haze*/ 1.0f); };
    std::cout << name << std::setw(7) << milliseconds_per_call(frame) << " ms\n";
    return image;
}

int main() {
    std::cout << std::fixed << std::setprecision(2);
    const Image a = paint<Per::fragment, Per::fragment>("A: both per fragment  ");
    const Image b = paint<Per::vertex, Per::fragment>("B: sunlight per vertex");
    const Image c = paint<Per::vertex, Per::vertex>("C: both per vertex    ");
    std::cout << "B differs from A by up to " << largest_difference(a, b) << " of 255\n"
              << "C differs from A by up to " << largest_difference(a, c) << " of 255\n";
    side_by_side({a, b, c}, 0.25f).save("09_stages.png");
}
