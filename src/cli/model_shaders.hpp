// The shaders that draw a model. They light it in view space, so the lamps follow the camera.
#pragma once

#include <array>
#include <optional>

#include <quadrille/model/model.hpp>
#include <quadrille/quadrille.hpp>

#include "cli/camera.hpp"

namespace quadrille::cli::model_shaders {

struct Map {
    Texture2D texture;
    Sampler sampler;
    Vec2 scale, offset;

    [[nodiscard]] Wide<Vec4> at(const Wide<Vec2>& uv) const {
        return sample(texture, sampler, uv * scale + offset);
    }
};

struct Bindings {
    Camera camera{};
    Vec2 point_radius{};  ///< In NDC.
    MeshKind kind = MeshKind::triangles;
    Vec4 color{};
    Vec3 specular{}, emissive{};
    float shininess = 1;
    std::optional<Map> color_map{}, opacity_map{};
};

struct Vertex {
    Wide<Vec3> position, normal;
    Wide<Vec2> uv;
    Wide<Vec4> color;
};

struct Varyings {
    Wide<Vec4> clip;
    Wide<Vec3> position;
    /// With multisampling, a pixel's centre may lie far outside a thin triangle. A normal
    /// extrapolated to there could point anywhere, and would sparkle.
    Wide<Centroid<Vec3>> normal;
    Wide<Vec2> uv;
    Wide<Vec4> color;
};

struct Lamp {
    Vec3 direction;  ///< Towards it; of unit length.
    float strength;
};

// All light is white, so that a material keeps its hue.
inline constexpr std::array lamps{
    Lamp{{0.6f, 0.64f, 0.48f}, 0.95f},   // The key: right, above and in front.
    Lamp{{-0.8f, 0, 0.6f}, 0.2f},        // The fill, which keeps shape in the shaded side.
    Lamp{{-0.64f, 0.48f, -0.6f}, 0.4f},  // The rim, which parts the model from the background.
};
inline constexpr float light_from_below = 0.03f, light_from_above = 0.13f;

inline constexpr auto vertex = [](const Vertex& in, const Bindings& b) {
    const Wide<Vec4> position = b.camera.view * Wide<Vec4>{in.position, 1};
    Wide<Vec4> clip = b.camera.projection * position;
    // Lines and points step forward a little, or the faces that they lie on would hide them.
    if (b.kind != MeshKind::triangles) clip.z -= 0.005f * clip.w;
    return Varyings{clip, position.xyz(), to_mat3(b.camera.view) * in.normal, in.uv,
                    in.color * b.color};
};

/// A true point is one pixel, too small to see. So each is an instance of a four-corner strip.
inline constexpr auto point_vertex = [](const Vertex& in, const Bindings& b,
                                        const Wide<VertexIndex>& index) {
    const Wide<Vec2> corner{to_float(index.value & 1U), to_float(index.value >> 1U)};
    Varyings out = vertex(in, b);
    out.clip += Wide<Vec4>{(2.0f * corner - 1.0f) * b.point_radius * out.clip.w, 0, 0};
    return out;
};

/// Files disagree about winding and about which way normals point. The triangle's own plane, found
/// from derivatives, tells which side is being seen, so both sides are lit alike.
inline Wide<Vec3> visible_normal(const Varyings& in, MeshKind kind) {
    const Wide<Vec3> outward =
        kind == MeshKind::triangles ? cross(dpdy(in.position), dpdx(in.position)) : -in.position;
    const Wide<Vec3> normal = normalize(in.normal.value);
    return select(dot(normal, outward) < 0.0f, -normal, normal);
}

/// Lambert's diffuse term and Blinn's highlight, which are what an MTL file describes.
inline Wide<Vec3> lit(const Wide<Vec3>& albedo, const Varyings& in, const Bindings& b) {
    const Wide<Vec3> normal = visible_normal(in, b.kind);
    Wide<float> diffuse = mix(light_from_below, light_from_above, 0.5f + 0.5f * normal.y);
    for (const Lamp& lamp : lamps)
        diffuse += lamp.strength * max(dot(normal, lamp.direction), 0.0f);
    if (b.specular == Vec3{}) return albedo * diffuse;

    // A broad highlight spreads the same light further, so it is dimmer.
    const float peak = lamps[0].strength * min(1.0f, (b.shininess + 2) / 64);
    const Wide<Vec3> halfway = normalize(lamps[0].direction - normalize(in.position));
    const Wide<float> highlight = pow(saturate(dot(normal, halfway)), b.shininess) *
                                  saturate(dot(normal, lamps[0].direction));
    return albedo * diffuse + b.specular * (peak * highlight);
}

inline constexpr auto fragment = [](const Varyings& in, const Bindings& b) {
    Wide<Vec4> color = in.color;
    if (b.color_map) color *= b.color_map->at(in.uv);
    if (b.opacity_map) color.w *= b.opacity_map->at(in.uv).w;
    const Wide<bool> has_normal = dot(in.normal.value, in.normal.value) > 0.0f;
    const Wide<Vec3> reflected = select(has_normal, lit(color.rgb(), in, b), color.rgb());
    return Wide<Vec4>{reflected + b.emissive, color.w};
};

/// Keeps only what nothing shows through, such as the leaves of a cut-out.
inline constexpr auto solid_fragment = [](const Varyings& in, const Bindings& b, Discard discard) {
    const Wide<Vec4> color = fragment(in, b);
    discard(color.w < 0.998f);
    return Wide<Vec4>{color.rgb(), 1};
};

}  // namespace quadrille::cli::model_shaders
