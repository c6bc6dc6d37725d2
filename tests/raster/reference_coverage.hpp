// The coverage rules, taken literally, in exact integers. Nothing here is fast.
#pragma once

#include <array>
#include <cstdint>

namespace quadrille::test {

/// In 1/256 pixels, with y down.
struct Point {
    std::int64_t x = 0, y = 0;

    bool operator==(const Point&) const = default;
    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

inline std::int64_t dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }

/// Twice the area: positive if a, b, c run anticlockwise in the image.
inline std::int64_t area(Point a, Point b, Point c) {
    return (c.x - a.x) * (b.y - a.y) - (b.x - a.x) * (c.y - a.y);
}

bool triangle_covers(Point a, Point b, Point c, Point sample);
/// A line with one sample per pixel.
bool line_exits_diamond(Point start, Point end, Point pixel_centre);
/// A line with four.
bool rectangle_covers(Point start, Point end, Point sample);
bool point_covers(Point point, Point pixel_centre);

}  // namespace quadrille::test
