// The coverage rules. Each primitive is a region bounded by three or four edges, so that one
// rasterizer serves them all.
#pragma once

#include <array>

#include "geometry/screen.hpp"

namespace quadrille::detail {

/// The side of a line through (x, y) that `normal` points to. All are in 1/256 pixels.
struct HalfPlane {
    Ints normal_x, normal_y, x, y;
    Mask inclusive;
};

/// Top-left rule (Direct3D 11.3, 3.4.2.1): a sample exactly on an edge is covered only if that is a
/// top or left edge. Without it, triangles sharing the edge would both blend the pixel.
inline HalfPlane top_left(const Ints& normal_x, const Ints& normal_y, const Ints& x,
                          const Ints& y) {
    return {normal_x, normal_y, x, y, normal_x > 0 || (normal_x == 0 && normal_y > 0)};
}

inline Several<HalfPlane, 3> triangle_edges(const Corners& c, const Mask& clockwise) {
    const auto edge = [&](std::size_t from, std::size_t to) {
        const Ints dx = c.x[to] - c.x[from];
        const Ints dy = c.y[to] - c.y[from];
        return top_left(select(clockwise, -dy, dy), select(clockwise, dx, -dx), c.x[from],
                        c.y[from]);
    };
    return {edge(0, 1), edge(1, 2), edge(2, 0)};
}

/// Every sample of one pixel. A point on a border belongs to the pixel above or to the left.
inline Several<HalfPlane, 4> point_edges(const Corners& c) {
    const Ints left = (c.x[0] - 1) & ~255;
    const Ints top = (c.y[0] - 1) & ~255;
    return {top_left(1, 0, left, top), top_left(-1, 0, left + 256, top), top_left(0, 1, left, top),
            top_left(0, -1, left, top + 256)};
}

/// With several samples, a line is a rectangle one pixel wide.
inline Several<HalfPlane, 4> rectangle_edges(const Corners& c) {
    const Ints dx = c.x[1] - c.x[0];
    const Ints dy = c.y[1] - c.y[0];
    const Vec<Floats, 2> across{to_float(-dy), to_float(dx)};
    const Floats scale = 128.0f / sqrt(fma(across.y, across.y, across.x * across.x));
    const Ints x = nearest_int(across.x * scale);
    const Ints y = nearest_int(across.y * scale);
    return {top_left(-dy, dx, c.x[0] - x, c.y[0] - y), top_left(dy, -dx, c.x[0] + x, c.y[0] + y),
            top_left(dx, dy, c.x[0], c.y[0]), top_left(-dx, -dy, c.x[1], c.y[1])};
}

/// Diamond-exit rule (Direct3D 11.3, 3.4.3): a pixel is drawn if the line leaves the diamond inside
/// it. At each step along its longer axis a line crosses one diamond, the one whose centre is
/// within half a pixel of it; that gives two edges. The other two say where the steps start and
/// end.
inline Several<HalfPlane, 4> diamond_edges(const Corners& c) {
    const Ints dx = c.x[1] - c.x[0];
    const Ints dy = c.y[1] - c.y[0];
    const Mask steep = abs(dy) > abs(dx);
    const Mask forwards = select(steep, dy, dx) > 0;

    // The pixel border that separates the diamonds which the line has left from those it has not.
    const auto border_at = [&](std::size_t end) {
        const Ints from_centre_x = ((c.x[end] - 1) & 255) - 127;
        const Ints from_centre_y = ((c.y[end] - 1) & 255) - 127;
        // The diamond has its two lower edges, its bottom corner and, for steep lines, its right
        // one.
        const Mask owns_rim = from_centre_y > 0 || (steep && from_centre_x == 128);
        const Mask in_diamond =
            abs(from_centre_x) + abs(from_centre_y) < select(owns_rim, 129, 128);
        const Ints past_centre = select(steep, from_centre_y, from_centre_x);
        const Ints centre = select(steep, c.y[end], c.x[end]) - past_centre;
        return centre + select(select(in_diamond, !forwards, past_centre > 0), 128, -128);
    };
    const Ints start = border_at(0);
    const Ints end = border_at(1);
    const Ints heading = select(forwards, 1, -1);
    const Ints along_x = select(steep, 0, heading);
    const Ints along_y = select(steep, heading, 0);

    // This normal points down, or for a steep line to the right.
    const Ints normal_x = select(steep, dy, -dy) * heading;
    const Ints normal_y = select(steep, -dx, dx) * heading;
    const Ints half_x = select(steep, 128, 0);
    const Ints half_y = 128 - half_x;
    return {HalfPlane{normal_x, normal_y, c.x[0] - half_x, c.y[0] - half_y, true},
            HalfPlane{-normal_x, -normal_y, c.x[0] + half_x, c.y[0] + half_y, false},
            HalfPlane{along_x, along_y, start, start, true},
            HalfPlane{-along_x, -along_y, end, end, true}};
}

}  // namespace quadrille::detail
