#include "model/obj/normals.hpp"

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

float angle_at(const Geometry& geometry, const Element& face, std::uint32_t corner) {
    const auto at = [&](std::uint32_t i) {
        return geometry.positions[geometry.corners[i].position];
    };
    const std::uint32_t first = face.first_corner;
    const std::uint32_t last = first + face.corner_count - 1;
    return angle_between(at(corner == first ? last : corner - 1) - at(corner),
                         at(corner == last ? first : corner + 1) - at(corner));
}

struct FaceCorner {
    std::uint32_t face = 0;
    std::uint32_t corner = 0;
    float angle = 0;
};

/// The corners at position p are those from starts[p] up to starts[p + 1].
struct CornersByPosition {
    std::vector<std::uint32_t> starts{};
    std::vector<FaceCorner> corners{};
};

// A counting sort of every polygon's corners.
CornersByPosition sort_corners(const Geometry& geometry) {
    std::vector<std::uint32_t> starts(geometry.positions.size() + 1);
    for (const Element& face : geometry.elements) {
        if (face.kind != MeshKind::triangles) continue;
        for (const Corner& corner : geometry.corners_of(face)) ++starts[corner.position + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    std::vector<FaceCorner> sorted(starts.back());
    std::vector<std::uint32_t> next_free = starts;
    for (std::uint32_t index = 0; index < geometry.elements.size(); ++index) {
        const Element& face = geometry.elements[index];
        if (face.kind != MeshKind::triangles) continue;
        for (std::uint32_t i = face.first_corner; i < face.first_corner + face.corner_count; ++i) {
            sorted[next_free[geometry.corners[i].position]++] = {index, i,
                                                                 angle_at(geometry, face, i)};
        }
    }
    return {std::move(starts), std::move(sorted)};
}

std::vector<Vec3> face_normals(const Geometry& geometry) {
    std::vector<Vec3> normals(geometry.elements.size());
    for (std::size_t i = 0; i < normals.size(); ++i) {
        normals[i] = unit_or_zero(geometry.area_vector(geometry.corners_of(geometry.elements[i])));
    }
    return normals;
}

Vec3 average(std::span<const Wedge> wedges, const auto& is_included) {
    Vec3 sum{};
    for (const Wedge& wedge : wedges) {
        if (is_included(wedge)) sum += wedge.face_normal * wedge.angle;
    }
    return unit_or_zero(sum);
}

/// Gives one normal to the corners of `wedges` that have none.
void assign(Geometry& geometry, std::span<const Wedge> wedges, const Vec3& normal) {
    // Corners can share a vertex only if they share the normal's index.
    if (geometry.normals.empty() || geometry.normals.back() != normal) {
        geometry.normals.push_back(normal);
    }
    const auto index = static_cast<std::uint32_t>(geometry.normals.size() - 1);
    for (const Wedge& wedge : wedges) {
        Corner& corner = geometry.corners[wedge.corner];
        if (lacks_normal(geometry, corner)) corner.normal = index;
    }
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

    // Faces back to back cancel, which leaves no mean.
    if (group != smoothing_off && !may_crease && mean != Vec3{}) {
        assign(geometry, wedges, mean);
        return;
    }
    for (const Wedge& wedge : wedges) {
        Vec3 normal{};
        if (may_crease && wedges.size() <= max_compared_faces) {
            normal = average(wedges, [&](const Wedge& other) {
                return dot(wedge.face_normal, other.face_normal) >= cos_crease;
            });
        }
        if (normal == Vec3{}) normal = wedge.face_normal;
        if (normal == Vec3{}) normal = {0, 0, 1};  // A face with no area has no direction.
        assign(geometry, {&wedge, 1}, normal);
    }
}

/// `wedges` share a position.
void smooth_each_group(Geometry& geometry, std::span<Wedge> wedges) {
    std::sort(wedges.begin(), wedges.end(), [](const Wedge& a, const Wedge& b) {
        return std::tie(a.group, a.corner) < std::tie(b.group, b.corner);
    });
    while (!wedges.empty()) {
        std::size_t count = 1;
        while (count < wedges.size() && wedges[count].group == wedges[0].group) ++count;
        smooth(geometry, wedges.first(count));
        wedges = wedges.subspan(count);
    }
}

}  // namespace

void generate_missing_normals(Geometry& geometry) {
    if (std::none_of(geometry.corners.begin(), geometry.corners.end(),
                     [&](const Corner& corner) { return lacks_normal(geometry, corner); })) {
        return;
    }
    const std::vector<Vec3> normals = face_normals(geometry);
    const auto [starts, corners] = sort_corners(geometry);
    std::vector<Wedge> wedges;
    for (std::size_t position = 0; position < geometry.positions.size(); ++position) {
        wedges.resize(starts[position + 1] - starts[position]);
        for (std::size_t i = 0; i < wedges.size(); ++i) {
            const auto& [face, corner, angle] = corners[starts[position] + i];
            wedges[i] = {.face_normal = normals[face],
                         .angle = angle,
                         .group = geometry.elements[face].smoothing_group,
                         .corner = corner};
        }
        smooth_each_group(geometry, wedges);
    }
}

}  // namespace quadrille::loader
