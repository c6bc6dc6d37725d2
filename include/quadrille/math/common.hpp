// Conversions, and WGSL's simple component-wise functions.
#pragma once

#include <cstdint>
#include <limits>
#include <numbers>

#include <quadrille/math/vector.hpp>

namespace quadrille {

inline constexpr float pi = std::numbers::pi_v<float>;

namespace detail {

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr std::uint32_t sign_bit = 0x8000'0000;

/// Negates `x` where the top bit of `flip` is set. The other bits of `flip` must be clear.
template <FloatScalar F>
constexpr F flip_sign(const F& x, const Like<F, std::uint32_t>& flip) {
    return bitcast<float>(bitcast<std::uint32_t>(x) ^ flip);
}

/// Negates `x` if `model` is negative, which −0 counts as.
template <FloatScalar F>
constexpr F times_sign_of(const F& x, const F& model) {
    return flip_sign(x, bitcast<std::uint32_t>(model) & sign_bit);
}

/// `clamp`, with the operands in the order that lets a NaN through.
template <FloatScalar F>
constexpr F clamp_keeping_nan(const F& x, float low, float high) {
    return min(F(high), max(F(low), x));
}

/// CPUs give NaNs different bits, so whatever is stored goes through this.
template <FloatScalar F>
constexpr F canonical(const F& x) {
    return select(x == x, x, not_a_number);  // NOLINT(misc-redundant-expression)
}

}  // namespace detail

/// NaN gives `low`.
template <NumberScalar S>
constexpr S clamp(const S& x, const S& low, const S& high) {
    return min(max(x, low), high);
}
QUADRILLE_LIFT(clamp)

template <FloatScalar F>
constexpr F saturate(const F& x) {
    return clamp(x, 0.0f, 1.0f);
}
QUADRILLE_LIFT(saturate)

template <Scalar S>
constexpr auto to_float(const S& x) {
    if constexpr (BoolScalar<S>) {
        return select(x, 1.0f, 0.0f);
    } else {
        return detail::convert<float>(x);
    }
}
QUADRILLE_LIFT(to_float)

/// Truncates a float and saturates it; NaN gives 0. An unsigned integer keeps its bits.
template <Scalar S>
constexpr auto to_int(const S& x) {
    if constexpr (BoolScalar<S>) {
        return select(x, 1, 0);
    } else if constexpr (FloatScalar<S>) {
        const S number = select(x == x, x, 0.0f);  // NOLINT(misc-redundant-expression)
        return detail::convert<std::int32_t>(clamp(number, -2147483648.0f, 2147483520.0f));
    } else {
        return bitcast<std::int32_t>(x);
    }
}
QUADRILLE_LIFT(to_int)

/// Truncates a float and saturates it; NaN gives 0. A signed integer keeps its bits.
template <Scalar S>
constexpr auto to_uint(const S& x) {
    if constexpr (FloatScalar<S>) {
        return detail::convert<std::uint32_t>(clamp(x, 0.0f, 4294967040.0f));
    } else {
        return bitcast<std::uint32_t>(to_int(x));
    }
}
QUADRILLE_LIFT(to_uint)

template <NumberScalar S>
constexpr S abs(const S& x) {
    if constexpr (FloatScalar<S>) {
        return bitcast<float>(bitcast<std::uint32_t>(x) & ~detail::sign_bit);
    } else if constexpr (UintScalar<S>) {
        return x;
    } else {
        return max(x, to_int(0U - to_uint(x)));
    }
}
QUADRILLE_LIFT(abs)

/// −1, 0 or 1.
template <NumberScalar S>
constexpr S sign(const S& x) {
    return select(x > S(0), S(1), select(x < S(0), S(-1), S(0)));
}
QUADRILLE_LIFT(sign)

/// x − floor(x).
template <FloatScalar F>
F fract(const F& x) {
    return x - floor(x);
}
QUADRILLE_LIFT(fract)

/// GLSL's x − y·floor(x / y), which has the sign of `y`.
template <FloatScalar F>
F mod(const F& x, const F& y) {
    return fma(-y, floor(x / y), x);
}
QUADRILLE_LIFT(mod)

/// x·(1 − t) + y·t, exact at both ends.
template <FloatScalar F>
F mix(const F& x, const F& y, const F& t) {
    return fma(y, t, x * (1.0f - t));
}
QUADRILLE_LIFT(mix)

/// 1 from `edge` upwards, otherwise 0.
template <FloatScalar F>
constexpr F step(const F& edge, const F& x) {
    return to_float(edge <= x);
}
QUADRILLE_LIFT(step)

template <FloatScalar F>
F smoothstep(const F& low, const F& high, const F& x) {
    const F t = saturate((x - low) / (high - low));
    return t * t * fma(t, -2.0f, 3.0f);
}
QUADRILLE_LIFT(smoothstep)

template <FloatScalar F>
F inverse_sqrt(const F& x) {
    return 1.0f / sqrt(x);
}
QUADRILLE_LIFT(inverse_sqrt)

template <FloatScalar F>
constexpr F radians(const F& degrees) {
    return degrees * static_cast<float>(std::numbers::pi / 180);
}
QUADRILLE_LIFT(radians)

template <FloatScalar F>
constexpr F degrees(const F& angle) {
    return angle * static_cast<float>(180 / std::numbers::pi);
}
QUADRILLE_LIFT(degrees)

namespace detail {

/// c0 + c1·x + c2·x² + …, by Horner's rule.
template <FloatScalar F, class... Higher>
F polynomial(const F& x, float c0, Higher... higher) {
    if constexpr (sizeof...(higher) == 0) {
        return F(c0);
    } else if constexpr (is_lanes<F>) {
        return fma(polynomial(x, higher...), x, F(c0));
    } else {
        return __builtin_fmaf(polynomial(x, higher...), x, c0);  // No caller negates the result.
    }
}

/// Adding this rounds a float below 2^22 to an integer, which then sits in the sum's low bits.
inline constexpr float rounding_magic = 0x1.8p23f;

}  // namespace detail

/// `QUADRILLE_LIFT` for a function that the C library has too, with results that vary by platform.
/// Beside these two overloads, a call that could mean either fails to compile.
#define QUADRILLE_LIFT_TRANSCENDENTAL(name)               \
    inline float name(float x) { return name<float>(x); } \
    double name(double) = delete;                         \
    QUADRILLE_LIFT(name)

}  // namespace quadrille
