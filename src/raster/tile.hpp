// A tile's pixels, which stay in cache while everything that touches them is drawn. They lie in 4×4
// blocks, each one group of lanes, each of four quads:
//
//      0  1    4  5
//      2  3    6  7
//
//      8  9   12 13
//     10 11   14 15
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "geometry/chunk.hpp"
#include "simd/group.hpp"

namespace quadrille::detail {

inline constexpr std::uint32_t blocks_across = tile_size / 4;
inline constexpr std::uint32_t tile_blocks = blocks_across * blocks_across;
inline constexpr std::uint32_t tile_pixels = tile_size * tile_size;

/// One word for each pixel, and a cache line to keep planes out of each other's cache sets.
struct alignas(64) Plane : std::array<std::uint32_t, tile_pixels + Group::size> {};

/// Bit `16·sample + lane` says whether that sample of a group is covered.
using Coverage = std::uint64_t;

constexpr LaneBits lanes_of(Coverage coverage, std::size_t sample) {
    return coverage >> (16 * sample) & 0xffffU;
}
constexpr LaneBits covered_lanes(Coverage coverage) {
    return (coverage | coverage >> 16U | coverage >> 32U | coverage >> 48U) & 0xffffU;
}

/// Each lane's x in each column of blocks, and its y, times `Scale`, in each row.
template <class T, std::uint32_t Scale>
alignas(64) inline constexpr auto block_pixels = [] {
    std::array<std::array<T, blocks_across * Group::size>, 2> table{};
    for (std::uint32_t i = 0; i < blocks_across * Group::size; ++i) {
        const UVec2 pixel = pixel_at(i % 16) + i / 16 * 4;
        table[0][i] = static_cast<T>(pixel.x);
        table[1][i] = static_cast<T>(pixel.y * Scale);
    }
    return table;
}();

template <class T = std::int32_t, std::uint32_t Scale = 1>
Vec<Lanes<T, Group>, 2> pixels_of_block(std::uint32_t block) {
    return {load_lanes<T, Group>(&block_pixels<T, Scale>[0][block % blocks_across * Group::size]),
            load_lanes<T, Group>(&block_pixels<T, Scale>[1][block / blocks_across * Group::size])};
}

/// An attachment has a plane for each sample of each word of its texel, with the samples adjacent.
class Tile {
public:
    void prepare(const Framebuffer& framebuffer, std::uint32_t column, std::uint32_t row) {
        x = column * tile_size;
        y = row * tile_size;
        samples = framebuffer.samples;
        std::size_t count = 2 * samples;
        for (std::size_t i = 0; i < framebuffer.colors.size(); ++i) {
            first_color_plane_[i] = count;
            count += framebuffer.colors[i].words() * samples;
        }
        if (count > planes_.size()) planes_.resize(count);
    }

    /// Depth is held as integers that order as the depths do: unorm codes, or a float's bits.
    Plane* depth() { return planes_.data(); }
    Plane* stencil() { return planes_.data() + samples; }
    Plane* color(std::size_t attachment) { return planes_.data() + first_color_plane_[attachment]; }

    std::uint32_t x = 0, y = 0;  ///< Of its top-left pixel.
    std::uint32_t samples = 1;

private:
    std::vector<Plane> planes_;
    std::array<std::size_t, max_color_attachments> first_color_plane_{};
};

}  // namespace quadrille::detail
