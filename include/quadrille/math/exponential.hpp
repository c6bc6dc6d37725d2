// Exponentials and logarithms, from arithmetic that every CPU rounds alike.
#pragma once

#include <cstdint>
#include <numbers>

#include <quadrille/math/common.hpp>

namespace quadrille {

template <FloatScalar F>
F exp2(const F& x) {
    // Beyond these bounds the result is 0 or infinity anyway.
    const F bounded = detail::clamp_keeping_nan(x, -151.0f, 129.0f);
    const F shifted = bounded + detail::rounding_magic;
    const F fraction = bounded - (shifted - detail::rounding_magic);
    const F power = detail::polynomial(fraction, 1.0f, 0.693147182f, 0.240226477f, 0.0555033237f,
                                       0.00961843692f, 0.0013398875f, 0.00015353362f);
    // 2^whole as two factors, since alone it may not fit a float. Shifting the halves into the
    // exponent field also drops the bits of the magic number.
    const auto biased = bitcast<std::uint32_t>(shifted) + 254U;
    const auto half = biased >> 1U;
    return power * bitcast<float>(half << 23U) * bitcast<float>((biased - half) << 23U);
}
QUADRILLE_LIFT_TRANSCENDENTAL(exp2)

template <FloatScalar F>
F exp(const F& x) {
    return exp2(x * std::numbers::log2e_v<float>);
}
QUADRILLE_LIFT_TRANSCENDENTAL(exp)

/// Exact at powers of two.
template <FloatScalar F>
F log2(const F& x) {
    constexpr std::uint32_t sqrt_half = 0x3f35'04f3;
    const auto subnormal = x < 0x1p-126f;
    const auto bits = bitcast<std::uint32_t>(select(subnormal, x * 0x1p23f, x));
    // x = 2^exponent · (1 + m), with 1 + m between √½ and √2.
    const auto exponent = to_int(bits - sqrt_half) >> 23;
    const F m = bitcast<float>(bits - (to_uint(exponent) << 23U)) - 1.0f;
    const F ratio =
        detail::polynomial(m, 1.44269502f, -0.721347332f, 0.480910629f, -0.360703677f, 0.287916243f,
                           -0.238944829f, 0.215715617f, -0.207269683f, 0.125836894f);
    const F result = fma(m, ratio, to_float(exponent) - select(subnormal, 23.0f, 0.0f));
    const F special =
        select(x == 0.0f, -detail::infinity, select(x < 0.0f, detail::not_a_number, x));
    return select(x > 0.0f && x < detail::infinity, result, special);
}
QUADRILLE_LIFT_TRANSCENDENTAL(log2)

template <FloatScalar F>
F log(const F& x) {
    return log2(x) * std::numbers::ln2_v<float>;
}
QUADRILLE_LIFT_TRANSCENDENTAL(log)

/// exp2(y·log2(x)), as on a GPU: a negative `x` gives NaN. Anything to the power 0 is 1.
template <FloatScalar F>
F pow(const F& x, const F& y) {
    return select(y == 0.0f, 1.0f, exp2(y * log2(x)));
}
inline float pow(float x, float y) { return pow<float>(x, y); }
double pow(double, double) = delete;
QUADRILLE_LIFT(pow)

/// With an `int` exponent, by repeated squaring: several times as fast, and `x` may be negative.
template <Operand X, std::same_as<int> Whole>
requires FloatScalar<detail::Component<X>> X pow(const X& x, const Whole& exponent) {
    const std::uint32_t bits = exponent < 0 ? 0U - to_uint(exponent) : to_uint(exponent);
    X power = bits == 0 ? X{1.0f} : x;
    QUADRILLE_UNROLL
    for (std::uint32_t bit = std::bit_floor(bits) >> 1U; bit != 0; bit >>= 1U) {
        power = power * power;
        if ((bits & bit) != 0) power = power * x;
    }
    return exponent < 0 ? 1.0f / power : power;
}

}  // namespace quadrille
