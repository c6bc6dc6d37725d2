// Filters of whole images read one texel for each pixel, so the texels of a 4×4 block of pixels are
// a 4×4 block too. Its rows are fetched whole, not lane by lane.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sampling/source.hpp"

namespace quadrille::detail::sampling {

/// Of the part of a block that one register holds.
inline constexpr std::size_t block_columns = simd::register_size == 4 ? 2 : 4;

/// Each lane's index in such a block, counted from the first of its register.
template <class P>
U<P> block_pattern(std::uint32_t pitch) {
    const auto along = [](std::size_t axis) {
        return generate_lanes<std::uint32_t, P>([axis](std::size_t i) {
            return pixel_at(static_cast<std::uint32_t>(i % simd::register_size))[axis];
        });
    };
    return along(0) + along(1) * pitch;
}

/// A lane's place in reading order. Applied twice, it gives the lane again.
constexpr std::size_t place_in_rows(std::size_t lane) {
    const UVec2 pixel = pixel_at(static_cast<std::uint32_t>(lane));
    return pixel.y * block_columns + pixel.x;
}

/// The four-byte texels of lanes that follow `block_pattern`.
template <class P>
Words<P> fetch_block(const std::byte* texels, std::size_t pitch, const std::uint32_t* index) {
    return {U<P>::from_parts([&](std::size_t part) {
        const simd::Uints rows = simd::load_runs<block_columns>(
            texels + std::size_t{4} * index[part * simd::register_size], 4 * pitch);
        return simd::shuffle<place_in_rows>(rows, rows);
    })};
}

/// Register `Run` of four holds the next few texels in reading order, each in a quad.
template <std::size_t Run>
constexpr std::size_t lane_of_texel(std::size_t word) {
    return place_in_rows(Run * simd::quads_per_register + word / 4);
}

/// Where a lane's texel is, once those four registers are transposed.
constexpr std::size_t place_in_runs(std::size_t lane) {
    const std::size_t texel = place_in_rows(lane);
    return texel % simd::quads_per_register * 4 + texel / simd::quads_per_register;
}

/// The same for four half floats each. They are converted and mixed as they lie in memory, so that
/// only the result has to be sorted into channels. `mix_corners(texels, across, down)` does that.
template <class P, class MixCorners>
Color<P> filter_half_block(const std::byte* texels, std::size_t pitch, const std::uint32_t* index,
                           const F<P>& across, const F<P>& down, MixCorners mix_corners) {
    using One = simd::OneRegister;
    constexpr std::size_t bytes = 8;
    const auto parts = several<F<P>::register_count>([&](std::size_t part) {
        const std::byte* first = texels + bytes * index[part * simd::register_size];
        const auto run = [&]<std::size_t Run>(std::integral_constant<std::size_t, Run> /*run*/) {
            constexpr std::size_t texel = Run * simd::quads_per_register;
            const auto spread = [&](const F<P>& weight) {
                const auto words = simd::reinterpret<simd::Uints>(weight.part(part));
                return bitcast<float>(U<One>::from_parts([&](std::size_t /*i*/) {
                    return simd::shuffle<lane_of_texel<Run>>(words, words);
                }));
            };
            const auto corners = several<4>([&](std::size_t corner) {
                const std::size_t row = texel / block_columns + corner / 2;
                const std::size_t column = texel % block_columns + corner % 2;
                return F<One>::from_parts([&](std::size_t /*i*/) {
                    return simd::load_half_floats(first + (row * pitch + column) * bytes);
                });
            });
            return bitcast<std::uint32_t>(mix_corners(corners, spread(across), spread(down)));
        };
        return [&]<std::size_t... Run>(std::index_sequence<Run...>) {
            return transpose_quads(Words<One>{run(std::integral_constant<std::size_t, Run>{})...});
        }
        (std::make_index_sequence<4>{});
    });
    const auto channel = [&](std::size_t c) {
        return bitcast<float>(U<P>::from_parts([&](std::size_t part) {
            return simd::shuffle<place_in_runs>(parts[part][c].part(0), parts[part][c].part(0));
        }));
    };
    return {channel(0), channel(1), channel(2), channel(3)};
}

}  // namespace quadrille::detail::sampling
