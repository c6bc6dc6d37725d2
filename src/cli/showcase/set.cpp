#include "cli/showcase/set.hpp"

#include <quadrille/math.hpp>

namespace quadrille::cli::showcase {
namespace {

/// A number from 0 to 1 that looks random, but depends on `seed` alone.
float noise(std::uint32_t seed) {
    for (int round = 0; round < 3; ++round) seed = (seed ^ (seed >> 15U)) * 0x9e3779b1U + 1;
    return to_float(seed >> 8U) / 0x1p24f;
}

/// Rings that spread from the origin, bent into four lobes. From 0 in a trough to 1 on a crest.
float ripple(Vec2 at) {
    const float radius = length(at);
    const float lobes = 0.35f * sin(4 * atan2(at.y, at.x) + 0.2f * radius) * saturate(radius / 9);
    return 0.5f - 0.5f * cos(0.52f * radius + lobes);
}

float floor_height(Vec2 at) { return ripple(at) * (1.7f + 0.03f * length(at)); }

Vec3 glaze(float height) {
    constexpr std::array<Vec3, 6> colors{{{0.006f, 0.025f, 0.09f},
                                          {0.008f, 0.11f, 0.22f},
                                          {0.03f, 0.36f, 0.40f},
                                          {0.70f, 0.66f, 0.52f},
                                          {0.88f, 0.30f, 0.08f},
                                          {0.72f, 0.07f, 0.04f}}};
    const float place = clamp(height, 0.0f, 0.999f) * (colors.size() - 1);
    return mix(colors[to_uint(place)], colors[to_uint(place) + 1], fract(place));
}

}  // namespace

std::vector<Prop> place_columns() {
    std::vector<Prop> columns;
    for (std::uint32_t i = 0; i < floor_size * floor_size; ++i) {
        const UVec2 cell{i % floor_size, i / floor_size};
        const Vec2 at = to_float(cell) - (floor_size - 1) / 2.0f;
        // The four columns of a quad rise and fall mostly together.
        const float quad = noise(cell.x / 2 + cell.y / 2 * floor_size) - 0.5f;
        const float own = noise(~i) - 0.5f;
        const float height = floor_height(at) + 0.4f * quad + 0.1f * own;
        columns.push_back({translation({at.x, height, at.y}),
                           glaze(0.04f + 0.82f * ripple(at) + 0.2f * quad + 0.12f * own), 0});
    }
    return columns;
}

std::array<Prop, 4> place_pearls() {
    const auto pearl = [](Vec3 centre, float radius) {
        return Prop{translation(centre) * scaling(Vec3{radius}), Vec3{0.9f, 0.9f, 0.92f}, 1};
    };
    return {pearl({-6.2f, 4.2f, 8.2f}, 1.45f), pearl({9.8f, 3.9f, -1.2f}, 1.6f),
            pearl({-13, 5, 0}, 1.1f), pearl({5.6f, 6.4f, -12.5f}, 1.1f)};
}

Prop place_knot() {
    return {translation({0, 7.2f, 0}) * rotation({0, 1, 0}, 0.32f) * rotation({1, 0, 0}, -0.35f) *
                rotation({0, 0, 1}, 0.55f) * scaling(Vec3{5.4f}),
            {1, 0.52f, 0.13f},
            1};
}

}  // namespace quadrille::cli::showcase
