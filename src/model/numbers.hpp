// Arithmetic that every format's loader needs.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include <quadrille/math/vector.hpp>

namespace quadrille::loader {

/// A position or a direction in a file's own coordinates, for which floats may be too coarse.
using Point = std::array<double, 3>;

inline Point widen(const Vec3& v) { return {v.x, v.y, v.z}; }

/// `v` at unit length, or zero if it has no direction.
inline Vec3 direction_of(const Point& v) {
    const double size = std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    if (size == 0 || !std::isfinite(size)) return {};
    return {v[0] / size, v[1] / size, v[2] / size};
}

/// It works in double, because the square of a tiny face's area underflows a float.
inline Vec3 unit_or_zero(const Vec3& v) { return direction_of(widen(v)); }

/// No value in a material can make a shader's arithmetic overflow.
inline constexpr double largest_factor = 1e6;

/// `value` brought into a range. NaN becomes `low`.
inline float limit(double value, double low = -largest_factor, double high = largest_factor) {
    return static_cast<float>(std::min(std::max(low, value), high));
}

inline Vec3 limit_color(const double* rgb, double high = largest_factor) {
    return {limit(rgb[0], 0, high), limit(rgb[1], 0, high), limit(rgb[2], 0, high)};
}

}  // namespace quadrille::loader
