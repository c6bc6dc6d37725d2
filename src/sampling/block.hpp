// Filters of whole images read one texel for each pixel, so the texels of a 4×4 block of pixels are
// a 4×4 block too. Its rows are fetched whole, not lane by lane.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sampling/fetch.hpp"
#include "sampling/plan.hpp"

namespace quadrille::detail::sampling {

/// Of the part of a block that one register holds.
inline constexpr std::size_t block_columns = simd::register_size == 4 ? 2 : 4;

using WideTaps = Taps<WideWave>;

/// Whether every register of the warp reads such a block.
inline bool forms_blocks(const WideTaps& taps, std::uint32_t pitch) {
    const std::uint32_t* index = taps.index[0].data();
    // Two lanes are enough to tell that most other reads do not.
    if (index[3] - index[0] != pitch + 1 || taps.straddling != 0) return false;
    const auto along = [](std::size_t axis) {
        return generate_lanes<std::uint32_t, WideWave>([axis](std::size_t i) {
            return pixel_at(static_cast<std::uint32_t>(i % simd::register_size))[axis];
        });
    };
    return !any_bit_set(from_first_lanes<WideWave>(index) ^ (along(0) + along(1) * pitch));
}

inline bool weights_agree(const WideTaps& taps) {
    const auto from_first = [](const LaneArray<WideWave>& positions) {
        return load_lanes<std::uint32_t, WideWave>(&positions) ^ positions[0];
    };
    return !any_bit_set((from_first(taps.x) | from_first(taps.y)) & 255U);
}

/// A lane's place in reading order. Applied twice, it gives the lane again.
constexpr std::size_t place_in_rows(std::size_t lane) {
    const UVec2 pixel = pixel_at(static_cast<std::uint32_t>(lane));
    return pixel.y * block_columns + pixel.x;
}

/// The four-byte texels of lanes that form a block.
template <class P>
Words<P> fetch_block(const std::byte* texels, std::size_t pitch, const std::uint32_t* index) {
    return {U<P>::from_parts([&](std::size_t part) {
        const simd::Uints rows = simd::load_runs<block_columns>(
            texels + std::size_t{4} * index[part * simd::register_size], 4 * pitch);
        return simd::shuffle<place_in_rows>(rows, rows);
    })};
}

/// Four registers hold a run of texels each, in reading order and one to a quad. Where a lane's
/// texel is, once they are transposed.
constexpr std::size_t place_in_runs(std::size_t lane) {
    const std::size_t texel = place_in_rows(lane);
    return texel % simd::quads_per_register * 4 + texel / simd::quads_per_register;
}

/// Texels of four half floats are converted and mixed as they lie in memory, so that only the
/// result has to be sorted into channels, and each row serves the pixels above it and below it.
template <bool MixesAcross, bool MixesDown>
[[gnu::noinline, gnu::flatten]] void mix_half_blocks(const TextureData& data, const WideTaps& taps,
                                                     Vec2 weight, float* __restrict out) {
    using One = simd::OneRegister;
    constexpr std::size_t bytes = 8;
    const auto mix = [](const F<One>& a, const F<One>& b, float share) {
        return fma(b - a, share, a);
    };
    for (std::size_t lane = 0; lane < Warp::size; lane += One::size) {
        const std::byte* first = data.bytes + bytes * taps.index[0][lane];
        const auto run_at = [&](std::size_t texel, std::size_t right) {
            const std::size_t place =
                texel / block_columns * data.pitch + texel % block_columns + right;
            return F<One>::from_parts(
                [&](std::size_t /*i*/) { return simd::load_half_floats(first + place * bytes); });
        };
        const auto in_row = [&](std::size_t texel) {
            return MixesAcross ? mix(run_at(texel, 0), run_at(texel, 1), weight.x)
                               : run_at(texel, 0);
        };
        const Words<One> channels = transpose_quads(several<4>([&](std::size_t run) {
            const std::size_t texel = run * simd::quads_per_register;
            return bitcast<std::uint32_t>(
                MixesDown ? mix(in_row(texel), in_row(texel + block_columns), weight.y)
                          : in_row(texel));
        }));
        repeat<4>([&](std::size_t c) {
            const simd::Uints values = channels[c].part(0);
            simd::reinterpret<simd::Floats>(simd::shuffle<place_in_runs>(values, values))
                .store_unaligned(out + c * Warp::size + lane);
        });
    }
}

/// For blocks whose weights agree. `out` is the shader's `Vec4`.
inline void filter_half_blocks(const TextureData& data, const WideTaps& taps, float* out) {
    const Vec2 weight =
        to_float(IVec2{to_int(taps.x[0]) & 255, to_int(taps.y[0]) & 255}) * (1.0f / 256);
    const auto kernel =
        weight.x > 0
            ? (weight.y > 0 ? mix_half_blocks<true, true> : mix_half_blocks<true, false>)
            : (weight.y > 0 ? mix_half_blocks<false, true> : mix_half_blocks<false, false>);
    kernel(data, taps, weight, out);
}

}  // namespace quadrille::detail::sampling
