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
    // With these coefficients the result is exactly 1 at a quarter turn, and never more.
    const F series =
        polynomial(r2, -0.166666597f, 0.00833306741f, -0.000198091104f, 2.60348816e-06f);
    // A huge x has its half turns miscounted, which leaves an r where the polynomial is unbounded.
    return select(r2 > 9.0f, F(0.0f), fma(r * r2, series, r));
}

/// atan(t), for t from 0 to 1.
template <FloatScalar F>
F arctangent_in_octant(const F& t) {
    const F t2 = t * t;
    const F series = polynomial(t2, -0.333331525f, 0.199937716f, -0.142110512f, 0.106659919f,
                                -0.0755219087f, 0.0432116203f, -0.0163678005f, 0.00292066438f);
    return fma(t * t2, series, t);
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

/// The angle of the point (x, y), from −π to π. Zeros and infinities give what they give in C.
template <FloatScalar F>
F atan2(const F& y, const F& x) {
    const F run = abs(x);
    const F rise = abs(y);
    const auto steep = rise > run;
    const F quotient = select(steep, run, rise) / select(steep, rise, run);
    // Equal sides are set apart, since 0 / 0 and ∞ / ∞ are NaN.
    const F slope = select(rise == run, to_float(run > 0.0f), quotient);
    const F in_octant = detail::arctangent_in_octant(slope);
    const F in_quadrant = select(steep, pi / 2 - in_octant, in_octant);
    const auto leftward = bitcast<std::int32_t>(x) < 0;
    return detail::times_sign_of(select(leftward, pi - in_quadrant, in_quadrant), y);
}
inline float atan2(float y, float x) { return atan2<float>(y, x); }
inline float atan2(float y, int x) { return atan2(y, to_float(x)); }
inline float atan2(int y, float x) { return atan2(to_float(y), x); }
double atan2(double, double) = delete;
QUADRILLE_LIFT(atan2)

template <FloatScalar F>
F atan(const F& x) {
    return atan2(x, F(1.0f));
}
QUADRILLE_LIFT_TRANSCENDENTAL(atan)

/// NaN outside [−1, 1].
template <FloatScalar F>
F asin(const F& x) {
    return atan2(x, sqrt(fma(-x, x, F(1.0f))));
}
QUADRILLE_LIFT_TRANSCENDENTAL(asin)

/// NaN outside [−1, 1].
template <FloatScalar F>
F acos(const F& x) {
    return atan2(sqrt(fma(-x, x, F(1.0f))), x);
}
QUADRILLE_LIFT_TRANSCENDENTAL(acos)

}  // namespace quadrille
