// Transforms for WebGPU's conventions: right-handed, looking down −z, with depth from 0 to 1.
#pragma once

#include <quadrille/math/matrix.hpp>
#include <quadrille/math/trigonometry.hpp>

namespace quadrille {

/// `fov_y` is in radians. Depth runs from 0 at `z_near` to 1 at `z_far`.
inline Mat4 perspective(float fov_y, float aspect, float z_near, float z_far) {
    const float focal = 1 / tan(fov_y / 2);
    const float depth = z_far / (z_near - z_far);
    return {
        {focal / aspect, 0, 0, 0}, {0, focal, 0, 0}, {0, 0, depth, -1}, {0, 0, depth * z_near, 0}};
}

inline Mat4 orthographic(float left, float right, float bottom, float top, float z_near,
                         float z_far) {
    const Vec3 scale{2 / (right - left), 2 / (top - bottom), 1 / (z_near - z_far)};
    const Vec3 shift = Vec3{-(left + right) / 2, -(bottom + top) / 2, z_near} * scale;
    return {{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, {shift, 1}};
}

/// World space to the space of a camera at `eye`.
inline Mat4 look_at(Vec3 eye, Vec3 target, Vec3 up = {0, 1, 0}) {
    const Vec3 z = normalize(eye - target);
    const Vec3 x = normalize(cross(up, z));
    const Vec3 y = cross(z, x);
    return transpose(Mat4{{x, -dot(x, eye)}, {y, -dot(y, eye)}, {z, -dot(z, eye)}, {0, 0, 0, 1}});
}

constexpr Mat4 translation(Vec3 offset) {
    return {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {offset, 1}};
}

constexpr Mat4 scaling(Vec3 factor) {
    return {{factor.x, 0, 0, 0}, {0, factor.y, 0, 0}, {0, 0, factor.z, 0}, {0, 0, 0, 1}};
}

/// By `angle` radians, anticlockwise as seen from the tip of `axis`.
inline Mat4 rotation(Vec3 axis, float angle) {
    const Vec3 unit = normalize(axis);
    const auto turned = [&](Vec3 v) {
        const Vec3 along = unit * dot(unit, v);
        return Vec4{along + (v - along) * cos(angle) + cross(unit, v) * sin(angle), 0};
    };
    return {turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1}), {0, 0, 0, 1}};
}

}  // namespace quadrille
