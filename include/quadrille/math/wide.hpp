// The two spellings of a shader's types.
#pragma once

#include <cstddef>

#include <quadrille/math/matrix.hpp>

namespace quadrille {

namespace detail {

template <class T>
struct Widen;
template <Scalar T>
struct Widen<T> {
    using Type = Lanes<Element<T>, Warp>;
};
template <class T, std::size_t N>
struct Widen<Vec<T, N>> {
    using Type = Vec<typename Widen<T>::Type, N>;
};
template <class T, std::size_t C, std::size_t R>
struct Widen<Mat<T, C, R>> {
    using Type = Mat<typename Widen<T>::Type, C, R>;
};

}  // namespace detail

/// One `T` for each lane of a warp. `Wide<Vec3>` is a vector of three `Wide<float>`.
template <class T>
using Wide = typename detail::Widen<T>::Type;

/// `T` itself. A shader that is a template on `Plain` or `Wide` serves both spellings.
template <class T>
using Plain = T;

}  // namespace quadrille
