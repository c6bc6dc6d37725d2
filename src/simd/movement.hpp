// Moving data between records in memory and lanes. Loads and transposes beat the hardware's gather
// instructions, on CPUs that have any.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "simd/group.hpp"
#include "simd/instructions.hpp"

namespace quadrille::detail {

template <class Shape>
using Word = Lanes<std::uint32_t, Shape>;

/// Up to four consecutive words of each lane's record.
template <class Shape = Group>
using Words = Several<Word<Shape>, 4>;

/// The lanes, to be read one at a time.
template <class T, class Shape>
struct Spilled {
    explicit Spilled(const Lanes<T, Shape>& lanes) {
        store_lanes(values.data(), lanes);
        simd::keep_in_memory(values);
    }
    T operator[](std::size_t lane) const { return values[lane]; }

    alignas(64) std::array<T, Shape::size> values;
};

/// Quad q is `quad_at(q)`.
template <class Shape = Group, class F>
Word<Shape> join_quads(F quad_at) {
    return Word<Shape>::from_parts([&](std::size_t i) {
        return simd::join_quads(
            [&](std::size_t q) { return quad_at(i * simd::quads_per_register + q); });
    });
}

inline Uints repeat_quad(simd::Quad quad) {
    return Uints::from_parts([quad](std::size_t /*i*/) { return simd::repeat_quad(quad); });
}

/// Calls `visit(q, quad)` for each quad.
template <class F>
void for_each_quad(const Uints& x, F visit) {
    QUADRILLE_UNROLL
    for (std::size_t i = 0; i < Uints::register_count; ++i) {
        simd::for_each_quad(x.part(i), [&](std::size_t q, simd::Quad quad) {
            visit(i * simd::quads_per_register + q, quad);
        });
    }
}

template <std::size_t A, std::size_t B, class Shape>
Word<Shape> take_two_of_each(const Word<Shape>& a, const Word<Shape>& b) {
    return Word<Shape>::apply([](auto x, auto y) { return simd::two_of_each<A, B>(x, y); }, a, b);
}

template <class Shape>
Lanes<std::int32_t, Shape> dot_halves(const Lanes<std::int32_t, Shape>& a,
                                      const Lanes<std::int32_t, Shape>& b) {
    return Lanes<std::int32_t, Shape>::apply([](auto x, auto y) { return simd::dot_halves(x, y); },
                                             a, b);
}

/// Lane j of each quad of word k trades places with lane k of word j.
template <class Shape>
Words<Shape> transpose_quads(const Words<Shape>& in) {
    const auto low01 = take_two_of_each<0, 1>(in[0], in[1]);
    const auto low23 = take_two_of_each<0, 1>(in[2], in[3]);
    const auto high01 = take_two_of_each<2, 3>(in[0], in[1]);
    const auto high23 = take_two_of_each<2, 3>(in[2], in[3]);
    return {take_two_of_each<0, 2>(low01, low23), take_two_of_each<1, 3>(low01, low23),
            take_two_of_each<0, 2>(high01, high23), take_two_of_each<1, 3>(high01, high23)};
}

/// Each quad's four words as four values, each the same in all its lanes.
template <class Shape>
Vec<Lanes<float, Shape>, 4> spread_words(const Lanes<float, Shape>& words) {
    return {quad_shuffle<0, 0, 0, 0>(words), quad_shuffle<1, 1, 1, 1>(words),
            quad_shuffle<2, 2, 2, 2>(words), quad_shuffle<3, 3, 3, 3>(words)};
}

/// The four words of `quad_of(lane)`.
template <class Shape, class F>
Words<Shape> transposed(F quad_of) {
    // One register at a time, so that few are in use at once.
    const auto parts = several<Word<Shape>::register_count>([&](std::size_t i) {
        return transpose_quads(several<4>([&](std::size_t k) {
            return join_quads<simd::OneRegister>(
                [&](std::size_t q) { return quad_of(i * simd::register_size + 4 * q + k); });
        }));
    });
    return several<4>([&](std::size_t k) {
        return Word<Shape>::from_parts([&](std::size_t i) { return parts[i][k].part(0); });
    });
}

/// The four words at `address_of(lane)`.
template <class Shape = Group, class F>
Words<Shape> load_records(F address_of) {
    return transposed<Shape>([&](std::size_t lane) { return simd::load_quad(address_of(lane)); });
}

template <class F>
void store_records(const Words<>& words, F address_of) {
    const Words<> records = transpose_quads(words);
    QUADRILLE_UNROLL
    for (std::size_t k = 0; k < 4; ++k) {
        for_each_quad(records[k], [&](std::size_t q, simd::Quad quad) {
            simd::store_quad(address_of(4 * q + k), quad);
        });
    }
}

/// The two words at `address_of(lane)`.
template <class Shape = Group, class F>
Several<Word<Shape>, 2> load_pairs(F address_of) {
    const auto two_lanes = [&](std::size_t k) {
        return join_quads<Shape>([&](std::size_t q) {
            return simd::load_halves(address_of(4 * q + k), address_of(4 * q + k + 1));
        });
    };
    const auto low = two_lanes(0);
    const auto high = two_lanes(2);
    return {take_two_of_each<0, 2>(low, high), take_two_of_each<1, 3>(low, high)};
}

/// `table[index]`. One more word must be readable after the last entry.
template <class Shape>
Word<Shape> gather_from(const void* table, const Word<Shape>& index) {
    const Spilled at{index};
    return load_pairs<Shape>(
        [&](std::size_t lane) { return static_cast<const std::uint32_t*>(table) + at[lane]; })[0];
}

/// 256 words, whole and in halves.
struct alignas(64) ByteTable {
    std::array<std::uint16_t, 256> low, high;
    std::array<std::uint32_t, 257> whole;
};

/// The entries for two bytes of each lane: its lowest, and the lowest of its upper half.
template <class Shape>
Several<Word<Shape>, 2> look_up_bytes(const ByteTable& table, const Word<Shape>& bytes) {
#if QUADRILLE_AVX512
    const auto search = [&](const std::array<std::uint16_t, 256>& halves) {
        return Word<Shape>::apply(
            [&](simd::Uints i) { return simd::search_halves<256>(halves.data(), i); }, bytes);
    };
    const Word<Shape> low = search(table.low);
    const Word<Shape> high = search(table.high);
    return {high << 16 | (low & 0xffffU), (high & 0xffff'0000U) | low >> 16};
#else
    return {gather_from(&table.whole, bytes & 0xffU),
            gather_from(&table.whole, bytes >> 16 & 0xffU)};
#endif
}

/// `table[index]`, for an index below `Size`. It may read 16 entries.
template <std::uint32_t Size, class Shape>
Word<Shape> look_up_few(const std::uint32_t* table, const Word<Shape>& index) {
    return Word<Shape>::apply(
        [table](simd::Uints i) {
            simd::Uints result = simd::permute(simd::Uints::load_unaligned(table), i);
            QUADRILLE_UNROLL
            for (std::uint32_t first = simd::register_size; first < Size;
                 first += simd::register_size) {
                result = simd::select(simd::less(i, simd::Uints(first)), result,
                                      simd::permute(simd::Uints::load_unaligned(table + first), i));
            }
            return result;
        },
        index);
}

/// Four words, each repeated across its own quad. It reads up to 16.
inline Uints spread_over_quads(const std::uint32_t* words) {
    const simd::Uints loaded = simd::Uints::load_unaligned(words);
    return Uints::apply([loaded](simd::Uints quad) { return simd::permute(loaded, quad); },
                        lane_numbers() >> 2);
}

inline void store_some(std::uint32_t* to, const Uints& x, const Mask& lanes) {
    repeat<Uints::register_count>([&](std::size_t i) {
        simd::store_some(to + i * simd::register_size, x.part(i), lanes.part(i));
    });
}

constexpr std::uint32_t bits_of_part(LaneBits lanes, std::size_t part) {
    return static_cast<std::uint32_t>(lanes >> part * simd::register_size &
                                      first_lanes(simd::register_size));
}

/// Writes the chosen lanes one after another, and may spoil up to 16 words after them.
inline void store_compressed(std::uint32_t* to, const Uints& x, LaneBits lanes) {
    QUADRILLE_UNROLL
    for (std::size_t i = 0; i < Uints::register_count; ++i) {
        simd::compress(x.part(i), bits_of_part(lanes, i)).store_unaligned(to);
        to += count_of(bits_of_part(lanes, i));
    }
}

/// The reverse. The lanes that are not chosen hold anything.
inline Uints load_expanded(const std::uint32_t* from, LaneBits lanes) {
    return Uints::from_parts([&](std::size_t i) {
        const std::size_t before = count_of(lanes & first_lanes(i * simd::register_size));
        return simd::expand(simd::Uints::load_unaligned(from + before), bits_of_part(lanes, i));
    });
}

template <std::size_t Run, std::size_t Which>
constexpr std::size_t every_other_run(std::size_t lane) {
    return (lane / Run * 2 + Which) * Run + lane % Run;
}

template <std::size_t Run, std::size_t Half>
constexpr std::size_t alternate_runs(std::size_t lane) {
    return Half * simd::register_size / 2 + lane / (2 * Run) * Run + lane % Run +
           lane / Run % 2 * simd::register_size;
}

/// Deals the 32 lanes of `a` and `b` into two groups, `Run` lanes at a time.
template <std::size_t Run>
Several<Uints, 2> deinterleave(const Uints& a, const Uints& b) {
    const auto part = [&](std::size_t i) {
        return i < a.register_count ? a.part(i) : b.part(i - a.register_count);
    };
    return {Uints::from_parts([&](std::size_t i) {
                return simd::shuffle<every_other_run<Run, 0>>(part(2 * i), part(2 * i + 1));
            }),
            Uints::from_parts([&](std::size_t i) {
                return simd::shuffle<every_other_run<Run, 1>>(part(2 * i), part(2 * i + 1));
            })};
}

/// The reverse.
template <std::size_t Run>
Several<Uints, 2> interleave(const Uints& a, const Uints& b) {
    const auto part = [&](std::size_t i) {
        return i % 2 == 0 ? simd::shuffle<alternate_runs<Run, 0>>(a.part(i / 2), b.part(i / 2))
                          : simd::shuffle<alternate_runs<Run, 1>>(a.part(i / 2), b.part(i / 2));
    };
    return {Uints::from_parts(part),
            Uints::from_parts([&](std::size_t i) { return part(i + a.register_count); })};
}

/// 16 consecutive unsigned integers of a narrower type.
template <class Narrow>
Uints load_widened(const void* from) {
    using Packed [[gnu::vector_size(sizeof(Narrow) * Group::size)]] = Narrow;
    Packed packed;
    std::memcpy(&packed, from, sizeof packed);
    return generate_lanes<std::uint32_t, Group>(
        [&](std::size_t lane) { return std::uint32_t{packed[lane]}; });
}

template <class Narrow>
void store_narrowed(void* to, const Uints& x) {
    using Packed [[gnu::vector_size(sizeof(Narrow) * simd::register_size)]] = Narrow;
    QUADRILLE_UNROLL
    for (std::size_t i = 0; i < Uints::register_count; ++i) {
        const Packed packed = __builtin_convertvector(simd::raw<std::uint32_t>(x.part(i)), Packed);
        std::memcpy(static_cast<std::byte*>(to) + i * sizeof packed, &packed, sizeof packed);
    }
}

/// The lanes combined by `op`.
template <class Op>
std::uint32_t reduce(const Uints& x, Op op) {
    const Uints pairs = op(x, quad_shuffle<1, 0, 3, 2>(x));
    const Spilled quads{op(pairs, quad_shuffle<2, 3, 0, 1>(pairs))};
    return op(op(quads[0], quads[4]), op(quads[8], quads[12]));
}

inline std::uint32_t smallest_of(const Uints& x) {
    return reduce(x, [](const auto& a, const auto& b) { return min(a, b); });
}
inline std::uint32_t largest_of(const Uints& x) {
    return reduce(x, [](const auto& a, const auto& b) { return max(a, b); });
}

}  // namespace quadrille::detail
