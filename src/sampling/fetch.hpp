// Loading texels. Two that lie side by side come in one load.
#pragma once

#include <cstddef>
#include <cstring>
#include <utility>

#include "sampling/source.hpp"

namespace quadrille::detail::sampling {

/// The lanes that are fetched and filtered at a time.
/// With registers to spare, two at once keep more of the CPU busy.
struct WidePart {
    static constexpr std::size_t size = (QUADRILLE_AVX512 ? 2 : 1) * simd::register_size;
};
template <class W>
using PartOf = std::conditional_t<std::is_same_v<W, PlainWave>, PlainWave, WidePart>;

/// For each register, its first lane's texel and whatever follows it, in all its lanes.
template <class P>
Words<P> fetch_first(const std::byte* texels, std::size_t bytes, const std::uint32_t* index) {
    return several<4>([&](std::size_t k) {
        return U<P>::from_parts([&](std::size_t part) {
            std::uint32_t word = 0;
            std::memcpy(&word, texels + index[part * simd::register_size] * bytes + 4 * k,
                        sizeof word);
            return simd::Uints(word);
        });
    });
}

/// Each lane's index, counted from that of the first lane of its register.
template <class P>
U<P> from_first_lanes(const std::uint32_t* index) {
    return load_lanes<std::uint32_t, P>(index) - U<P>::from_parts([&](std::size_t part) {
               return simd::Uints(index[part * simd::register_size]);
           });
}

/// Each lane's texel, and whatever follows it.
template <class P>
Words<P> fetch_one(const std::byte* texels, std::size_t bytes, const std::uint32_t* index) {
    if constexpr (std::is_same_v<P, PlainWave>) return fetch_first<P>(texels, bytes, index);
    // Reading the indices again is cheaper than holding them all since an earlier fetch.
    simd::launder(index);
    return load_records<P>([&](std::size_t lane) { return texels + index[lane] * bytes; });
}

/// Two words from each lane's texel on, then two from the texel below it.
template <class P>
Words<P> fetch_pairs(const std::byte* top, const std::byte* bottom, std::size_t bytes,
                     const std::uint32_t* index) {
    simd::launder(index);
    // Both rows of a few lanes at a time, so that each index is loaded once and soon done with.
    const auto parts = several<U<P>::register_count>([&](std::size_t part) {
        const auto two_of_each_quad = [&](std::size_t first) {
            const auto offsets = several<simd::quads_per_register>([&](std::size_t q) {
                const std::uint32_t* at = index + part * simd::register_size + 4 * q + first;
                return std::pair{at[0] * bytes, at[1] * bytes};
            });
            return several<2>([&](std::size_t row) {
                const std::byte* from = row == 0 ? top : bottom;
                return simd::join_quads([&](std::size_t q) {
                    return simd::load_halves(from + offsets[q].first, from + offsets[q].second);
                });
            });
        };
        const auto low = two_of_each_quad(0);
        const auto high = two_of_each_quad(2);
        return several<4>([&](std::size_t k) {
            return k % 2 == 0 ? simd::two_of_each<0, 2>(low[k / 2], high[k / 2])
                              : simd::two_of_each<1, 3>(low[k / 2], high[k / 2]);
        });
    });
    return several<4>([&](std::size_t k) {
        return U<P>::from_parts([&](std::size_t part) { return parts[part][k]; });
    });
}

/// Top-left, top-right, bottom-left and bottom-right.
template <class T>
using Footprint = Several<T, 4>;

/// Texels of up to four bytes, from two words of the top row and two of the bottom one.
template <class P>
Footprint<Words<P>> split_pairs(const Words<P>& words, std::size_t bytes) {
    const auto right = [&](std::size_t k) {
        return bytes == 4 ? words[k + 1] : words[k] >> (8 * bytes);
    };
    return {{words[0]}, {right(0)}, {words[2]}, {right(2)}};
}

template <class P>
Footprint<Words<P>> fetch_square(const std::byte* top, std::size_t bytes, std::size_t pitch,
                                 const std::uint32_t* index) {
    const std::byte* bottom = top + pitch * bytes;
    if (std::is_same_v<P, PlainWave>) {
        return several<4>([&](std::size_t corner) {
            return fetch_one<P>((corner < 2 ? top : bottom) + corner % 2 * bytes, bytes, index);
        });
    }
    if (bytes <= 4) return split_pairs(fetch_pairs<P>(top, bottom, bytes, index), bytes);
    const Words<P> above = fetch_one<P>(top, bytes, index);
    const Words<P> below = fetch_one<P>(bottom, bytes, index);
    if (bytes == 8)
        return {
            {above[0], above[1]}, {above[2], above[3]}, {below[0], below[1]}, {below[2], below[3]}};
    return {above, fetch_one<P>(top + 16, bytes, index), below,
            fetch_one<P>(bottom + 16, bytes, index)};
}

}  // namespace quadrille::detail::sampling
