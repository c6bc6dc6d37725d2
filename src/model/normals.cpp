#include "normals.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include <quadrille/math/geometric.hpp>

namespace quadrille::loader {
namespace {

// Faces whose normals differ by more than 55 degrees meet at a crease. That keeps boxes and
// hexagonal prisms sharp, and rounds an eight-sided cylinder.
constexpr float cos_crease = 0.5736f;
constexpr float cos_half_crease = 0.8870f;

// Comparing every pair of faces around a position is quadratic. More than this many, in
// disagreement, are the tip of a cone, where each face's own normal is the right one.
constexpr std::size_t max_compared_faces = 128;

/// One face's corner, seen from the position that it touches.
struct Wedge {
    Vec3 face_normal{};
    float angle = 0;
    std::uint32_t group = 0;
    std::uint32_t corner = 0;
};

// The angle between two edges, in quarter turns, to within five degrees. Weighting by it makes a
// normal independent of how the surface was cut into faces.
float angle_between(const Vec3& a, const Vec3& b) {
    const float adjacent = dot(a, b);
    const float sum = std::abs(adjacent) + length(cross(a, b));
    return sum > 0 ? 1 - adjacent / sum : 0;
}

bool lacks_normal(const Geometry& geometry, const Corner& corner) {
    return corner.normal == none || geometry.normals[corner.normal] == Vec3{};
}

/// The wedges at position p are those from starts[p] up to starts[p + 1].
struct WedgesByPosition {
    std::vector<std::uint32_t> starts{};
    std::vector<Wedge> wedges{};
};

// A counting sort of every polygon's corners.
WedgesByPosition collect_wedges(const Geometry& geometry) {
    std::vector<std::uint32_t> starts(geometry.positions.size() + 1);
    for (const Element& face : geometry.elements) {
        if (face.kind != MeshKind::triangles) continue;
        for (const Corner& corner : geometry.corners_of(face)) ++starts[corner.position + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    std::vector<Wedge> wedges(starts.back());
    std::vector<std::uint32_t> next_free = starts;
    for (const Element& face : geometry.elements) {
        if (face.kind != MeshKind::triangles) continue;
        const auto corners = geometry.corners_of(face);
        const auto at = [&](std::size_t i) { return geometry.positions[corners[i].position]; };
        const Vec3 face_normal = unit_or_zero(geometry.area_vector(corners));
        const std::uint32_t last = face.corner_count - 1;
        for (std::uint32_t i = 0; i <= last; ++i) {
            const Vec3 before = at(i == 0 ? last : i - 1);
            const Vec3 after = at(i == last ? 0 : i + 1);
            wedges[next_free[corners[i].position]++] = {
                .face_normal = face_normal,
                .angle = angle_between(before - at(i), after - at(i)),
                .group = face.smoothing_group,
                .corner = face.first_corner + i};
        }
    }
    return {std::move(starts), std::move(wedges)};
}

Vec3 average(std::span<const Wedge> wedges, const auto& is_included) {
    Vec3 sum{};
    for (const Wedge& wedge : wedges) {
        if (is_included(wedge)) sum += wedge.face_normal * wedge.angle;
    }
    return unit_or_zero(sum);
}

void assign(Geometry& geometry, const Wedge& wedge, Vec3 normal) {
    Corner& corner = geometry.corners[wedge.corner];
    if (!lacks_normal(geometry, corner)) return;
    // Faces back to back cancel, and one with no area has no direction at all.
    if (normal == Vec3{}) normal = wedge.face_normal;
    if (normal == Vec3{}) normal = {0, 0, 1};
    // Corners can share a vertex only if they share the normal's index.
    if (geometry.normals.empty() || geometry.normals.back() != normal) {
        geometry.normals.push_back(normal);
    }
    corner.normal = static_cast<std::uint32_t>(geometry.normals.size() - 1);
}

/// `wedges` share a position and a smoothing group.
void smooth(Geometry& geometry, std::span<const Wedge> wedges) {
    const std::uint32_t group = wedges.front().group;
    const Vec3 mean = average(wedges, [](const Wedge&) { return true; });
    // If every face is within half the crease angle of the mean, no two can form a crease.
    const bool may_crease = group == smoothing_by_angle &&
                            std::any_of(wedges.begin(), wedges.end(), [&](const Wedge& wedge) {
                                return dot(wedge.face_normal, mean) < cos_half_crease;
                            });

    for (const Wedge& wedge : wedges) {
        if (group == smoothing_off || (may_crease && wedges.size() > max_compared_faces)) {
            assign(geometry, wedge, wedge.face_normal);
        } else if (may_crease) {
            assign(geometry, wedge, average(wedges, [&](const Wedge& other) {
                       return dot(wedge.face_normal, other.face_normal) >= cos_crease;
                   }));
        } else {
            assign(geometry, wedge, mean);
        }
    }
}

}  // namespace

void generate_missing_normals(Geometry& geometry) {
    if (std::none_of(geometry.corners.begin(), geometry.corners.end(),
                     [&](const Corner& corner) { return lacks_normal(geometry, corner); })) {
        return;
    }
    auto [starts, wedges] = collect_wedges(geometry);
    for (std::size_t position = 0; position < geometry.positions.size(); ++position) {
        Wedge* first = wedges.data() + starts[position];
        Wedge* const end = wedges.data() + starts[position + 1];
        std::sort(first, end, [](const Wedge& a, const Wedge& b) {
            return std::tie(a.group, a.corner) < std::tie(b.group, b.corner);
        });
        while (first != end) {
            Wedge* const group_end =
                std::find_if(first, end, [&](const Wedge& w) { return w.group != first->group; });
            smooth(geometry, {first, group_end});
            first = group_end;
        }
    }
}

}  // namespace quadrille::loader
