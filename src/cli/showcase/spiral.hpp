// Where to sample in order to average over a disc.
#pragma once

#include <array>
#include <cstdint>

#include <quadrille/math.hpp>

namespace quadrille::cli::showcase {

/// Points that cover the unit disc evenly, each turned by the golden angle like a sunflower's
/// seeds.
template <std::uint32_t Count>
std::array<Vec2, Count> spiral() {
    std::array<Vec2, Count> points;
    for (std::uint32_t i = 0; i < Count; ++i) {
        const float angle = 2.3999632f * to_float(i);
        points[i] = Vec2{cos(angle), sin(angle)} * sqrt((to_float(i) + 0.5f) / Count);
    }
    return points;
}

}  // namespace quadrille::cli::showcase
