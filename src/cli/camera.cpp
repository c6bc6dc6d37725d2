#include "cli/camera.hpp"

#include <limits>

#include <quadrille/math.hpp>

namespace quadrille::cli {
namespace {

constexpr float field_of_view = 0.5f;  // Vertical, in radians.
constexpr float fill = 0.9f;

/// A solid is seen from the front, a little left and above. A flat drawing is seen face on.
Mat4 orientation(Vec3 extent) {
    const float thin = 0.001f * length(extent);
    if (extent.z <= thin) return look_at({}, {0, 0, -1});
    if (extent.y <= thin) return look_at({}, {0, -1, 0}, {0, 0, -1});
    if (extent.x <= thin) return look_at({}, {-1, 0, 0});
    return look_at({}, {0.5f, -0.4f, -1});
}

}  // namespace

Camera frame(const Model& model, float aspect) {
    const Vec3 extent = model.bounds.max - model.bounds.min;
    const float longest = max(extent.x, max(extent.y, extent.z));
    const float scale = longest > 0 ? 1 / longest : 1;
    const Mat4 turned = orientation(extent * scale) * scaling(Vec3{scale});

    // The view is a pyramid whose sides widen by `slope` for each unit of depth. Slide each side
    // in until it touches a vertex: the eye is where opposite sides then meet.
    const Vec2 slope = Vec2{aspect, 1} * (fill * tan(field_of_view / 2));
    Vec3 high{std::numeric_limits<float>::lowest()};
    Vec3 low{std::numeric_limits<float>::max()};
    for (const Mesh& mesh : model.meshes) {
        for (const ModelVertex& vertex : mesh.vertices) {
            const Vec3 p = (turned * Vec4{vertex.position, 1}).xyz();
            high = max(high, p + Vec3{slope * p.z, 0});
            low = min(low, p - Vec3{slope * p.z, 0});
        }
    }
    const Vec2 meeting = (high - low).xy() / (2.0f * slope);
    // The last term keeps the eye off a model that points straight at it.
    const Vec3 eye{(high + low).xy() / 2.0f, max(max(meeting.x, meeting.y), high.z + 0.01f)};

    return {translation(-eye) * turned,
            perspective(field_of_view, aspect, 0.9f * (eye.z - high.z), 1.1f * (eye.z - low.z))};
}

}  // namespace quadrille::cli
