// Taking floats apart and putting them together. Each function takes scalars or vectors.
#pragma once

#include <cstdint>

#include <quadrille/math/common.hpp>

namespace quadrille {

template <class Floats>
struct ModfResult {
    Floats fract;
    Floats whole;
};

/// The parts of `x` after and before the point. Neither has the opposite sign to `x`.
template <FloatOperand V>
ModfResult<V> modf(const V& x) {
    const V whole = trunc(x);
    return {x - whole, whole};
}

template <class Floats, class Ints>
struct FrexpResult {
    Floats fract;
    Ints exp;
};

/// x = fract·2^exp, with |fract| in [½, 1). Zero, infinity and NaN give themselves and 0.
template <FloatOperand V>
constexpr auto frexp(const V& x) {
    constexpr std::uint32_t exponent_field = 0x7f80'0000;
    constexpr std::uint32_t exponent_of_half = 126;
    const V size = abs(x);
    const auto subnormal = size < 0x1p-126f;
    const auto bits = bitcast<std::uint32_t>(select(subnormal, x * 0x1p23f, x));
    const V fraction = bitcast<float>((bits & ~exponent_field) | (exponent_of_half << 23U));
    const auto exponent =
        to_int(((bits & exponent_field) >> 23U) - exponent_of_half) - select(subnormal, 23, 0);
    const auto ordinary = size > 0.0f && size < detail::infinity;
    return FrexpResult<V, decltype(to_int(x))>{select(ordinary, fraction, x),
                                               select(ordinary, exponent, 0)};
}

/// x·2^exponent, rounded only if that is subnormal or overflows.
template <FloatOperand V, IntegerOperand Exponent>
requires IntScalar<detail::Component<Exponent>>
constexpr auto ldexp(const V& x, const Exponent& exponent) {
    const auto parts = frexp(x);
    // The inner bounds keep the sum from wrapping. Beyond the outer ones lie only 0 and infinity.
    const auto total = clamp(parts.exp + clamp(exponent, -512, 512), -151, 129);
    // 2^total as two factors, since alone it may not fit a float. The first product is exact.
    const auto power_of_two = [](const auto& n) { return bitcast<float>((n + 127) << 23); };
    const auto half = total >> 1;
    return parts.fract * power_of_two(half) * power_of_two(total - half);
}

}  // namespace quadrille
