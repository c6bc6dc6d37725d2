// Where a recorded primitive lies on the screen.
#pragma once

#include <vector>

#include <quadrille/inspect/records.hpp>

namespace quadrille::detail {

/// Its corners in pixels, after any clipping. There are none if nothing was left.
std::vector<Vec2> outline_of(const DrawRecord& draw, const PrimitiveRecord& primitive);

/// In pixels.
double area_of(const std::vector<Vec2>& outline);

}  // namespace quadrille::detail
