// Ear clipping: a convex corner whose triangle holds no other corner can be cut off, leaving a
// smaller polygon. Every simple polygon has such a corner.
#include "model/obj/triangulate.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace quadrille::loader {
namespace {

/// A corner in the polygon's plane, linked to its neighbours among those that remain.
struct Node {
    double x = 0;
    double y = 0;
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    bool clipped = false;
    std::uint32_t obstacle = none;  ///< The corner that was last found in its triangle.
};

/// Positive if a, b, c turn anticlockwise.
double turn(const Node& a, const Node& b, const Node& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool coincide(const Node& a, const Node& b) { return a.x == b.x && a.y == b.y; }

/// The polygon as seen along the axis that it faces most, from the side where it is anticlockwise.
std::vector<Node> flatten(const Geometry& geometry, std::span<const Corner> polygon) {
    const Vec3 normal = geometry.area_vector(polygon);
    std::size_t axis = 0;
    for (std::size_t i = 1; i < 3; ++i) {
        if (std::abs(normal[i]) > std::abs(normal[axis])) axis = i;
    }
    std::size_t x_axis = (axis + 1) % 3;
    std::size_t y_axis = (axis + 2) % 3;
    if (normal[axis] < 0) std::swap(x_axis, y_axis);

    const auto count = static_cast<std::uint32_t>(polygon.size());
    std::vector<Node> ring(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec3& p = geometry.positions[polygon[i].position];
        ring[i] = {p[x_axis], p[y_axis], (i + count - 1) % count, (i + 1) % count};
    }
    return ring;
}

bool is_ear(const std::vector<Node>& ring, Node& b, std::span<const std::uint32_t> dents) {
    const Node& a = ring[b.before];
    const Node& c = ring[b.after];
    // Cutting off a repeated corner, or a spike with no width, changes nothing.
    if (coincide(a, b) || coincide(b, c) || coincide(c, a)) return true;
    if (turn(a, b, c) <= 0) return false;
    const auto is_inside = [&](std::uint32_t dent) {
        const Node& p = ring[dent];
        // The seam that joins a hole to the outline visits its two ends twice.
        if (p.clipped || coincide(p, a) || coincide(p, b) || coincide(p, c)) return false;
        return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
    };
    // A spiral has ears only at its ends, so every corner is asked again after each cut. Searching
    // afresh each time would take cubic time.
    if (b.obstacle != none && is_inside(b.obstacle)) return false;
    const auto found = std::find_if(dents.begin(), dents.end(), is_inside);
    b.obstacle = found != dents.end() ? *found : none;
    return b.obstacle == none;
}

}  // namespace

std::vector<std::uint32_t> triangulate(const Geometry& geometry, std::span<const Corner> polygon) {
    std::vector<Node> ring = flatten(geometry, polygon);

    // If any corner lies in a would-be ear, one that is not convex does. So only those need
    // testing, and a convex polygon takes linear time.
    std::vector<std::uint32_t> dents;
    for (std::uint32_t i = 0; i < ring.size(); ++i) {
        if (turn(ring[ring[i].before], ring[i], ring[ring[i].after]) <= 0) dents.push_back(i);
    }

    std::vector<std::uint32_t> triangles;
    triangles.reserve(3 * (ring.size() - 2));
    std::uint32_t tip = 1;
    bool has_ears = true;
    for (std::size_t remaining = ring.size(); remaining >= 3; --remaining) {
        // A polygon that crosses itself can run out of ears. What is left of it becomes a fan.
        for (std::size_t tried = 1; has_ears && !is_ear(ring, ring[tip], dents); ++tried) {
            tip = ring[tip].after;
            has_ears = tried < remaining;
        }
        Node& ear = ring[tip];
        triangles.insert(triangles.end(), {ear.before, tip, ear.after});
        ear.clipped = true;
        ring[ear.before].after = ear.after;
        ring[ear.after].before = ear.before;
        tip = ear.after;
    }
    return triangles;
}

}  // namespace quadrille::loader
