// Hyperbolic functions. The textbook formulas cancel near zero and overflow before their results
// do, so these are rearranged.
#pragma once

#include <numbers>

#include <quadrille/math/exponential.hpp>

namespace quadrille {

namespace detail {

/// e^|x| / 2, which is finite for as long as sinh and cosh are.
template <FloatScalar F>
F half_exp_of_size(const F& x) {
    return exp2(fma(abs(x), std::numbers::log2e_v<float>, -1.0f));
}

/// log(1 + x). The second term restores what rounding the sum lost, which is all of a tiny `x`.
template <FloatScalar F>
F log_one_plus(const F& x) {
    const F sum = 1.0f + x;
    return log(sum) + select(sum < infinity, (x - (sum - 1.0f)) / sum, 0.0f);
}

/// asinh and acosh of `x`, given as log(1 + excess). For a huge `x`, whose square overflows in
/// `excess`, both equal log(x) + log(2).
template <FloatScalar F>
F inverse_hyperbolic(const F& x, const F& excess) {
    const auto huge = x > 0x1p30f;
    return log_one_plus(select(huge, x, excess)) + select(huge, std::numbers::ln2_v<float>, 0.0f);
}

}  // namespace detail

template <FloatScalar F>
F sinh(const F& x) {
    const F x2 = x * x;
    const F taylor = detail::polynomial(x2, 1.0f / 6, 1.0f / 120, 1.0f / 5040, 1.0f / 362880);
    const F growing = detail::half_exp_of_size(x);
    return select(x2 < 1.0f, fma(x * x2, taylor, x),
                  detail::times_sign_of(growing - 0.25f / growing, x));
}
QUADRILLE_LIFT_TRANSCENDENTAL(sinh)

template <FloatScalar F>
F cosh(const F& x) {
    const F growing = detail::half_exp_of_size(x);
    return growing + 0.25f / growing;
}
QUADRILLE_LIFT_TRANSCENDENTAL(cosh)

template <FloatScalar F>
F tanh(const F& x) {
    // The result has rounded to ±1 by these bounds. Far beyond them the quotient is ∞ / ∞.
    const F bounded = detail::clamp_keeping_nan(x, -10.0f, 10.0f);
    return sinh(bounded) / cosh(bounded);
}
QUADRILLE_LIFT_TRANSCENDENTAL(tanh)

template <FloatScalar F>
F asinh(const F& x) {
    const F size = abs(x);
    const F excess = size + x * x / (1.0f + sqrt(fma(x, x, F(1.0f))));
    return detail::times_sign_of(detail::inverse_hyperbolic(size, excess), x);
}
QUADRILLE_LIFT_TRANSCENDENTAL(asinh)

/// NaN below 1.
template <FloatScalar F>
F acosh(const F& x) {
    const F excess = (x - 1.0f) + sqrt(fma(x, x, F(-1.0f)));
    return select(x >= 1.0f, detail::inverse_hyperbolic(x, excess), detail::not_a_number);
}
QUADRILLE_LIFT_TRANSCENDENTAL(acosh)

/// Infinite at ±1, and NaN beyond.
template <FloatScalar F>
F atanh(const F& x) {
    const F size = abs(x);
    return detail::times_sign_of(0.5f * detail::log_one_plus(2.0f * size / (1.0f - size)), x);
}
QUADRILLE_LIFT_TRANSCENDENTAL(atanh)

}  // namespace quadrille
