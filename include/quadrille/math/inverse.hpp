// Determinants and inverses of square matrices, by Cramer's rule.
#pragma once

#include <cstddef>

#include <quadrille/math/matrix.hpp>

namespace quadrille {

namespace detail {

/// The cross product of four dimensions: its dot product with v is the determinant of (v, a, b, c).
template <FloatScalar F>
Vec<F, 4> cross4(const Vec<F, 4>& a, const Vec<F, 4>& b, const Vec<F, 4>& c) {
    const Vec<F, 3> bc = cross(b.xyz(), c.xyz());
    const Vec<F, 3> ca = cross(c.xyz(), a.xyz());
    const Vec<F, 3> ab = cross(a.xyz(), b.xyz());
    return {bc * a.w + ca * b.w + ab * c.w, -dot(a.xyz(), bc)};
}

/// Column i is perpendicular to every column of `m` but m[i], with which its dot product is the
/// determinant.
template <FloatScalar F, std::size_t N>
Mat<F, N, N> cofactors(const Mat<F, N, N>& m) {
    if constexpr (N == 2) {
        return {{m[1].y, -m[1].x}, {-m[0].y, m[0].x}};
    } else if constexpr (N == 3) {
        return {cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])};
    } else {
        return {cross4(m[1], m[2], m[3]), cross4(m[2], m[0], m[3]), cross4(m[0], m[1], m[3]),
                cross4(m[1], m[0], m[2])};
    }
}

}  // namespace detail

template <FloatScalar F, std::size_t N>
F determinant(const Mat<F, N, N>& m) {
    return dot(m[0], detail::cofactors(m)[0]);
}

/// A matrix whose determinant is 0 gives infinities and NaNs.
template <FloatScalar F, std::size_t N>
Mat<F, N, N> inverse(const Mat<F, N, N>& m) {
    const Mat<F, N, N> cofactors = detail::cofactors(m);
    return transpose(cofactors) * (1.0f / dot(m[0], cofactors[0]));
}

/// Keeps normals perpendicular to a surface that `model` transforms. Their length may change.
template <FloatScalar F>
Mat<F, 3, 3> normal_matrix(const Mat<F, 4, 4>& model) {
    return transpose(inverse(to_mat3(model)));
}

}  // namespace quadrille
