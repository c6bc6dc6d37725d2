// The engine's remaining single-register operations that differ by instruction set. With
// <quadrille/simd/register.hpp>, this is all the code that does.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include <quadrille/math/half.hpp>
#include <quadrille/simd/register.hpp>

namespace quadrille::simd {

struct OneRegister {
    static constexpr std::size_t size = register_size;
};

/// Four 32-bit lanes: one 2×2 quad of pixels, or four consecutive words of a record.
using Quad [[gnu::vector_size(16)]] = std::uint32_t;
inline constexpr std::size_t quads_per_register = register_size / 4;

inline Quad load_quad(const void* from) {
    Quad quad;
    std::memcpy(&quad, from, sizeof quad);
    return quad;
}

inline void store_quad(void* to, Quad quad) { std::memcpy(to, &quad, sizeof quad); }

/// Eight bytes from each address.
inline Quad load_halves(const void* low, const void* high) {
    using Halves [[gnu::vector_size(16)]] = double;  // As doubles, they skip the integer registers.
    std::array<double, 2> halves;
    std::memcpy(&halves[0], low, 8);
    std::memcpy(&halves[1], high, 8);
    return (Quad)Halves{halves[0], halves[1]};
}

/// A register whose quad q is `quad_at(q)`.
template <class F>
Uints join_quads(F quad_at) {
#if QUADRILLE_AVX512
    __m512i all = _mm512_castsi128_si512((__m128i)quad_at(0));
    all = _mm512_inserti32x4(all, (__m128i)quad_at(1), 1);
    all = _mm512_inserti32x4(all, (__m128i)quad_at(2), 2);
    return _mm512_inserti32x4(all, (__m128i)quad_at(3), 3);
#elif QUADRILLE_AVX2
    return _mm256_inserti128_si256(_mm256_castsi128_si256((__m128i)quad_at(0)), (__m128i)quad_at(1),
                                   1);
#else
    return from_raw<Uints>(quad_at(0));
#endif
}

/// A register filled with runs of two or four words that lie `stride` bytes apart.
template <std::size_t Run>
Uints load_runs(const std::byte* from, std::size_t stride) {
    if constexpr (Run == 2) {
        return join_quads([&](std::size_t q) {
            return load_halves(from + 2 * q * stride, from + (2 * q + 1) * stride);
        });
    } else {
        return join_quads([&](std::size_t q) { return load_quad(from + q * stride); });
    }
}

inline Uints repeat_quad(Quad quad) {
#if QUADRILLE_AVX512
    return _mm512_broadcast_i32x4((__m128i)quad);
#elif QUADRILLE_AVX2
    return _mm256_broadcastsi128_si256((__m128i)quad);
#else
    return from_raw<Uints>(quad);
#endif
}

/// Calls `visit(q, quad)` for each quad of the register.
template <class F>
void for_each_quad(Uints x, F visit) {
#if QUADRILLE_AVX512
    visit(0, (Quad)_mm512_castsi512_si128(x));
    visit(1, (Quad)_mm512_extracti32x4_epi32(x, 1));
    visit(2, (Quad)_mm512_extracti32x4_epi32(x, 2));
    visit(3, (Quad)_mm512_extracti32x4_epi32(x, 3));
#elif QUADRILLE_AVX2
    visit(0, (Quad)_mm256_castsi256_si128(x));
    visit(1, (Quad)_mm256_extracti128_si256(x, 1));
#else
    visit(0, (Quad)x.data);
#endif
}

inline void store_some(std::uint32_t* to, Uints x, Bools lanes) {
#if QUADRILLE_AVX512
    _mm512_mask_storeu_epi32(to, lanes.data, x);
#else
    select(lanes, x, Uints::load_unaligned(to)).store_unaligned(to);
#endif
}

/// Writes the lanes that the low four bits name.
inline void store_quad_lanes(void* to, Quad quad, std::uint32_t bits) {
#if QUADRILLE_AVX512
    _mm_mask_storeu_epi32(to, static_cast<__mmask8>(bits), (__m128i)quad);
#else
    static constexpr auto masks = [] {
        std::array<std::array<std::uint32_t, 4>, 16> table{};
        for (std::size_t i = 0; i < 64; ++i)
            table[i / 4][i % 4] = (i / 4 >> i % 4 & 1) != 0 ? ~0U : 0U;
        return table;
    }();
    const Quad mask = load_quad(&masks[bits & 15U]);
    store_quad(to, (quad & mask) | (load_quad(to) & ~mask));
#endif
}

/// Lane i becomes lane `From(i)` of `a` followed by `b`.
template <auto From>
Uints shuffle(Uints a, Uints b) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return from_raw<Uints>(
            __builtin_shufflevector(raw<std::uint32_t>(a), raw<std::uint32_t>(b), From(I)...));
    }
    (std::make_index_sequence<register_size>{});
}

/// Within each quad: lanes A and B of `a`, then the same two of `b`.
template <std::size_t A, std::size_t B>
Uints two_of_each(Uints a, Uints b) {
#if QUADRILLE_NEON
    return from_raw<Uints>(__builtin_shufflevector(a.data, b.data, A, B, 4 + A, 4 + B));
#else
    const Floats x = reinterpret<Floats>(a);
    const Floats y = reinterpret<Floats>(b);
    return from_raw<Uints>(QUADRILLE_X86(shuffle_ps)(x.data, y.data, (A | B << 2) * 0x11));
#endif
}

/// Lane i becomes lane `index[i] % register_size`.
inline Uints permute(Uints x, Uints index) {
#if QUADRILLE_AVX512
    return _mm512_permutexvar_epi32(index, x);
#elif QUADRILLE_AVX2
    return _mm256_permutevar8x32_epi32(x, index);
#else
    const Uints bytes = (index & Uints(3)) * Uints(0x04040404) + Uints(0x03020100);
#if QUADRILLE_SSE4
    return _mm_shuffle_epi8(x, bytes);
#else
    return from_raw<Uints>(vqtbl1q_u8((uint8x16_t)x.data, (uint8x16_t)bytes.data));
#endif
#endif
}

#if QUADRILLE_AVX512
/// Moves the lanes that `bits` names to the front, in order.
inline Uints compress(Uints x, std::uint32_t bits) {
    return _mm512_mask_compress_epi32(x, static_cast<__mmask16>(bits), x);
}
/// The reverse.
inline Uints expand(Uints x, std::uint32_t bits) {
    return _mm512_mask_expand_epi32(x, static_cast<__mmask16>(bits), x);
}
#else
template <bool Expand>
Uints permute_by_bits(Uints x, std::uint32_t bits) {
    alignas(64) static constexpr auto orders = [] {
        std::array<std::array<std::uint32_t, register_size>, 1U << register_size> table{};
        for (std::uint32_t set = 0; set < table.size(); ++set) {
            for (std::uint32_t lane = 0, rank = 0; lane < register_size; ++lane) {
                table[set][Expand ? lane : rank] = Expand ? rank : lane;
                rank += set >> lane & 1U;
            }
        }
        return table;
    }();
    return permute(x, Uints::load_unaligned(orders[bits].data()));
}
inline Uints compress(Uints x, std::uint32_t bits) { return permute_by_bits<false>(x, bits); }
inline Uints expand(Uints x, std::uint32_t bits) { return permute_by_bits<true>(x, bits); }
#endif

/// a + (b − a)·weight / 32768, rounded, in each signed 16-bit half of each lane.
inline Uints mix_halves(Uints a, Uints b, Uints weight) {
    const auto change = from_raw<Uints>(raw<std::uint16_t>(b) - raw<std::uint16_t>(a));
#if QUADRILLE_NEON
    const auto scaled = vqrdmulhq_s16((int16x8_t)change.data, (int16x8_t)weight.data);
#else
    const auto scaled = QUADRILLE_X86(mulhrs_epi16)(change, weight);
#endif
    return from_raw<Uints>(raw<std::uint16_t>(a) + (Raw<std::uint16_t>)scaled);
}

/// The sum of the products of each lane's signed 16-bit halves.
inline Ints dot_halves(Ints a, Ints b) {
#if QUADRILLE_NEON
    const auto p = (int16x8_t)a.data;
    const auto q = (int16x8_t)b.data;
    return vpaddq_s32(vmull_s16(vget_low_s16(p), vget_low_s16(q)), vmull_high_s16(p, q));
#else
    return QUADRILLE_X86(madd_epi16)(a, b);
#endif
}

/// Each lane's low byte, times 128, in both its halves.
inline Uints low_byte_to_both_halves(Uints x) {
#if QUADRILLE_NEON
    return (x & Uints(0xff)) * Uints(0x0080'0080);
#else
    const Uints order = generate<std::uint32_t>([](std::size_t lane) {
        return static_cast<std::uint32_t>(0x0080'0080U + lane % 4 * 0x0400'0400U);
    });
    return Uints(QUADRILLE_X86(shuffle_epi8)(x, order)) >> 1;
#endif
}

/// The low (0) or high (1) byte of each 16-bit half, times −128. On x86 that is one instruction,
/// and times +128 would be two.
template <std::size_t Byte>
Uints widen_bytes(Uints x) {
#if QUADRILLE_NEON
    return from_raw<Uints>(-((raw<std::uint16_t>(x) >> 8 * Byte & 0xff) << 7));
#else
    return QUADRILLE_X86(maddubs_epi16)(x, Uints(0x0080'0080U << 8 * Byte));
#endif
}

/// The half float in each lane's low (0) or high (1) 16 bits.
template <std::size_t Half>
Floats widen_half(Uints x) {
#if QUADRILLE_AVX512 || QUADRILLE_AVX2
    // The low halves of all lanes, then the high ones: one shuffle, which serves both.
    const auto sorted = [&]<std::size_t... I>(std::index_sequence<I...>) {
        return from_raw<Uints>(
            __builtin_shufflevector(raw<std::uint16_t>(x), raw<std::uint16_t>(x),
                                    (I % register_size * 2 + I / register_size)...));
    }
    (std::make_index_sequence<2 * register_size>{});
#endif
#if QUADRILLE_AVX512
    return _mm512_cvtph_ps(Half == 0 ? _mm512_castsi512_si256(sorted)
                                     : _mm512_extracti64x4_epi64(sorted, 1));
#elif QUADRILLE_AVX2
    return _mm256_cvtph_ps(Half == 0 ? _mm256_castsi256_si128(sorted)
                                     : _mm256_extracti128_si256(sorted, 1));
#else
    const auto lanes =
        Lanes<std::uint32_t, OneRegister>::from_parts([x](std::size_t) { return x; });
    return detail::half_to_float(lanes >> 16 * Half).part(0);
#endif
}

/// As many consecutive half floats as there are lanes.
inline Floats load_half_floats(const void* from) {
#if QUADRILLE_AVX512
    return _mm512_cvtph_ps(_mm256_loadu_si256(static_cast<const __m256i*>(from)));
#elif QUADRILLE_AVX2
    return _mm256_cvtph_ps((__m128i)load_quad(from));
#else
    std::array<std::uint16_t, register_size> halves;
    std::memcpy(&halves, from, sizeof halves);
    return widen_half<0>(generate<std::uint32_t>([&](std::size_t i) { return halves[i]; }));
#endif
}

/// Each lane as a half float, rounded toward zero.
inline Uints narrow_to_half(Floats x) {
#if QUADRILLE_AVX512
    return _mm512_cvtepu16_epi32(_mm512_maskz_cvtps_ph(0xffff, x, _MM_FROUND_TO_ZERO));
#elif QUADRILLE_AVX2
    return _mm256_cvtepu16_epi32(_mm256_cvtps_ph(x.data, _MM_FROUND_TO_ZERO));
#else
    return detail::float_to_half<Rounding::toward_zero>(
               Lanes<float, OneRegister>::from_parts([x](std::size_t) { return x; }))
        .part(0);
#endif
}

#if QUADRILLE_AVX512
/// `table[index]` in both halves of each lane, for a table of `Size` halves. Shuffles search 64 at
/// a time.
template <std::uint16_t Size>
Uints search_halves(const std::uint16_t* table, Uints index) {
    if constexpr (Size == 64) {
        return _mm512_permutex2var_epi16(_mm512_loadu_si512(table), index,
                                         _mm512_loadu_si512(table + 32));
    } else {
        return _mm512_mask_blend_epi16(_mm512_test_epi16_mask(index, _mm512_set1_epi16(Size / 2)),
                                       search_halves<Size / 2>(table, index).data,
                                       search_halves<Size / 2>(table + Size / 2, index).data);
    }
}
#endif

/// Makes the compiler read `values` from memory from here on. Picking lanes out of a register one
/// at a time is several times slower than storing it and loading them.
template <class T>
void keep_in_memory(T& values) {
    asm("" : "+m"(values));
}

/// Makes the compiler forget where a pointer came from, and so what it has already read through it.
template <class T>
void launder(T*& pointer) {
    asm volatile("" : "+r"(pointer));
}

}  // namespace quadrille::simd
