#include "cli/camera.hpp"

#include <numbers>

#include <quadrille/math.hpp>

namespace quadrille::cli {

void Camera::orbit(float yaw, float pitch) {
    constexpr float quarter_turn = std::numbers::pi_v<float> / 2;
    const Vec3 up = to_mat3(turn) * pole;
    const float height = atan2(up.z, up.y);
    const float rise =
        clamp(pitch, min(-quarter_turn - height, 0.0f), max(quarter_turn - height, 0.0f));
    turn = rotation({1, 0, 0}, rise) * turn * rotation(pole, -yaw);
}

void Camera::pan(Vec2 shift) { target += unturned({2 * half_height * shift, 0}); }

void Camera::approach(float factor) {
    distance /= factor;
    half_height /= factor;
}

Projection Camera::project(const Bounds& bounds, float aspect) const {
    // In view space the model's size is 1, which keeps the shaders' arithmetic in range.
    const float scale = 1 / size_of(bounds);
    const Mat4 view =
        translation({0, 0, -distance * scale}) * turn * scaling(Vec3{scale}) * translation(-target);
    const float centre = -(view * Vec4{(bounds.min + bounds.max) / 2.0f, 1}).z;
    const float reach = 0.51f * dot(abs(view.row(2).xyz()), bounds.max - bounds.min) + 0.01f;
    float nearest = max(centre - reach, z_near * scale);
    float farthest = min(centre + reach, z_far * scale);
    if (!orthographic) {
        // Depth loses precision as the near plane approaches the eye.
        const float least = z_near > 0 ? 1e-5f * farthest : 0.005f * distance * scale;
        nearest = max(nearest, max(least, 1e-9f));
    }
    // The model is wholly outside the range, so any thin one will do.
    if (farthest <= nearest) farthest = nearest + 0.001f * (abs(nearest) + 1);

    const Vec2 half = Vec2{aspect, 1} * (half_height * scale);
    // Much wider, and the angle would round to a straight one.
    const float field_of_view = 2 * atan(min(half_height / distance, 1e6f));
    return {view,
            orthographic
                ? quadrille::orthographic(-half.x, half.x, -half.y, half.y, nearest, farthest)
                : perspective(field_of_view, aspect, nearest, farthest),
            orthographic};
}

float size_of(const Bounds& bounds) {
    const Vec3 extent = bounds.max - bounds.min;
    const float longest = max(extent.x, max(extent.y, extent.z));
    return longest > 0 ? longest : 1;
}

}  // namespace quadrille::cli
