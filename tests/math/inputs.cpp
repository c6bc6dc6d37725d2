#include "inputs.hpp"

#include <bit>
#include <cmath>
#include <numbers>
#include <random>

namespace quadrille::math_test {
namespace {

/// Numbers the floats in ascending order.
double rank_of(float x) { return std::copysign(std::bit_cast<std::int32_t>(std::fabs(x)), x); }

float float_of_rank(double rank) {
    const auto size = std::bit_cast<float>(static_cast<std::int32_t>(std::fabs(rank)));
    return rank < 0 ? -size : size;
}

template <class T>
std::vector<T> combinations_then_noise(const std::vector<T>& awkward, unsigned position) {
    const std::size_t n = awkward.size();
    const std::size_t period = position == 0 ? 1 : position == 1 ? n : n * n;
    std::vector<T> values(n * n * n + 20'000);
    std::mt19937 random{position};
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = i < n * n * n ? awkward[i / period % n]
                                  : std::bit_cast<T>(static_cast<std::uint32_t>(random()));
    }
    return values;
}

}  // namespace

std::vector<float> awkward_floats() {
    std::vector<float> values;
    for (const float x : {0.0f, smallest, 0x1.fffffcp-127f, 0x1p-126f, 0.5f, 0x1.fffffep-1f, 1.0f,
                          1.5f, 2.5f, std::numbers::pi_v<float>, 128.0f, 0x1p23f, 0x1p31f, 0x1p32f,
                          1e20f, largest, infinity, not_a_number}) {
        values.insert(values.end(), {x, -x});
    }
    return values;
}

std::vector<float> sweep(float low, float high, std::size_t count) {
    std::vector<float> values;
    const std::size_t steps = count / 2;
    for (std::size_t i = 0; i <= steps; ++i) {
        const double t = static_cast<double>(i) / static_cast<double>(steps);
        values.push_back(static_cast<float>(std::lerp(double{low}, double{high}, t)));
        values.push_back(float_of_rank(std::lerp(rank_of(low), rank_of(high), t)));
    }
    return values;
}

std::vector<float> any_floats(unsigned position) {
    return combinations_then_noise(awkward_floats(), position);
}

std::vector<std::uint32_t> any_uints(unsigned position) {
    return combinations_then_noise<std::uint32_t>(
        {0,           1,           2,           3,           7,           8,           16,
         24,          31,          32,          33,          127,         128,         255,
         256,         0x00ff'ffff, 0x01ff'ffff, 0x1234'5678, 0x7fff'ffff, 0x8000'0000, 0x8000'0001,
         0xffff'ff7f, 0xffff'ff80, 0xffff'fff9, 0xffff'ffff},
        position);
}

std::vector<float> random_floats(float low, float high, std::size_t count, unsigned seed) {
    std::mt19937 random{seed};
    std::vector<float> values(count);
    for (float& value : values)
        value = std::lerp(low, high, static_cast<float>(random()) * 0x1p-32f);
    return values;
}

}  // namespace quadrille::math_test
