#include "model/gltf/transform.hpp"

namespace quadrille::loader::gltf {
namespace {

Point cross(const Point& a, const Point& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Point scaled(const Point& p, double factor) {
    return {p[0] * factor, p[1] * factor, p[2] * factor};
}

}  // namespace

Transform Transform::from_matrix(const std::array<double, 16>& m) {
    const auto column = [&](std::size_t c) { return Point{m[4 * c], m[4 * c + 1], m[4 * c + 2]}; };
    return {{column(0), column(1), column(2), column(3)}};
}

Transform Transform::from_parts(const Point& translation, const std::array<double, 4>& rotation,
                                const Point& scale) {
    const auto [x, y, z, w] = rotation;
    // Files round their quaternions, so the length is divided out.
    const double length_squared = x * x + y * y + z * z + w * w;
    const double k = length_squared > 0 ? 2 / length_squared : 0;
    return {{scaled({1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)}, scale[0]),
             scaled({k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)}, scale[1]),
             scaled({k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)}, scale[2]),
             translation}};
}

bool Transform::mirrors() const {
    const Point up = cross(columns[0], columns[1]);
    return up[0] * columns[2][0] + up[1] * columns[2][1] + up[2] * columns[2][2] < 0;
}

Transform Transform::for_normals() const {
    // The inverse transpose, up to a positive factor. Unlike it, this exists for a scale of zero.
    const double sign = mirrors() ? -1 : 1;
    const auto& [x, y, z, origin] = columns;
    return {{scaled(cross(y, z), sign), scaled(cross(z, x), sign), scaled(cross(x, y), sign), {}}};
}

Transform operator*(const Transform& outer, const Transform& inner) {
    const auto& [x, y, z, origin] = inner.columns;
    return {{outer.apply(x, 0), outer.apply(y, 0), outer.apply(z, 0), outer.apply(origin, 1)}};
}

void Turner::turn(Mesh& mesh, std::size_t vertex) const {
    Vec3& normal = mesh.vertices[vertex].normal;
    normal = direction_of(normals_.apply(widen(normal), 0));
    if (mesh.tangents.empty()) return;
    Vec4& tangent = mesh.tangents[vertex];
    tangent = {direction_of(transform_.apply(widen(tangent.xyz()), 0)),
               (tangent.w < 0) == mirrors_ ? 1 : -1};
}

}  // namespace quadrille::loader::gltf
