// A CPU's own prefetching cannot foresee texture reads, which cross many rows at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "sampling/block.hpp"

namespace quadrille::detail::sampling {

/// Asks for two opposite corners of each quad, `shift` texels further on.
[[gnu::noinline]] inline void prefetch_quads(const TextureData& data, const WideTaps& taps,
                                             std::int32_t shift) {
    const std::size_t bytes = info(data.format).packing.bytes;
    // As integers, since a guess may lie outside the texture.
    const std::uintptr_t top =
        reinterpret_cast<std::uintptr_t>(data.bytes) + static_cast<std::size_t>(shift) * bytes;
    const std::uintptr_t bottom = top + data.pitch * bytes;
    const std::uint32_t* index = taps.index[0].data();
    simd::launder(index);
    QUADRILLE_UNROLL
    for (std::size_t lane = 0; lane < Warp::size; lane += 4) {
        // NOLINTBEGIN(performance-no-int-to-ptr)
        __builtin_prefetch(reinterpret_cast<const void*>(top + index[lane] * bytes));
        __builtin_prefetch(reinterpret_cast<const void*>(bottom + index[lane + 3] * bytes));
        // NOLINTEND(performance-no-int-to-ptr)
    }
}

/// For a filter of a whole image: the next tile will read the same rows, further along.
[[gnu::always_inline]] inline void prefetch_next_tile(const TextureData& data,
                                                      const WideTaps& taps) {
    const std::size_t bytes = info(data.format).packing.bytes;
    const std::byte* ahead = data.bytes + (taps.index[0][0] + std::size_t{64}) * bytes;
    QUADRILLE_UNROLL
    for (std::size_t row = 0; row < 8; ++row)
        __builtin_prefetch(ahead + row * data.pitch * bytes, 0, 2);
}

/// From a texel to the one that is read 16 pixels to its right, where a warp will soon be.
inline std::int32_t shift_to_later_warp(const WideTaps& taps) {
    // A warp is a column of two blocks, or two such columns.
    constexpr std::size_t lane = Warp::size > 32 ? 32 : 4;
    constexpr std::uint32_t pixels_apart = Warp::size > 32 ? 4 : 2;
    return to_int((taps.index[0][lane] - taps.index[0][0]) * (16 / pixels_apart));
}

/// Only for textures too large to stay in cache, and only for the first of a warp's reads in a row:
/// the others are most likely its neighbours.
inline void prefetch(const TextureData& data, const Plan<WideWave>& plan) {
    constexpr std::size_t cached_bytes = std::size_t{1} << 20U;
    if (data.size <= cached_bytes || std::exchange(flow.last_texture, &data) == &data) return;
    const WideTaps& taps = plan.taps[0][0];
    if (flow.writable != every_lane<Warp>) {
        // Helper lanes mean small triangles. The next warp could be anywhere, but this one's misses
        // can at least overlap.
        for (std::size_t level = 0; level < plan.levels; ++level)
            prefetch_quads(data, plan.taps[level][0], 0);
    } else if (plan.levels == 1) {
        if (taps.index[0][15] - taps.index[0][0] == 3 * (data.pitch + 1))
            return prefetch_next_tile(data, taps);
        prefetch_quads(data, taps, shift_to_later_warp(taps));
    }
}

}  // namespace quadrille::detail::sampling
