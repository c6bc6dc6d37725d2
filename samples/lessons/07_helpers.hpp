// The two things that lesson 7 prints: a quad with a helper lane, and what helpers cost.
#pragma once

#include <iomanip>
#include <iostream>

#include <quadrille/inspect.hpp>
#include <quadrille/quadrille.hpp>

namespace helpers {

using namespace quadrille;

/// A lane's inputs are the position's four numbers, then uv. Its last probe is the mip level.
inline void print_lane(const LaneRecord& lane) {
    const Vec2 pixel{lane.inputs[0], lane.inputs[1]}, uv{lane.inputs[4], lane.inputs[5]};
    const double level = lane.probes.back().values[0];
    std::cout << std::fixed << std::setprecision(1) << '(' << pixel.x << ", " << pixel.y << ") "
              << (lane.is_helper() ? "helper " : "covered");
    std::cout << std::setprecision(3) << "  uv " << uv.x << ' ' << uv.y;
    std::cout << std::setprecision(1) << "  level " << level << '\n';
}

/// The quad whose top-left pixel is (x, y).
inline void print_quad(const PassRecord& pass, std::uint32_t x, std::uint32_t y) {
    for (const QuadRecord& quad : pass.quads) {
        if (quad.x != x || quad.y != y) continue;
        for (const LaneRecord& lane : quad.lanes) print_lane(lane);
    }
}

/// Fills 64×64 pixels with squares of two triangles each, and counts the lanes that this takes.
inline void print_waste(std::uint32_t side) {
    const std::uint32_t across = 64 / side;
    const auto vertex = [&](Vec2 corner, InstanceIndex square) {
        const Vec2 cell = to_float(UVec2{square.value % across, square.value / across});
        return Vec4{(cell + corner) * (2 / to_float(across)) - 1.0f, 0, 1};
    };
    const auto fragment = [](Vec4 /*position*/) { return Vec4{1}; };
    const Buffer<Vec2> corners{{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    const DrawCall squares{.attributes = corners, .instances = across * across};

    const StatisticsQuery query;
    draw({.colors = {{Image{64, 64}}}, .statistics = query}, squares, vertex, fragment);
    std::cout << "Side " << std::setw(2) << side << ": " << query.result().fragment_invocations
              << " fragments, " << query.result().helper_lanes << " helpers\n";
}

}  // namespace helpers
