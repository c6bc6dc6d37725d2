#include "inspect/outline.hpp"

#include <cmath>

namespace quadrille::detail {

std::vector<Vec2> outline_of(const DrawRecord& draw, const PrimitiveRecord& primitive) {
    if (primitive.fate == Fate::not_finite || primitive.fate == Fate::clipped_away) return {};
    if (!primitive.clipped_outline.empty()) return primitive.clipped_outline;
    std::vector<Vec2> corners;
    for (const std::uint32_t row : primitive.vertices) {
        if (row == no_index) continue;
        const Vec3& corner = draw.vertices.screen[row];
        if (std::isnan(corner.x)) return {};
        corners.emplace_back(corner.x, corner.y);
    }
    return corners;
}

double area_of(const std::vector<Vec2>& outline) {
    double twice = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2& from = outline[i];
        const Vec2& to = outline[(i + 1) % outline.size()];
        twice += double{from.x} * to.y - double{to.x} * from.y;
    }
    return std::abs(twice) / 2;
}

}  // namespace quadrille::detail
