#include "cli/showcase/shapes.hpp"

#include <numbers>

#include <quadrille/math.hpp>

namespace quadrille::cli::showcase {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// The angle that is `step` out of `steps` of a whole turn.
float turn(std::uint32_t step, std::uint32_t steps) {
    return 2 * pi * to_float(step % steps) / to_float(steps);
}

/// The unit vector `down` radians from +y and `around` radians from +x towards +z.
Vec3 direction(float down, float around) {
    return {sin(down) * cos(around), cos(down), sin(down) * sin(around)};
}

/// Joins closed rings of `sides` vertices, each to the next, like the hoops of a barrel.
template <class VertexAt>
Shape stitch(std::uint32_t rings, std::uint32_t sides, VertexAt vertex_at) {
    Shape shape;
    for (std::uint32_t ring = 0; ring < rings; ++ring) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            shape.vertices.push_back(vertex_at(ring, side));
            if (ring + 1 == rings) continue;
            const std::uint32_t a = ring * sides + side;
            const std::uint32_t b = ring * sides + (side + 1) % sides;
            shape.indices.insert(shape.indices.end(), {a, b, a + sides, a + sides, b, b + sides});
        }
    }
    return shape;
}

Vec3 knot_path(float t) {
    const float radius = 0.66f + 0.28f * cos(4 * t);
    return {radius * cos(3 * t), radius * sin(3 * t), 0.27f * sin(4 * t)};
}

}  // namespace

Shape make_column() {
    constexpr float half_width = 0.475f, rounding = 0.085f, length = 4;
    constexpr std::uint32_t sides = 12;
    // A small ball, cut in quarters that are pulled apart. Its last ring is dropped to the foot.
    Shape column = stitch(4, sides, [&](std::uint32_t ring, std::uint32_t side) {
        const std::uint32_t corner = side / 3;
        const Vec3 normal = direction(turn(min(ring, 2U), 8), turn(side - corner, 8));
        const Vec3 outward = sign(direction(pi / 2, turn(2 * corner + 1, 8)) * Vec3{1, 0, 1});
        const Vec3 drop{0, ring == 3 ? length : rounding, 0};
        return ShapeVertex{outward * (half_width - rounding) + normal * rounding - drop, normal};
    });
    column.indices.insert(column.indices.end(), {0, 6, 3, 0, 9, 6});  // The flat top.
    return column;
}

Shape make_sphere() {
    constexpr std::uint32_t sides = 96;
    return stitch(sides / 2 + 1, sides, [&](std::uint32_t ring, std::uint32_t side) {
        const Vec3 normal = direction(turn(ring, sides), turn(side, sides));
        return ShapeVertex{normal, normal};
    });
}

Shape make_knot() {
    constexpr std::uint32_t rings = 720, sides = 40;
    constexpr float thickness = 0.125f;
    return stitch(rings + 1, sides, [&](std::uint32_t ring, std::uint32_t side) {
        const float t = turn(ring, rings);
        const Vec3 along = normalize(knot_path(t + 0.01f) - knot_path(t - 0.01f));
        const Vec3 across = normalize(cross(along, Vec3{0, 0, 1}));
        const float around = turn(side, sides);
        const Vec3 normal = across * cos(around) + cross(along, across) * sin(around);
        return ShapeVertex{knot_path(t) + normal * thickness, normal};
    });
}

}  // namespace quadrille::cli::showcase
