// The fields of a user's struct, found without any help from the user.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace quadrille::detail {

inline constexpr std::size_t max_fields = 20;

template <std::size_t>
struct AnyField {
    template <class T>
    operator T() const;
};

template <class T, std::size_t... I>
constexpr bool takes_initialisers(std::index_sequence<I...> /*count*/) {
    return requires { T{AnyField<I>{}...}; };
}

/// An aggregate has as many fields as it takes initialisers.
template <class T, std::size_t N = 0>
constexpr std::size_t field_count() {
    if constexpr (N <= max_fields && takes_initialisers<T>(std::make_index_sequence<N + 1>{})) {
        return field_count<T, N + 1>();
    } else {
        return N;
    }
}

/// Calls `visit` once, with every field of `object`.
template <class T, class Visit>
constexpr auto with_fields(T& object, Visit visit) {
    constexpr std::size_t count = field_count<std::remove_const_t<T>>();
    if constexpr (count == 0) return visit();
#define QUADRILLE_FIELDS(size, ...)   \
    if constexpr (count == size) {    \
        auto& [__VA_ARGS__] = object; \
        return visit(__VA_ARGS__);    \
    }
    QUADRILLE_FIELDS(1, a)
    QUADRILLE_FIELDS(2, a, b)
    QUADRILLE_FIELDS(3, a, b, c)
    QUADRILLE_FIELDS(4, a, b, c, d)
    QUADRILLE_FIELDS(5, a, b, c, d, e)
    QUADRILLE_FIELDS(6, a, b, c, d, e, f)
    QUADRILLE_FIELDS(7, a, b, c, d, e, f, g)
    QUADRILLE_FIELDS(8, a, b, c, d, e, f, g, h)
    QUADRILLE_FIELDS(9, a, b, c, d, e, f, g, h, i)
    QUADRILLE_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
    QUADRILLE_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
    QUADRILLE_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    QUADRILLE_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    QUADRILLE_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    QUADRILLE_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    QUADRILLE_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    QUADRILLE_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    QUADRILLE_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    QUADRILLE_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
    QUADRILLE_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
#undef QUADRILLE_FIELDS
}

}  // namespace quadrille::detail
