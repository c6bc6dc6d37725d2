// A short array of lanes that stays in registers.
#pragma once

#include <cstddef>
#include <utility>

namespace quadrille::detail {

/// GCC makes and copies a `std::array` of class type in a loop, which pins its elements to memory.
/// With one member each, they are separate variables to the optimiser. Index it with constants, or
/// in an unrolled loop.
template <class T, std::size_t N>
struct Several;

template <class T>
struct Several<T, 1> {
    T first{};

    constexpr const T& operator[](std::size_t /*i*/) const { return first; }
    constexpr T& operator[](std::size_t /*i*/) { return first; }
};

template <class T>
struct Several<T, 2> {
    T first{}, second{};

    constexpr const T& operator[](std::size_t i) const { return i == 0 ? first : second; }
    constexpr T& operator[](std::size_t i) { return i == 0 ? first : second; }
};

template <class T>
struct Several<T, 3> {
    T first{}, second{}, third{};

    constexpr const T& operator[](std::size_t i) const {
        return i == 0 ? first : i == 1 ? second : third;
    }
    constexpr T& operator[](std::size_t i) { return i == 0 ? first : i == 1 ? second : third; }
};

template <class T>
struct Several<T, 4> {
    T first{}, second{}, third{}, fourth{};

    constexpr const T& operator[](std::size_t i) const {
        return i == 0 ? first : i == 1 ? second : i == 2 ? third : fourth;
    }
    constexpr T& operator[](std::size_t i) {
        return i == 0 ? first : i == 1 ? second : i == 2 ? third : fourth;
    }
};

/// Element i is `make(i)`.
template <std::size_t N, class Make>
constexpr auto several(Make make) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return Several<decltype(make(std::size_t{})), N>{make(I)...};
    }
    (std::make_index_sequence<N>{});
}

/// Calls `visit(i)` for each i below N, with no loop left for the optimiser to unroll.
template <std::size_t N, class Visit>
constexpr void repeat(Visit visit) {
    [&]<std::size_t... I>(std::index_sequence<I...>) { (visit(I), ...); }
    (std::make_index_sequence<N>{});
}

}  // namespace quadrille::detail
