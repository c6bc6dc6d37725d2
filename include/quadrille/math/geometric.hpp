// Functions of whole vectors. Plain and wide operands mix freely.
#pragma once

#include <cstddef>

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

template <FloatScalar A, FloatScalar B>
auto cross(const Vec<A, 3>& a, const Vec<B, 3>& b) {
    return a.template swizzle<"yzx">() * b.template swizzle<"zxy">() -
           a.template swizzle<"zxy">() * b.template swizzle<"yzx">();
}

template <FloatScalar F, std::size_t N>
F length(const Vec<F, N>& v) {
    return sqrt(dot(v, v));
}

template <FloatScalar A, FloatScalar B, std::size_t N>
auto distance(const Vec<A, N>& a, const Vec<B, N>& b) {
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

}  // namespace quadrille
