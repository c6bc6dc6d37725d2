// Functions of whole vectors. Plain and wide operands mix freely.
#pragma once

#include <cstddef>
#include <utility>

#include <quadrille/math/common.hpp>

namespace quadrille {

namespace detail {

/// The sum of a[i]·b[i] up to index Last, fused in ascending order.
template <std::size_t Last, class A, class B>
auto sum_of_products(const A& a, const B& b) {
    if constexpr (Last == 0) {
        return a[0] * b[0];
    } else {
        return fma(a[Last], b[Last], sum_of_products<Last - 1>(a, b));
    }
}

}  // namespace detail

template <FloatScalar A, FloatScalar B, std::size_t N>
auto dot(const Vec<A, N>& a, const Vec<B, N>& b) {
    return detail::sum_of_products<N - 1>(a, b);
}

/// Wraps on overflow.
template <IntegerScalar A, IntegerScalar B, std::size_t N>
constexpr auto dot(const Vec<A, N>& a, const Vec<B, N>& b) {
    const auto products = to_uint(a) * to_uint(b);
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return bitcast<detail::Element<detail::Common<A, B>>>((products[I] + ...));
    }
    (std::make_index_sequence<N>{});
}

template <FloatScalar A, FloatScalar B>
auto cross(const Vec<A, 3>& a, const Vec<B, 3>& b) {
    return a.template swizzle<"yzx">() * b.template swizzle<"zxy">() -
           a.template swizzle<"zxy">() * b.template swizzle<"yzx">();
}

template <FloatScalar F, std::size_t N>
F length(const Vec<F, N>& v) {
    return sqrt(dot(v, v));
}

template <FloatScalar F>
constexpr F length(const F& x) {
    return abs(x);
}

template <FloatOperand A, FloatOperand B>
requires(detail::size_of<A> == detail::size_of<B>) auto distance(const A& a, const B& b) {
    return length(a - b);
}

/// The zero vector gives NaNs.
template <FloatScalar F, std::size_t N>
Vec<F, N> normalize(const Vec<F, N>& v) {
    return v * inverse_sqrt(dot(v, v));
}

/// `incident` mirrored in the surface with the given unit normal.
template <FloatScalar A, FloatScalar B, std::size_t N>
auto reflect(const Vec<A, N>& incident, const Vec<B, N>& normal) {
    return fma(normal, -2.0f * dot(normal, incident), incident);
}

/// The unit vector `incident`, bent by Snell's law at a surface whose unit normal faces it. `eta`
/// is the refractive index that it leaves over the one it enters. Total internal reflection gives
/// zero.
template <FloatScalar A, FloatScalar B, FloatScalar Ratio, std::size_t N>
auto refract(const Vec<A, N>& incident, const Vec<B, N>& normal, const Ratio& eta) {
    const auto cos_in = -dot(normal, incident);
    const auto cos_out_squared = fma(eta * eta, fma(cos_in, cos_in, -1.0f), 1.0f);
    const auto bent = fma(normal, fma(eta, cos_in, -sqrt(cos_out_squared)), incident * eta);
    return select(cos_out_squared < 0.0f, 0.0f, bent);
}

/// `v` if `reference` points against `incident`, otherwise −v.
template <FloatScalar A, FloatScalar B, FloatScalar C, std::size_t N>
auto face_forward(const Vec<A, N>& v, const Vec<B, N>& incident, const Vec<C, N>& reference) {
    return select(dot(incident, reference) < 0.0f, v, -v);
}

}  // namespace quadrille
