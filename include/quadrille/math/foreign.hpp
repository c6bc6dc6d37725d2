// GLM's vectors and matrices, known by their members so that Quadrille need not include GLM.
#pragma once

#include <cstddef>

namespace quadrille::detail {

/// `bool_type` leaves out quaternions, whose order of components depends on a macro.
template <class V>
concept ForeignVec = requires(V v) {
    typename V::value_type;
    typename V::bool_type;
    v.y;
    v[0];
};

template <class M>
concept ForeignMat = ForeignVec<typename M::col_type> && ForeignVec<typename M::row_type>;

/// GLM's own `length()` is no constant when its intrinsics are on.
template <class V>
constexpr std::size_t foreign_size() {
    if (requires(V v) { v.w; }) return 4;
    if (requires(V v) { v.z; }) return 3;
    return 2;
}

template <class V, std::size_t N>
concept ForeignVecOf = ForeignVec<V> && foreign_size<V>()
== N;

template <class M, std::size_t Columns, std::size_t Rows>
concept ForeignMatOf =
    ForeignVecOf<typename M::row_type, Columns> && ForeignVecOf<typename M::col_type, Rows>;

}  // namespace quadrille::detail
