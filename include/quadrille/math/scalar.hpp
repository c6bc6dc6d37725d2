// The operations that every other function is built from, each in two forms that give the same
// bits: one for a plain number and one for lanes. A "scalar" is either.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include <quadrille/simd/lanes.hpp>

namespace quadrille {

namespace detail {

template <class T>
struct ScalarTraits {
    using Element = T;
    template <class U>
    using With = U;
    static constexpr bool wide = false;
};

template <class T, class Shape>
struct ScalarTraits<Lanes<T, Shape>> {
    using Element = T;
    template <class U>
    using With = Lanes<U, Shape>;
    static constexpr bool wide = true;
};

/// The type of one lane of `S`, or `S` itself if that is plain.
template <class S>
using Element = typename ScalarTraits<S>::Element;

/// `T`, as wide as `S` is.
template <class S, class T>
using Like = typename ScalarTraits<S>::template With<T>;

template <class S>
inline constexpr bool is_lanes = ScalarTraits<S>::wide;

}  // namespace detail

template <class S>
concept FloatScalar = std::same_as < detail::Element<S>,
float > ;
template <class S>
concept UintScalar = std::same_as<detail::Element<S>, std::uint32_t>;
template <class S>
concept IntScalar = std::same_as<detail::Element<S>, std::int32_t>;
template <class S>
concept IntegerScalar = IntScalar<S> || UintScalar<S>;
template <class S>
concept BoolScalar = std::same_as < detail::Element<S>,
bool > ;
template <class S>
concept NumberScalar = FloatScalar<S> || IntegerScalar<S>;
template <class S>
concept Scalar = NumberScalar<S> || BoolScalar<S>;

/// `condition ? if_true : if_false`, lane by lane. WGSL's `select` takes them in reverse order.
template <Scalar S>
constexpr S select(const detail::Like<S, bool>& condition, const S& if_true, const S& if_false) {
    if constexpr (detail::is_lanes<S>) {
        return S::apply([](auto c, auto a, auto b) { return simd::select(c, a, b); }, condition,
                        if_true, if_false);
    } else {
        return condition ? simd::hide_constant(if_true) : simd::hide_constant(if_false);
    }
}

/// The same 32 bits as a `To`.
template <NumberScalar To, NumberScalar S>
constexpr detail::Like<S, To> bitcast(const S& x) {
    if constexpr (detail::is_lanes<S>) {
        return detail::Like<S, To>::apply(
            [](auto part) { return simd::reinterpret<simd::Register<To>>(part); }, x);
    } else {
        return std::bit_cast<To>(x);
    }
}

/// `a < b ? a : b`, so a NaN on either side gives `b`.
template <NumberScalar S>
constexpr S min(const S& a, const S& b) {
    if constexpr (detail::is_lanes<S>) {
        return S::apply([](auto x, auto y) { return simd::min(x, y); }, a, b);
    } else {
        return a < b ? simd::hide_constant(a) : simd::hide_constant(b);
    }
}

/// `a > b ? a : b`, so a NaN on either side gives `b`.
template <NumberScalar S>
constexpr S max(const S& a, const S& b) {
    if constexpr (detail::is_lanes<S>) {
        return S::apply([](auto x, auto y) { return simd::max(x, y); }, a, b);
    } else {
        return a > b ? simd::hide_constant(a) : simd::hide_constant(b);
    }
}

namespace detail {

/// Compilers turn a plain −fma(a, b, c) into −a·b − c, which gives a zero the other sign. Adding
/// this to the result changes no number, but hides from them where it came from.
extern const float hidden_negative_zero;

}  // namespace detail

/// a·b + c with one rounding, on every CPU. Nothing else is ever fused.
template <FloatScalar F>
F fma(const F& a, const F& b, const F& c) {
    if constexpr (detail::is_lanes<F>) {
        return F::apply([](auto x, auto y, auto z) { return simd::fma(x, y, z); }, a, b, c);
    } else {
        return __builtin_fmaf(a, b, c) + detail::hidden_negative_zero;
    }
}

#define QUADRILLE_EXACT(name, builtin)                                      \
    template <FloatScalar F>                                                \
    F name(const F& x) {                                                    \
        if constexpr (detail::is_lanes<F>) {                                \
            return F::apply([](auto part) { return simd::name(part); }, x); \
        } else {                                                            \
            return builtin(x);                                              \
        }                                                                   \
    }
QUADRILLE_EXACT(sqrt, __builtin_sqrtf)
QUADRILLE_EXACT(floor, __builtin_floorf)
QUADRILLE_EXACT(ceil, __builtin_ceilf)
QUADRILLE_EXACT(trunc, __builtin_truncf)
QUADRILLE_EXACT(round, __builtin_nearbyintf)  ///< Ties go to even, unlike in C.
#undef QUADRILLE_EXACT

// Beside these two overloads, a call that could mean C's `round` fails to compile.
inline float round(float x) { return round<float>(x); }
double round(double) = delete;

namespace detail {

/// `static_cast`. A float must fit the integer type: `to_int` and `to_uint` saturate instead.
template <class To, NumberScalar S>
constexpr Like<S, To> convert(const S& x) {
    if constexpr (is_lanes<S>) {
        return Like<S, To>::apply([](auto part) { return simd::convert<To>(part); }, x);
    } else {
        return static_cast<To>(x);
    }
}

/// The nearest integer, ties to even. It must fit.
template <FloatScalar F>
Like<F, std::int32_t> nearest_int(const F& x) {
    if constexpr (is_lanes<F>) {
        return Like<F, std::int32_t>::apply([](auto part) { return simd::nearest_int(part); }, x);
    } else {
        return static_cast<std::int32_t>(__builtin_nearbyintf(x));
    }
}

}  // namespace detail
}  // namespace quadrille
