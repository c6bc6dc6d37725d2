// Trigonometric functions, from arithmetic that every CPU rounds alike.
#pragma once

#include <cstdint>
#include <numbers>

#include <quadrille/math/common.hpp>

namespace quadrille {

namespace detail {

/// sin(x − half_turns·π), where that angle is within a quarter turn of zero.
template <FloatScalar F>
F sine_of_remainder(const F& x, const F& half_turns) {
    constexpr auto pi_error = static_cast<float>(std::numbers::pi - double{pi});
    const F r = fma(half_turns, -pi_error, fma(half_turns, -pi, x));
    const F r2 = r * r;
    return fma(r * r2,
               polynomial(r2, -0.166666597f, 0.0083330553f, -0.000198087815f, 2.60387128e-06f), r);
}

}  // namespace detail

template <FloatScalar F>
F sin(const F& x) {
    const F shifted = fma(x, std::numbers::inv_pi_v<float>, detail::rounding_magic);
    const F value = detail::sine_of_remainder(x, shifted - detail::rounding_magic);
    return detail::flip_sign(value, bitcast<std::uint32_t>(shifted) << 31U);
}
QUADRILLE_LIFT_TRANSCENDENTAL(sin)

template <FloatScalar F>
F cos(const F& x) {
    const F shifted = fma(x, std::numbers::inv_pi_v<float>, 0.5f) + detail::rounding_magic;
    const F value = detail::sine_of_remainder(x, shifted - detail::rounding_magic - 0.5f);
    return detail::flip_sign(value, bitcast<std::uint32_t>(shifted) << 31U);
}
QUADRILLE_LIFT_TRANSCENDENTAL(cos)

template <FloatScalar F>
F tan(const F& x) {
    return sin(x) / cos(x);
}
QUADRILLE_LIFT_TRANSCENDENTAL(tan)

}  // namespace quadrille
