// The colours of the course's pictures.
#pragma once

#include <quadrille/math.hpp>

inline constexpr quadrille::Vec3 night{0.08, 0.12, 0.2};
inline constexpr quadrille::Vec3 teal{0.16, 0.72, 0.68};
inline constexpr quadrille::Vec3 amber{1, 0.76, 0.28};
inline constexpr quadrille::Vec3 coral{0.96, 0.4, 0.36};
inline constexpr quadrille::Vec3 paper{0.96, 0.96, 0.92};
