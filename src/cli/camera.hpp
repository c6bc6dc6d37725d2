// A camera that looks at a point, and can be moved around it.
#pragma once

#include <limits>

#include <quadrille/math/matrix.hpp>
#include <quadrille/model/model.hpp>

namespace quadrille::cli {

/// What shaders need of a camera.
struct Projection {
    Mat4 view;  ///< It turns, moves and scales evenly, so it serves for normals too.
    Mat4 clip;  ///< From view space.
    bool orthographic = false;
};

/// Lengths are in the model's units.
struct Camera {
    Mat4 turn = Mat4::identity();  ///< From the model's axes to right, up and backwards.
    Vec3 pole{0, 1, 0};            ///< The upright axis, which it orbits.
    Vec3 target{};
    float distance = 1;
    float half_height = 1;  ///< Of the view, at the target.
    bool orthographic = false;
    /// Distances beyond which nothing is drawn. Within them, the planes hug the model.
    float z_near = -std::numeric_limits<float>::infinity();
    float z_far = std::numeric_limits<float>::infinity();

    /// A vector given along the camera's own axes, in the model's.
    [[nodiscard]] Vec3 unturned(Vec3 v) const { return v * to_mat3(turn); }
    [[nodiscard]] Vec3 eye() const { return target + unturned({0, 0, distance}); }

    /// Moves to the right and up, in radians, and stops above or below the target.
    void orbit(float yaw, float pitch);
    /// Moves sideways, by shares of the view's height.
    void pan(Vec2 shift);
    /// Comes `factor` times as close to the target.
    void approach(float factor);

    [[nodiscard]] Projection project(const Bounds& bounds, float aspect) const;
};

/// The longest side, or 1 for a single point.
float size_of(const Bounds& bounds);

}  // namespace quadrille::cli
