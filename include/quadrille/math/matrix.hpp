// Column-major matrices, which multiply column vectors as WGSL's do.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include <quadrille/math/geometric.hpp>

namespace quadrille {

template <class T, std::size_t Columns, std::size_t Rows>
struct Mat {
    using Column = Vec<T, Rows>;
    std::array<Column, Columns> columns{};

    /// All zeros.
    constexpr Mat() = default;

    constexpr Mat(const Column& a, const Column& b) requires(Columns == 2) : columns{a, b} {}
    constexpr Mat(const Column& a, const Column& b, const Column& c) requires(Columns == 3)
        : columns{a, b, c} {}
    constexpr Mat(const Column& a, const Column& b, const Column& c,
                  const Column& d) requires(Columns == 4)
        : columns{a, b, c, d} {}

    /// The same plain matrix in every lane.
    template <std::same_as<float> Plain>
    requires detail::is_lanes<T>
    constexpr Mat(const Mat<Plain, Columns, Rows>& plain)
        : Mat(from_columns([&](std::size_t c) { return Column{plain[c]}; })) {}

    /// GLM's matrices convert both ways.
    template <detail::ForeignMatOf<Columns, Rows> M>
    constexpr Mat(const M& m)
        : Mat(from_columns(
              [&](std::size_t c) { return Column(m[static_cast<typename M::length_type>(c)]); })) {}

    template <detail::ForeignMatOf<Columns, Rows> M>
    requires std::same_as<typename M::value_type, T>
    constexpr operator M() const {
        return [this]<std::size_t... C>(std::index_sequence<C...>) {
            return M{typename M::col_type(columns[C])...};
        }
        (std::make_index_sequence<Columns>{});
    }

    /// Column c is `column_at(c)`.
    template <class F>
    static constexpr Mat from_columns(F column_at) {
        return [&]<std::size_t... C>(std::index_sequence<C...>) { return Mat{column_at(C)...}; }
        (std::make_index_sequence<Columns>{});
    }

    static constexpr Mat identity() requires(Columns == Rows) {
        Mat<float, Columns, Rows> m;
        for (std::size_t i = 0; i < Rows; ++i) m[i][i] = 1;
        return m;
    }

    constexpr const Column& operator[](std::size_t column) const& { return columns[column]; }
    constexpr Column& operator[](std::size_t column) & { return columns[column]; }

    [[nodiscard]] constexpr Vec<T, Columns> row(std::size_t r) const {
        return [&]<std::size_t... C>(std::index_sequence<C...>) {
            return Vec<T, Columns>{columns[C][r]...};
        }
        (std::make_index_sequence<Columns>{});
    }

    constexpr Mat& operator+=(const auto& b) { return *this = *this + b; }
    constexpr Mat& operator-=(const auto& b) { return *this = *this - b; }
    constexpr Mat& operator*=(const auto& b) { return *this = *this * b; }
};

using Mat2 = Mat<float, 2, 2>;
using Mat3 = Mat<float, 3, 3>;
using Mat4 = Mat<float, 4, 4>;

template <class T, std::size_t C, std::size_t R>
constexpr Mat<T, R, C> transpose(const Mat<T, C, R>& m) {
    return Mat<T, R, C>::from_columns([&](std::size_t r) { return m.row(r); });
}

/// The upper left 3×3 block: a transform without its translation.
template <class T>
constexpr Mat<T, 3, 3> to_mat3(const Mat<T, 4, 4>& m) {
    return {m[0].xyz(), m[1].xyz(), m[2].xyz()};
}

template <class A, class B, std::size_t C, std::size_t R>
constexpr auto operator+(const Mat<A, C, R>& a, const Mat<B, C, R>& b) {
    return Mat<detail::Common<A, B>, C, R>::from_columns(
        [&](std::size_t c) { return a[c] + b[c]; });
}

template <class A, class B, std::size_t C, std::size_t R>
constexpr auto operator-(const Mat<A, C, R>& a, const Mat<B, C, R>& b) {
    return Mat<detail::Common<A, B>, C, R>::from_columns(
        [&](std::size_t c) { return a[c] - b[c]; });
}

template <class T, NumberScalar S, std::size_t C, std::size_t R>
constexpr auto operator*(const Mat<T, C, R>& m, const S& factor) {
    return Mat<detail::Common<T, S>, C, R>::from_columns(
        [&](std::size_t c) { return m[c] * factor; });
}

template <class T, NumberScalar S, std::size_t C, std::size_t R>
constexpr auto operator*(const S& factor, const Mat<T, C, R>& m) {
    return m * factor;
}

template <class A, class B, std::size_t C, std::size_t R>
auto operator*(const Mat<A, C, R>& m, const Vec<B, C>& v) {
    return detail::sum_of_products<C - 1>(m, v);
}

template <class A, class B, std::size_t C, std::size_t R>
auto operator*(const Vec<A, R>& v, const Mat<B, C, R>& m) {
    return transpose(m) * v;
}

template <class A, class B, std::size_t C, std::size_t K, std::size_t R>
auto operator*(const Mat<A, K, R>& a, const Mat<B, C, K>& b) {
    return Mat<detail::Common<A, B>, C, R>::from_columns([&](std::size_t c) { return a * b[c]; });
}

}  // namespace quadrille
