// Inputs that are the same on every platform, which the standard distributions are not.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include <quadrille/math/wide.hpp>

namespace quadrille::conformance {

/// A step of SplitMix64: one-to-one, and every input bit reaches every output bit.
constexpr std::uint64_t scramble(std::uint64_t x) {
    x += 0x9e37'79b9'7f4a'7c15;
    x = (x ^ x >> 30U) * 0xbf58'476d'1ce4'e5b9;
    x = (x ^ x >> 27U) * 0x94d0'49bb'1331'11eb;
    return x ^ x >> 31U;
}

/// Each is also used negated.
// clang-format off
inline constexpr std::array awkward_sizes{
    0.0f, 0x1p-149f, 0x1.fffffcp-127f, 0x1p-126f, 0x1p-25f, 0x1p-14f, 0.5f, 0x1.fffffep-1f, 1.0f,
    1.5f, 2.5f, 3.14159274f, 88.7f, 128.0f, 65520.0f, 0x1p23f, 0x1p31f, 0x1p32f, 1e20f,
    std::numeric_limits<float>::max(), std::numeric_limits<float>::infinity(),
    std::numeric_limits<float>::quiet_NaN()};
// clang-format on
inline constexpr std::uint32_t awkward_count = 2 * awkward_sizes.size();

constexpr float awkward_float(std::uint32_t index) {
    const float size = awkward_sizes[index % awkward_count / 2];
    return index % 2 == 0 ? size : -size;
}

/// Compilers order a call's arguments differently, so draw several numbers only within braces.
class Random {
public:
    explicit Random(std::uint32_t seed) : count_{std::uint64_t{seed} << 32U} {}

    std::uint32_t bits() { return static_cast<std::uint32_t>(scramble(count_++)); }
    std::uint32_t below(std::uint32_t limit) { return bits() % limit; }
    float between(float low, float high) {
        return low + (high - low) * (static_cast<float>(bits() >> 8U) * 0x1p-24f);
    }
    float awkward() { return awkward_float(bits()); }

    /// Awkward once in `period` times, and otherwise `usual`.
    float seldom_awkward(std::uint32_t period, float usual) {
        return below(period) == 0 ? awkward() : usual;
    }

    std::vector<std::uint8_t> bytes(std::size_t count) {
        std::vector<std::uint8_t> result(count);
        for (std::uint8_t& byte : result) byte = static_cast<std::uint8_t>(bits());
        return result;
    }

private:
    std::uint64_t count_;
};

}  // namespace quadrille::conformance
