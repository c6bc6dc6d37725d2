#include "cli/framing.hpp"

#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>

#include <quadrille/math.hpp>

#include "cli/argument.hpp"
#include "model/placement.hpp"

namespace quadrille::cli {
namespace {

constexpr float default_field_of_view = 30;
constexpr float fill = 0.9f;

/// Whether nearly all of a flat model would be culled when seen from the tip of `axis`.
bool faces_away(const Model& model, Vec3 axis) {
    double shown = 0, culled = 0;
    for (const Mesh& mesh : model.meshes) {
        if (mesh.kind != MeshKind::triangles) continue;
        const bool double_sided = model.materials[mesh.material].double_sided;
        const auto at = [&](std::size_t i) { return mesh.vertices[mesh.indices[i]].position; };
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const float area = dot(axis, cross(at(i + 1) - at(i), at(i + 2) - at(i)));
            (area > 0 || double_sided ? shown : culled) += abs(area);
        }
    }
    return culled > 4 * shown;
}

/// A solid is seen from the front, a little left and above. A flat drawing is seen face on, and
/// from the side that is not culled.
Orbit default_orbit(const Model& model, const Camera& from_front) {
    const Vec3 extent = model.bounds.max - model.bounds.min;
    const auto is_flat = [&](Vec3 axis) {
        return abs(dot(extent, from_front.unturned(axis))) <= 0.001f * length(extent);
    };
    const auto side = [&](Vec3 axis) {
        return faces_away(model, from_front.unturned(axis)) ? -1.0f : 1.0f;
    };
    if (is_flat({0, 0, 1})) return {90 - 90 * side({0, 0, 1}), 0};
    if (is_flat({0, 1, 0})) return {0, 90 * side({0, 1, 0})};
    if (is_flat({1, 0, 0})) return {90 * side({1, 0, 0}), 0};
    return {-27, 20};
}

/// Moves the camera, without turning it, until the model fills the view. `rise` is the tangent of
/// half the field of view. A camera that `keeps_target` moves only backwards and forwards.
void fit(Camera& camera, const Model& model, float rise, float aspect, bool keeps_target) {
    // The view is a pyramid whose sides widen by `slope` for each unit of depth. Slide each side
    // in until it touches a vertex: the eye is where opposite sides then meet.
    const Vec2 slope = Vec2{aspect, 1} * (fill * rise);
    const Vec3 widening = camera.orthographic ? Vec3{} : Vec3{slope, 0};
    const Mat3 turn = to_mat3(camera.turn);
    Vec3 high{std::numeric_limits<float>::lowest()};
    Vec3 low{std::numeric_limits<float>::max()};
    for (const Mesh& mesh : model.meshes) {
        for (const ModelVertex& vertex : mesh.vertices) {
            const Vec3 p = turn * (vertex.position - camera.target);
            high = max(high, p + widening * p.z);
            low = min(low, p - widening * p.z);
        }
    }
    const Vec3 middle = keeps_target ? Vec3{} : (high + low) / 2.0f;
    const Vec2 meeting = max(high - middle, middle - low).xy() / slope;
    const float eye = max(meeting.x, meeting.y);
    // The eye stays off a model that points straight at it.
    const float margin = 0.01f * size_of(model.bounds);
    camera.distance =
        camera.orthographic ? max(eye, margin) : max(max(eye, high.z + margin) - middle.z, margin);
    camera.target += camera.unturned(middle);
}

/// Stands at `eye`, and looks at the camera's target.
void stand_at(Camera& camera, Vec3 eye) {
    camera.distance = distance(eye, camera.target);
    if (!(camera.distance > 0))
        throw std::invalid_argument{"--eye is the point that it looks at. Move it, or --target."};
    const Vec3 back = camera.unturned({0, 0, 1}), forward = (camera.target - eye) / camera.distance;
    // Straight up or down, the top of the picture is where an orbit would have left it.
    const float climb = dot(forward, camera.pole);
    camera.turn = look_at({}, forward, abs(climb) > 0.99999f ? back * climb : camera.pole);
    if (camera.orthographic) camera.z_near = 0;
}

Vec3 place(const Model& model, const std::array<double, 3>& point, const std::string& option) {
    const Vec3 placed = loader::place(model, point);
    if (!(length(placed) < 1e6f * size_of(model.bounds)))
        throw std::invalid_argument{option + " is over a million times the model's size from it."};
    return placed;
}

const ModelCamera& find_camera(const Model& model, const std::string& wanted) {
    std::string choices;
    for (const ModelCamera& camera : model.cameras) {
        const std::string number = std::to_string(camera.index);
        if (wanted == number || (wanted == camera.name && !wanted.empty())) return camera;
        choices.append(choices.empty() ? "" : ", ").append(number);
        if (!camera.name.empty()) choices.append(" (\"").append(camera.name).append("\")");
    }
    const std::string subject =
        model.files.empty() ? "the built-in scene" : model.files.front().string();
    Argument{"--camera", wanted}.refuse(choices.empty()
                                            ? "a model that has cameras: " + subject + " has none"
                                            : "one of the cameras of " + subject + ": " + choices);
}

void look_through(Camera& camera, const ModelCamera& own, const Model& model, float aspect) {
    camera.turn = look_at({}, own.forward, own.up);
    // The target is level with the model's centre, so that orbiting keeps the model in view.
    camera.distance = max(-dot(own.eye, own.forward), 0.1f * size_of(model.bounds));
    camera.target = own.eye + own.forward * camera.distance;
    camera.orthographic = own.orthographic;
    // Nothing is stretched, and a picture narrower than the camera's sees further up and down.
    camera.half_height = own.half_height * (own.orthographic ? 1 : camera.distance) *
                         max(1.0f, own.aspect.value_or(aspect) / aspect);
    camera.z_near = own.z_near;
    camera.z_far = own.z_far;
}

}  // namespace

Camera aim_camera(const Model& model, const CameraOptions& options, float aspect) {
    Camera camera{.orthographic = options.orthographic};
    if (options.z_is_up) {
        camera.pole = {0, 0, 1};
        camera.turn = look_at({}, {0, 1, 0}, camera.pole);
    }
    if (options.from_file) {
        look_through(camera, find_camera(model, *options.from_file), model, aspect);
    } else {
        const float rise = tan(radians(options.field_of_view.value_or(default_field_of_view)) / 2);
        if (options.target) camera.target = place(model, *options.target, "--target");
        if (options.eye) {
            stand_at(camera, place(model, *options.eye, "--eye"));
        } else {
            const Orbit orbit = options.orbit ? *options.orbit : default_orbit(model, camera);
            camera.orbit(radians(orbit.yaw), radians(orbit.pitch));
            fit(camera, model, rise, aspect, options.target.has_value());
        }
        camera.half_height = rise * camera.distance;
    }
    camera.half_height /= options.zoom;
    return camera;
}

}  // namespace quadrille::cli
