// Transforms for WebGPU's conventions: right-handed, looking down −z, with depth from 0 to 1.
// Arguments that describe no transform throw `ValidationError`.
#pragma once

#include <quadrille/error.hpp>
#include <quadrille/math/matrix.hpp>
#include <quadrille/math/trigonometry.hpp>

namespace quadrille {

namespace detail {

void check_perspective(float fov_y, float aspect, float z_near, float z_far);
void check_box(Vec3 first, Vec3 last);
void check_direction(Vec3 direction, const char* what, const char* advice);

}  // namespace detail

/// `fov_y` is in radians. Depth runs from 0 at `z_near` to 1 at `z_far`, which may be infinite.
inline Mat4 perspective(float fov_y, float aspect, float z_near, float z_far) {
    detail::check_perspective(fov_y, aspect, z_near, z_far);
    const float focal = 1 / tan(fov_y / 2);
    const float depth = z_far == detail::infinity ? -1 : z_far / (z_near - z_far);
    return {
        {focal / aspect, 0, 0, 0}, {0, focal, 0, 0}, {0, 0, depth, -1}, {0, 0, depth * z_near, 0}};
}

inline Mat4 orthographic(float left, float right, float bottom, float top, float z_near,
                         float z_far) {
    detail::check_box({left, bottom, z_near}, {right, top, z_far});
    const Vec3 scale{2 / (right - left), 2 / (top - bottom), 1 / (z_near - z_far)};
    const Vec3 shift = Vec3{-(left + right) / 2, -(bottom + top) / 2, z_near} * scale;
    return {{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, {shift, 1}};
}

/// World space to the space of a camera at `eye`. One that looks along `up` takes another axis for
/// it: straight down, −z is at the top of the picture, as on a map.
inline Mat4 look_at(Vec3 eye, Vec3 target, Vec3 up = {0, 1, 0}) {
    detail::check_direction(target - eye, "look_at: target - eye", "Move the eye or the target.");
    detail::check_direction(up, "look_at: up", "Give a direction, such as {0, 1, 0}.");
    const Vec3 z = normalize(eye - target);
    Vec3 right = cross(up, z);
    // Near `up`, rounding tilts that product. Nearer still, nothing else is left of it.
    if (dot(right, right) < 1e-4f * dot(up, up)) right -= z * dot(right, z);
    if (dot(right, right) <= 1e-13f * dot(up, up))
        right = cross(abs(z.y) > 0.5f ? Vec3{0, 0, -z.y} : Vec3{0, 1, 0}, z);
    const Vec3 x = normalize(right);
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
    detail::check_direction(axis, "rotation: axis", "Give a direction, such as {0, 1, 0}.");
    const Vec3 unit = normalize(axis);
    const auto turned = [&](Vec3 v) {
        const Vec3 along = unit * dot(unit, v);
        return Vec4{along + (v - along) * cos(angle) + cross(unit, v) * sin(angle), 0};
    };
    return {turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1}), {0, 0, 0, 1}};
}

}  // namespace quadrille
