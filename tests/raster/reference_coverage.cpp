#include "raster/reference_coverage.hpp"

#include <cmath>
#include <cstdlib>
#include <utility>

namespace quadrille::test {
namespace {

/// For an edge of a shape that runs anticlockwise. Its top edge then points left, and its left
/// edges point down.
bool is_inside_edge(Point from, Point to, Point sample) {
    const std::int64_t side = area(from, to, sample);
    const bool is_top = to.y == from.y && to.x < from.x;
    const bool is_left = to.y > from.y;
    return side > 0 || (side == 0 && (is_top || is_left));
}

/// The values of t, from 0 at a segment's start to 1 at its end, that meet some conditions.
class Stretch {
public:
    /// Keeps those where `value + t·slope` is above zero, or if `or_zero`, is not below it.
    void require(std::int64_t value, std::int64_t slope, bool or_zero) {
        if (slope == 0) {
            impossible_ = impossible_ || value < 0 || (value == 0 && !or_zero);
            return;
        }
        const Limit limit{slope > 0 ? -value : value, std::abs(slope), or_zero};
        Limit& old = slope > 0 ? first_ : last_;
        const std::int64_t tighter = slope > 0 ? order(limit, old) : order(old, limit);
        if (tighter > 0 || (tighter == 0 && !or_zero)) old = limit;
    }

    [[nodiscard]] bool exists() const {
        const std::int64_t length = order(last_, first_);
        return !impossible_ && (length > 0 || (length == 0 && first_.included && last_.included));
    }

private:
    struct Limit {
        std::int64_t numerator, denominator;
        bool included;
    };
    static std::int64_t order(Limit a, Limit b) {
        return a.numerator * b.denominator - b.numerator * a.denominator;
    }

    Limit first_{0, 1, true}, last_{1, 1, true};
    bool impossible_ = false;
};

/// Whether any point of a segment lies in the diamond around the origin.
bool touches_diamond(Point start, Point end, bool has_right_corner) {
    // Along these two axes the diamond is a square, which owns the two sides that are lower in the
    // image. Of the corners, that gives it only the bottom one.
    Stretch inside;
    for (const Point axis : {Point{1, 1}, Point{-1, 1}}) {
        inside.require(128 + dot(axis, start), dot(axis, end - start), false);
        inside.require(128 - dot(axis, start), -dot(axis, end - start), true);
    }
    constexpr Point right{128, 0};
    return inside.exists() || (has_right_corner && area(start, end, right) == 0 &&
                               dot(start - right, end - right) <= 0);
}

}  // namespace

bool triangle_covers(Point a, Point b, Point c, Point sample) {
    if (area(a, b, c) < 0) std::swap(b, c);
    return area(a, b, c) > 0 && is_inside_edge(a, b, sample) && is_inside_edge(b, c, sample) &&
           is_inside_edge(c, a, sample);
}

bool line_exits_diamond(Point start, Point end, Point pixel_centre) {
    const bool y_major = std::abs(end.y - start.y) > std::abs(end.x - start.x);
    return touches_diamond(start - pixel_centre, end - pixel_centre, y_major) &&
           !touches_diamond(end - pixel_centre, end - pixel_centre, y_major);
}

bool rectangle_covers(Point start, Point end, Point sample) {
    if (start == end) return false;
    const Point along = end - start;
    const Point down{-along.y, along.x};  // Named for a line that runs to the right.
    const double scale = 128 / std::sqrt(static_cast<double>(dot(along, along)));
    const Point half{std::lrint(static_cast<double>(down.x) * scale),
                     std::lrint(static_cast<double>(down.y) * scale)};
    return is_inside_edge(start + half, end + half, sample) &&
           is_inside_edge(end - half, start - half, sample) &&
           is_inside_edge(start, start + down, sample) && is_inside_edge(end + down, end, sample);
}

bool point_covers(Point point, Point pixel_centre) {
    const Point offset = point - pixel_centre;
    return offset.x > -128 && offset.x <= 128 && offset.y > -128 && offset.y <= 128;
}

}  // namespace quadrille::test
