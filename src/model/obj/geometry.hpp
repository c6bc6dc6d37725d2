// A model's polygons as its file lists them, before they become meshes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <quadrille/math/geometric.hpp>
#include <quadrille/model/model.hpp>

#include "model/numbers.hpp"

namespace quadrille::loader {

/// The index of something that is absent.
inline constexpr std::uint32_t none = UINT32_MAX;

/// Smoothing groups with a meaning of their own. Faces in any other are smooth with one another.
inline constexpr std::uint32_t smoothing_off = 0;
inline constexpr std::uint32_t smoothing_by_angle = none;

/// Indices into a Geometry's arrays.
struct Corner {
    std::uint32_t position = 0;  ///< Also indexes the colours.
    std::uint32_t uv = none;
    std::uint32_t normal = none;

    bool operator==(const Corner&) const = default;
};

/// A polygon, a polyline or a set of points.
struct Element {
    MeshKind kind = MeshKind::triangles;
    std::uint32_t first_corner = 0;
    std::uint32_t corner_count = 0;
    std::uint32_t material = 0;
    std::uint32_t smoothing_group = smoothing_by_angle;
};

struct Geometry {
    std::vector<Vec3> positions{};
    std::vector<Vec4> colors{};  ///< One for each position, or empty.
    std::vector<Vec2> uvs{};
    std::vector<Vec3> normals{};
    std::vector<Corner> corners{};
    std::vector<Element> elements{};

    [[nodiscard]] std::span<const Corner> corners_of(const Element& element) const {
        return std::span{corners}.subspan(element.first_corner, element.corner_count);
    }

    /// Perpendicular to a polygon, convex or not, and as long as twice its area.
    [[nodiscard]] Vec3 area_vector(std::span<const Corner> polygon) const {
        // Signed areas of a fan: whatever it covers outside a concave polygon cancels.
        const Vec3 hub = positions[polygon[0].position];
        Vec3 sum{};
        for (std::size_t i = 2; i < polygon.size(); ++i) {
            sum += cross(positions[polygon[i - 1].position] - hub,
                         positions[polygon[i].position] - hub);
        }
        return sum;
    }
};

}  // namespace quadrille::loader
