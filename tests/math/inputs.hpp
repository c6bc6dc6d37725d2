// Repeatable arguments for the maths tests.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <quadrille/math/vector.hpp>

namespace quadrille::math_test {

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float largest = std::numeric_limits<float>::max();
inline constexpr float smallest = std::numeric_limits<float>::denorm_min();

/// Zeros, subnormals, ties, the ends of ranges, infinities and NaNs, each with both signs.
std::vector<float> awkward_floats();

/// `count` floats from `low` to `high`: half evenly spaced, half spread over every exponent.
std::vector<float> sweep(float low, float high, std::size_t count);

/// Argument number `position` (0 to 2) of a function. The three lists together hold every triple of
/// awkward values, and then random bit patterns.
std::vector<float> any_floats(unsigned position = 0);
std::vector<std::uint32_t> any_uints(unsigned position = 0);

std::vector<float> random_floats(float low, float high, std::size_t count, unsigned seed);

/// A thousand vectors with components from −limit to limit.
template <std::size_t N>
std::vector<Vec<float, N>> random_vectors(float limit, unsigned seed) {
    std::vector<Vec<float, N>> vectors(1000);
    const std::vector<float> values = random_floats(-limit, limit, vectors.size() * N, seed);
    for (std::size_t i = 0; i < values.size(); ++i) vectors[i / N][i % N] = values[i];
    return vectors;
}

}  // namespace quadrille::math_test
