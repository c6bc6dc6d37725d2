// Affine transforms in double precision, which a scene placed on a map needs.
#pragma once

#include <array>

#include <quadrille/model/model.hpp>

#include "model/numbers.hpp"

namespace quadrille::loader::gltf {

struct Transform {
    /// Where the x, y and z axes point, then where the origin goes.
    std::array<Point, 4> columns{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};

    /// From a 4×4 matrix, listed by columns.
    static Transform from_matrix(const std::array<double, 16>& m);
    /// Scales, then turns by the quaternion, then moves.
    static Transform from_parts(const Point& translation, const std::array<double, 4>& rotation,
                                const Point& scale);

    /// `w` is 1 for a position and 0 for a direction.
    [[nodiscard]] Point apply(const Point& p, double w) const {
        const auto row = [&](std::size_t r) {
            return columns[0][r] * p[0] + columns[1][r] * p[1] + columns[2][r] * p[2] +
                   columns[3][r] * w;
        };
        return {row(0), row(1), row(2)};
    }

    /// Whether it turns a right hand into a left one.
    [[nodiscard]] bool mirrors() const;
    /// The transform that keeps normals upright on a surface that this one moves.
    [[nodiscard]] Transform for_normals() const;
};

/// First `inner`, then `outer`.
Transform operator*(const Transform& outer, const Transform& inner);

/// Carries a mesh's normals and tangents along with a transform.
class Turner {
public:
    explicit Turner(const Transform& transform)
        : transform_{transform}, normals_{transform.for_normals()}, mirrors_{transform.mirrors()} {}

    void turn(Mesh& mesh, std::size_t vertex) const;

private:
    Transform transform_, normals_;
    bool mirrors_;
};

}  // namespace quadrille::loader::gltf
