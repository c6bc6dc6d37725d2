#include "geometry.hpp"

#include <cmath>

#include <quadrille/math/geometric.hpp>

namespace quadrille::loader {

Vec3 Geometry::area_vector(std::span<const Corner> polygon) const {
    // Signed areas of a fan: whatever it covers outside a concave polygon cancels.
    const Vec3 hub = positions[polygon[0].position];
    Vec3 sum{};
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        sum +=
            cross(positions[polygon[i - 1].position] - hub, positions[polygon[i].position] - hub);
    }
    return sum;
}

Vec3 unit_or_zero(const Vec3& v) {
    // In double, because the square of a tiny face's area underflows a float.
    const double x = v.x;
    const double y = v.y;
    const double z = v.z;
    const double size = std::sqrt(x * x + y * y + z * z);
    if (size == 0 || !std::isfinite(size)) return {};
    return {x / size, y / size, z / size};
}

}  // namespace quadrille::loader
