// How a value changes from pixel to pixel: a subtraction between the lanes of a 2×2 quad, which are
// top-left, top-right, bottom-left and bottom-right.
#pragma once

#include <cstddef>

#include <quadrille/math/wide.hpp>

namespace quadrille {

/// A plain fragment shader cannot see its neighbours, but can take this extra parameter: the coarse
/// derivatives of its input, field by field.
template <class Input>
struct Derivatives {
    Input dx, dy;
};

namespace detail {

[[noreturn]] void fail_without_quads();

/// Lanes A, B, C, D minus lanes E, F, G, H.
template <std::size_t... Lane, class T>
T quad_difference(const T& value) {
    static_assert(is_lanes<Component<T>>,
                  "Only a wide shader can see its neighbours. In a plain one, add a "
                  "Derivatives<Input> parameter.");
    if (!flow.has_quads) fail_without_quads();
    constexpr std::array lane{Lane...};
    return map(
        [&](const Wide<float>& x) {
            return quad_shuffle<lane[0], lane[1], lane[2], lane[3]>(x) -
                   quad_shuffle<lane[4], lane[5], lane[6], lane[7]>(x);
        },
        value);
}

}  // namespace detail

/// Right minus left, in the quad's top row.
template <Operand T>
T dpdx_coarse(const T& value) {
    return detail::quad_difference<1, 1, 1, 1, 0, 0, 0, 0>(value);
}

/// Bottom minus top, in the quad's left column.
template <Operand T>
T dpdy_coarse(const T& value) {
    return detail::quad_difference<2, 2, 2, 2, 0, 0, 0, 0>(value);
}

/// Right minus left, in the lane's own row.
template <Operand T>
T dpdx_fine(const T& value) {
    return detail::quad_difference<1, 1, 3, 3, 0, 0, 2, 2>(value);
}

/// Bottom minus top, in the lane's own column.
template <Operand T>
T dpdy_fine(const T& value) {
    return detail::quad_difference<2, 3, 2, 3, 0, 1, 0, 1>(value);
}

auto fwidth_coarse(const Operand auto& value) {
    return abs(dpdx_coarse(value)) + abs(dpdy_coarse(value));
}
auto fwidth_fine(const Operand auto& value) {
    return abs(dpdx_fine(value)) + abs(dpdy_fine(value));
}

auto dpdx(const Operand auto& value) { return dpdx_coarse(value); }
auto dpdy(const Operand auto& value) { return dpdy_coarse(value); }
auto fwidth(const Operand auto& value) { return fwidth_coarse(value); }

}  // namespace quadrille
