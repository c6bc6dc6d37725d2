// The reference rasterizer's first half: assembly, clipping, snapping and culling.
#pragma once

#include <cstdint>
#include <vector>

#include "raster/reference_coverage.hpp"
#include "raster/scene.hpp"

namespace quadrille::test {

struct ScreenVertex {
    Point at;
    double z, inverse_w, perspective, linear;
};

struct ScreenPrimitive {
    std::vector<ScreenVertex> corners;  ///< One, two or three.
    std::uint32_t provoking_vertex, instance, index;
    bool front_facing = true;
};

/// In the order in which they are drawn.
std::vector<ScreenPrimitive> screen_primitives(const SceneDraw& draw);

}  // namespace quadrille::test
