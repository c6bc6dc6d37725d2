// The engine works on groups of 16 lanes: 16 vertices, 16 primitives, or four quads of pixels.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <quadrille/math/common.hpp>

namespace quadrille::detail {

struct Group {
    static constexpr std::size_t size = 16;
};

using Floats = Lanes<float, Group>;
using Ints = Lanes<std::int32_t, Group>;
using Uints = Lanes<std::uint32_t, Group>;
using Mask = Lanes<bool, Group>;

inline Floats load_floats(const void* from) { return load_lanes<float, Group>(from); }
inline Ints load_ints(const void* from) { return load_lanes<std::int32_t, Group>(from); }
inline Uints load_uints(const void* from) { return load_lanes<std::uint32_t, Group>(from); }

/// 0, 1, 2 … 15.
inline Uints lane_numbers() {
    return generate_lanes<std::uint32_t, Group>(
        [](std::size_t lane) { return static_cast<std::uint32_t>(lane); });
}

/// Where a lane's pixel lies. A quad is 2×2 pixels, a group is 2×2 quads, and 16 groups make a row.
template <class U>
constexpr Vec<U, 2> pixel_at(const U& lane) {
    return {(lane >> 2 & 0x3cU) | (lane >> 1 & 2U) | (lane & 1U),
            (lane >> 6 & 0x3cU) | (lane >> 2 & 2U) | (lane >> 1 & 1U)};
}

/// The bits of the first `count` lanes of a group, or of all if there are more.
constexpr LaneBits first_lanes(std::size_t count) {
    return (LaneBits{1} << std::min(count, Group::size)) - 1;
}

constexpr std::size_t count_of(LaneBits lanes) {
    return static_cast<std::size_t>(std::popcount(lanes));
}
constexpr std::size_t lowest_of(LaneBits lanes) {
    return static_cast<std::size_t>(std::countr_zero(lanes));
}

template <std::integral T>
constexpr T round_up(T value, std::type_identity_t<T> multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

}  // namespace quadrille::detail
