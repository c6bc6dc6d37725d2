// One SIMD register, and the operations on it that xsimd lacks or does not round alike on every
// CPU. Each function here gives the same bits on all instruction sets.
#pragma once

#include <quadrille/config.hpp>

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "Quadrille needs IEEE arithmetic: compile this file without -ffast-math or -Ofast."
#endif
#if (QUADRILLE_AVX512 && !defined(__AVX512BW__)) || (QUADRILLE_AVX2 && !defined(__FMA__)) || \
    (QUADRILLE_SSE4 && !defined(__SSE4_2__))
#error "This file lacks Quadrille's compiler flags: link its target to quadrille::quadrille."
#endif

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

// GCC 12 mistakes the "don't care" operands of its own AVX-512 intrinsics for uninitialised ones.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop

/// Unrolls the short loop that follows, so that the values it indexes can stay in registers.
#define QUADRILLE_UNROLL _Pragma("GCC unroll 16")

namespace quadrille::detail {

/// Runs as the program starts, and stops it with a message if the CPU lacks the instruction set.
void check_cpu();
/// A linker takes from a static library only what something refers to.
[[gnu::used]] inline constexpr auto keep_cpu_check = &check_cpu;

}  // namespace quadrille::detail

namespace quadrille::simd {

#if QUADRILLE_AVX512
using Arch = xsimd::avx512bw;
#elif QUADRILLE_AVX2
using Arch = xsimd::avx2;
#elif QUADRILLE_SSE4
using Arch = xsimd::sse4_2;
#else
using Arch = xsimd::neon64;
#endif

using Floats = xsimd::batch<float, Arch>;
using Ints = xsimd::batch<std::int32_t, Arch>;
using Uints = xsimd::batch<std::uint32_t, Arch>;
using Bools = xsimd::batch_bool<float, Arch>;

template <class T>
using Register =
    std::conditional_t<std::is_same_v<T, bool>, Bools,
                       xsimd::batch<std::conditional_t<sizeof(T) == 4, T, float>, Arch>>;

/// How many 32-bit lanes one register holds.
inline constexpr std::size_t register_size = Floats::size;

/// The compiler's own view of a register, which has portable shifts, shuffles and conversions.
template <class T>
using Raw [[gnu::vector_size(sizeof(Floats))]] = T;

template <class T, class From>
Raw<T> raw(From from) {
    return (Raw<T>)from.data;
}

template <class To, class Vector>
To from_raw(Vector vector) {
    return To((typename To::register_type)vector);
}

/// The same bits as another register type.
template <class To, class From>
To reinterpret(From from) {
    return from_raw<To>(from.data);
}

/// Clang for Arm turns a choice such as `x > 0 ? x : 0` into `fmaxnm`, which gives a NaN, not 0, if
/// x is a signalling NaN. It does so only when it can see a constant, and this hides one.
template <class T>
constexpr T hide_constant(T x) {
#if QUADRILLE_NEON && defined(__clang__)
    if constexpr (std::is_same_v<T, float>) {
        if (!std::is_constant_evaluated() && __builtin_constant_p(x)) asm("" : "+w"(x));
    }
#endif
    return x;
}

// Masks ------------------------------------------------------------------------------------------

/// Bit i of the result is lane i.
inline std::uint32_t to_bits(Bools mask) {
#if QUADRILLE_AVX512
    return mask.data;
#elif QUADRILLE_AVX2
    return static_cast<std::uint32_t>(_mm256_movemask_ps(mask));
#elif QUADRILLE_SSE4
    return static_cast<std::uint32_t>(_mm_movemask_ps(mask));
#else
    return vaddvq_u32(vandq_u32(mask, uint32x4_t{1, 2, 4, 8}));
#endif
}

/// A register whose lane i is `value_of(i)`.
template <class T, class F>
Register<T> generate(F value_of) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return from_raw<Register<T>>(Raw<T>{value_of(I)...});
    }
    (std::make_index_sequence<register_size>{});
}

inline Bools from_bits(std::uint32_t bits) {
#if QUADRILLE_AVX512
    return from_raw<Bools>(bits);
#else
    const Uints own_bit = generate<std::uint32_t>([](std::size_t lane) { return 1U << lane; });
    return reinterpret<Bools>((Uints(bits) & own_bit) == own_bit);
#endif
}

template <class T>
Bools less(xsimd::batch<T, Arch> a, xsimd::batch<T, Arch> b) {
    if constexpr (QUADRILLE_AVX512) {
        return reinterpret<Bools>(a < b);
    } else {
        return from_raw<Bools>(raw<T>(a) < raw<T>(b));  // xsimd 8 splits unsigned AVX2 registers.
    }
}

template <class T>
Bools less_equal(xsimd::batch<T, Arch> a, xsimd::batch<T, Arch> b) {
    if constexpr (QUADRILLE_AVX512) {
        return reinterpret<Bools>(a <= b);
    } else if constexpr (std::is_signed_v<T> && std::is_integral_v<T>) {
        return ~less(b, a);  // The negation usually merges into whatever uses it.
    } else {
        return from_raw<Bools>(raw<T>(a) <= raw<T>(b));
    }
}

template <class T>
xsimd::batch<T, Arch> select(Bools mask, xsimd::batch<T, Arch> a, xsimd::batch<T, Arch> b) {
#if QUADRILLE_NEON && defined(__clang__)
    asm("" : "+w"(mask.data));  // For the reason given at `hide_constant`.
#endif
    // Always as floats: xsimd 8's AVX-512 select of integers does not compile without optimisation.
    return reinterpret<xsimd::batch<T, Arch>>(
        xsimd::select(mask, reinterpret<Floats>(a), reinterpret<Floats>(b)));
}

inline Bools select(Bools mask, Bools a, Bools b) { return (mask & a) | (~mask & b); }

// Arithmetic -------------------------------------------------------------------------------------

#if QUADRILLE_AVX512
#define QUADRILLE_X86(name) _mm512_##name
#elif QUADRILLE_AVX2
#define QUADRILLE_X86(name) _mm256_##name
#elif QUADRILLE_SSE4
#define QUADRILLE_X86(name) _mm_##name
#endif

/// a·b + c with one rounding.
inline Floats fma(Floats a, Floats b, Floats c) {
#if QUADRILLE_NEON
    return vfmaq_f32(c, a, b);
#elif QUADRILLE_SSE4
    // The product is exact in double. The sum is rounded to odd, by stepping an inexact, even
    // result towards the true value; otherwise narrowing it would round a second time.
    const auto low_half = [](__m128 x, __m128 y, __m128 z) {
        const __m128d product = _mm_cvtps_pd(x) * _mm_cvtps_pd(y);
        const __m128d addend = _mm_cvtps_pd(z);
        const __m128d sum = product + addend;
        const __m128d kept = sum - product;
        const __m128d error = (product - (sum - kept)) + (addend - kept);
        const auto overshot = (__m128i)(error * sum < 0.0);
        const auto inexact = (__m128i)(error * error > 0.0);
        return _mm_cvtpd_ps((__m128d)(((__m128i)sum + overshot) | (inexact & 1)));
    };
    const auto high = [](__m128 x) { return _mm_movehl_ps(x, x); };
    return _mm_movelh_ps(low_half(a, b, c), low_half(high(a), high(b), high(c)));
#else
    return QUADRILLE_X86(fmadd_ps)(a, b, c);
#endif
}

inline Floats divide(Floats a, Floats b) { return from_raw<Floats>(raw<float>(a) / raw<float>(b)); }

#if QUADRILLE_NEON
inline Floats sqrt(Floats x) { return vsqrtq_f32(x); }
inline Floats floor(Floats x) { return vrndmq_f32(x); }
inline Floats ceil(Floats x) { return vrndpq_f32(x); }
inline Floats trunc(Floats x) { return vrndq_f32(x); }
inline Floats round(Floats x) { return vrndnq_f32(x); }
inline Floats min(Floats a, Floats b) { return simd::select(a < b, a, b); }
inline Floats max(Floats a, Floats b) { return simd::select(a > b, a, b); }
inline Ints nearest_int(Floats x) { return vcvtnq_s32_f32(x); }
#else
inline Floats sqrt(Floats x) { return xsimd::sqrt(x); }
inline Floats floor(Floats x) { return xsimd::floor(x); }
inline Floats ceil(Floats x) { return xsimd::ceil(x); }
inline Floats trunc(Floats x) { return xsimd::trunc(x); }
inline Floats round(Floats x) { return xsimd::nearbyint(x); }
/// `a < b ? a : b`, so a NaN on either side gives `b`.
inline Floats min(Floats a, Floats b) { return QUADRILLE_X86(min_ps)(a, b); }
inline Floats max(Floats a, Floats b) { return QUADRILLE_X86(max_ps)(a, b); }
/// Rounds ties to even. CPUs disagree unless the result fits.
inline Ints nearest_int(Floats x) { return QUADRILLE_X86(cvtps_epi32)(x); }
#endif

template <std::integral T>
xsimd::batch<T, Arch> min(xsimd::batch<T, Arch> a, xsimd::batch<T, Arch> b) {
    return xsimd::min(a, b);
}

template <std::integral T>
xsimd::batch<T, Arch> max(xsimd::batch<T, Arch> a, xsimd::batch<T, Arch> b) {
    return xsimd::max(a, b);
}

/// `static_cast` of each lane. From float to integer, CPUs disagree unless the result fits.
template <class To, class From>
Register<To> convert(xsimd::batch<From, Arch> x) {
    return from_raw<Register<To>>(__builtin_convertvector(raw<From>(x), Raw<To>));
}

/// Rearranges every quad (four consecutive lanes) alike: its lanes become lanes A, B, C and D.
template <std::size_t A, std::size_t B, std::size_t C, std::size_t D, class T>
xsimd::batch<T, Arch> quad_shuffle(xsimd::batch<T, Arch> x) {
    constexpr auto from = [](std::size_t lane) {
        return lane - lane % 4 + (((A | B << 2 | C << 4 | D << 6) >> (lane % 4 * 2)) & 3);
    };
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return from_raw<Register<T>>(__builtin_shufflevector(raw<T>(x), raw<T>(x), from(I)...));
    }
    (std::make_index_sequence<register_size>{});
}

}  // namespace quadrille::simd
