#include "geometry/clipper.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>

#include "pipeline/observer.hpp"

namespace quadrille::detail {
namespace {

/// In double, where no product of two floats overflows.
struct ClipVertex {
    std::array<double, 4 + max_clip_distances> values{};  ///< x, y, z, w, then the clip distances.
    std::array<double, 3> weights{};                      ///< Of the primitive's corners.
    std::optional<std::size_t> corner{};                  ///< Set if it is one of them.

    [[nodiscard]] double w() const { return values[3]; }
};

/// Keeps the side where `sign · (values[which] − limit · w)` is not negative.
struct Plane {
    std::size_t which;
    double limit, sign;

    [[nodiscard]] double distance(const ClipVertex& v) const {
        return sign * (v.values[which] - limit * v.w());
    }
};

struct Polygon {
    std::array<ClipVertex, Clipped::capacity> vertices;
    std::size_t count = 0;

    /// Rounding can make a polygon that is all but flat cross a plane more than twice.
    void add(const ClipVertex& vertex) {
        if (count < vertices.size()) vertices[count++] = vertex;
    }
};

/// The ends are taken in one order, so that two triangles cut their shared edge at the same point.
/// Each end gets a weight of its own: in `a + t·(b − a)`, a huge end would swallow a small one.
ClipVertex crossing(const Plane& plane, const ClipVertex& inside, const ClipVertex& outside) {
    const double above = plane.distance(inside);
    const double below = -plane.distance(outside);
    const double span = above + below;
    const auto between = [&](double a, double b) { return (below * a + above * b) / span; };
    ClipVertex v;
    std::transform(inside.values.begin(), inside.values.end(), outside.values.begin(),
                   v.values.begin(), between);
    std::transform(inside.weights.begin(), inside.weights.end(), outside.weights.begin(),
                   v.weights.begin(), between);
    // With huge coordinates, rounding alone could leave it far from the plane.
    v.values[plane.which] = plane.limit * v.w();
    if (plane.which < 2) {
        // If both ends are huge, their distances have lost the limit, and the edge would shift
        // along the plane. This is the same sum, grouped so that the huge terms cancel first.
        const std::size_t along = 1 - plane.which;
        const auto cross = [&](std::size_t k) {
            return inside.values[k] * outside.values[along] -
                   outside.values[k] * inside.values[along];
        };
        v.values[along] = plane.sign * (cross(plane.which) - plane.limit * cross(3)) / span;
    }
    return v;
}

/// Sutherland and Hodgman's algorithm. A line is a polygon that does not close.
void cut(Polygon& polygon, const Plane& plane, bool closed) {
    const auto is_inside = [&](const ClipVertex& v) { return plane.distance(v) >= 0; };
    if (std::all_of(polygon.vertices.begin(), polygon.vertices.begin() + polygon.count, is_inside))
        return;
    Polygon kept;
    for (std::size_t i = 0; i < polygon.count; ++i) {
        const ClipVertex& here = polygon.vertices[i];
        const ClipVertex& next = polygon.vertices[(i + 1) % polygon.count];
        if (is_inside(here)) kept.add(here);
        if (is_inside(here) == is_inside(next) || (!closed && i + 1 == polygon.count)) continue;
        const ClipVertex& inside = is_inside(here) ? here : next;
        const ClipVertex& outside = is_inside(here) ? next : here;
        // An end that lies on the plane is its own crossing.
        if (plane.distance(inside) > 0) kept.add(crossing(plane, inside, outside));
    }
    polygon = kept;
}

ScreenPosition project(const ClipVertex& v, const ScreenMapping& mapping) {
    const auto on_screen = [&](std::size_t axis) {
        return v.values[axis] / v.w() * mapping.scale[axis] + mapping.offset[axis];
    };
    const auto snapped = [&](std::size_t axis) {
        return 256 * static_cast<std::int32_t>(std::nearbyint(std::clamp<double>(
                         on_screen(axis), 256 * guard_band_min, 256 * guard_band_max)));
    };
    return {snapped(0), snapped(1), static_cast<float>(on_screen(2)),
            static_cast<float>(std::min<double>(1 / v.w(), max_inverse_w))};
}

void interpolate(const PipelineData& pipeline, const ClipVertex& v,
                 const std::array<const std::uint32_t*, 3>& corners,
                 const std::array<double, 3>& corner_w, std::uint32_t* out) {
    for (std::size_t word = 4; word < pipeline.vertex_words(); ++word) {
        const Interpolation interpolation = pipeline.packets[word / 4 - 1].interpolation;
        if (interpolation == Interpolation::flat || v.corner) {
            out[word] = corners[interpolation == Interpolation::flat ? 2 : *v.corner][word];
            continue;
        }
        const auto value = [&](std::size_t k) {
            return double{std::bit_cast<float>(corners[k][word])};
        };
        // A weight in clip space becomes one on the screen when scaled by its corner's share of w.
        const auto weight = [&](std::size_t k) {
            return interpolation == Interpolation::linear ? v.weights[k] * corner_w[k] / v.w()
                                                          : v.weights[k];
        };
        out[word] = std::bit_cast<std::uint32_t>(static_cast<float>(
            value(0) + weight(1) * (value(1) - value(0)) + weight(2) * (value(2) - value(0))));
    }
}

}  // namespace

Clipped Clipper::clip(PrimitiveKind kind, const std::array<std::uint32_t, 3>& places) const {
    const bool closed = kind == PrimitiveKind::triangle;
    const std::size_t distances = pipeline.clip_distance_rows.size();
    Polygon polygon;
    // A triangle starts from its provoking vertex, which gives its corners in the user's order.
    for (std::size_t i = 0; i < (closed ? 3 : 2); ++i) {
        const std::size_t k = closed ? (i + 2) % 3 : i;
        ClipVertex v{.corner = k};
        for (std::size_t which = 0; which < 4 + distances; ++which)
            v.values[which] = stage.clip_value(which, places[k]);
        v.weights[k] = 1;
        polygon.add(v);
    }
    if (mapping.clips_depth) {
        cut(polygon, {2, 0, 1}, closed);
        cut(polygon, {2, 1, -1}, closed);
    }
    cut(polygon, {0, mapping.left, 1}, closed);
    cut(polygon, {0, mapping.right, -1}, closed);
    cut(polygon, {1, mapping.bottom, 1}, closed);
    cut(polygon, {1, mapping.top, -1}, closed);
    for (std::size_t k = 0; k < distances; ++k) cut(polygon, {4 + k, 0, 1}, closed);

    // The side planes leave w = 0 only at the eye, and what passes through the eye is seen edge on.
    const std::span<const ClipVertex> kept{polygon.vertices.data(), polygon.count};
    if (kept.size() < (closed ? 3 : 2) ||
        std::any_of(kept.begin(), kept.end(), [](const ClipVertex& v) { return !(v.w() > 0); }))
        return {};

    const std::size_t stride = pipeline.vertex_words();
    const std::size_t first = vertices.extend(kept.size() * stride);
    std::array<const std::uint32_t*, 3> corners{};
    std::array<double, 3> corner_w{};
    for (std::size_t k = 0; k < 3; ++k) {
        corners[k] = vertices.at(segment_start + places[k] * stride);
        corner_w[k] = stage.clip_value(3, places[k]);
    }
    std::uint32_t* out = vertices.at(first);
    for (const ClipVertex& v : kept) {
        // A corner keeps the position that its unclipped neighbours use, or cracks would open.
        if (v.corner && ((corners[*v.corner][0] | corners[*v.corner][1]) & 0xffU) == 0) {
            std::copy_n(corners[*v.corner], 4, out);
        } else {
            const ScreenPosition position = project(v, mapping);
            std::memcpy(out, &position, sizeof position);
        }
        interpolate(pipeline, v, corners, corner_w, out);
        if (observer != nullptr)
            observer->cut(static_cast<std::size_t>(out - vertices.at(0)), places, v.weights);
        out += stride;
    }
    return {static_cast<std::uint32_t>(kept.size()), static_cast<std::uint32_t>(first)};
}

double Clipper::winding(const std::array<std::uint32_t, 3>& places) const {
    const auto at = [&](std::size_t corner, std::size_t which) {
        return double{stage.clip_value(which, places[corner % 3])};
    };
    double determinant = 0;
    for (std::size_t k = 0; k < 3; ++k)
        determinant += at(k, 3) * (at(k + 1, 0) * at(k + 2, 1) - at(k + 2, 0) * at(k + 1, 1));
    return determinant;
}

}  // namespace quadrille::detail
