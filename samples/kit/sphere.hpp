// A mesh for lessons that are about something else.
#pragma once

#include <vector>

#include <quadrille/math.hpp>
#include <quadrille/resource/buffer.hpp>

/// The corners of triangles on a sphere of radius 1, where each point is its own normal.
inline quadrille::Buffer<quadrille::Vec3> make_sphere() {
    using namespace quadrille;
    constexpr int rings = 48;
    std::vector<Vec3> corners;
    for (int ring = 0; ring < rings; ++ring) {
        for (int side = 0; side < 2 * rings; ++side) {
            for (const IVec2 corner : {IVec2{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}}) {
                const Vec2 angle = to_float(IVec2{ring, side} + corner) * radians(180.0f / rings);
                const float radius = sin(angle.x);
                corners.emplace_back(radius * sin(angle.y), cos(angle.x), radius * cos(angle.y));
            }
        }
    }
    return Buffer{corners};
}
