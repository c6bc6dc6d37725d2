// How the built-in scene is lit: a low sun with soft shadows, a sky, and light from the floor.
#pragma once

#include <quadrille/quadrille.hpp>

#include "cli/showcase/set.hpp"

namespace quadrille::cli::showcase {

inline constexpr Vec3 to_sun{-0.64f, 0.6f, 0.48f};  // Of unit length.
inline constexpr Vec3 sunlight{2.1f, 1.7f, 1.25f};
inline constexpr Vec3 haze{0.007f, 0.017f, 0.042f};
inline constexpr std::uint32_t shadow_tap_count = 8;

struct Stage {
    Mat4 view_projection;
    Vec3 eye;
    Mat4 sun_view_projection;
    Texture2D shadow_map;
    ComparisonSampler nearer;
    std::array<Vec2, shadow_tap_count> shadow_taps;
    Texture2D floor_map;  ///< One texel for each column: its colour, and its height in alpha.
    Sampler trilinear;
};

/// A `ShapeVertex`, then a `Prop`.
struct Vertex {
    Wide<Vec3> position, normal;
    Wide<Mat4> pose;
    Wide<Vec3> color;
    Wide<float> metal;
};

struct Surface {
    Wide<Vec4> clip;
    Wide<Vec3> position, normal;
    Wide<Flat<Vec4>> finish;  ///< Colour, then metal.
};

inline constexpr auto shadow_vertex = [](const Vertex& in, const Mat4& sun_view_projection) {
    return sun_view_projection * (in.pose * Wide<Vec4>{in.position, 1});
};

inline constexpr auto surface_vertex = [](const Vertex& in, const Stage& stage) {
    const Wide<Vec4> world = in.pose * Wide<Vec4>{in.position, 1};
    return Surface{stage.view_projection * world, world.xyz(), to_mat3(in.pose) * in.normal,
                   Wide<Vec4>{in.color, in.metal}};
};

/// The share of the sun that reaches a point.
inline Wide<float> sun_seen(const Wide<Vec3>& position, const Wide<Vec3>& normal,
                            const Stage& stage) {
    // Stepping off the surface keeps it from shadowing itself.
    const Wide<Vec4> ndc = stage.sun_view_projection * Wide<Vec4>{position + 0.11f * normal, 1};
    const Wide<Vec2> uv = 0.5f + Vec2{0.5f, -0.5f} * ndc.xy();
    Wide<float> seen = 0.0f;
    for (const Vec2 tap : stage.shadow_taps)
        seen += sample_compare(stage.shadow_map, stage.nearer, uv + 0.001f * tap, ndc.z, Level{0});
    return seen / float{shadow_tap_count};
}

/// The floor's colour and height, averaged over about 2^level columns each way.
inline Wide<Vec4> floor_at(const Wide<Vec2>& at, const Wide<float>& level, const Stage& stage) {
    return sample(stage.floor_map, stage.trilinear, 0.5f + at / float{floor_size}, Level{level});
}

/// Ambient occlusion: a point sees less sky the further it lies below the floor around it.
inline Wide<float> sky_seen(const Wide<Vec3>& position, const Wide<Vec3>& normal,
                            const Stage& stage) {
    const auto seen = [&](float level, float reach) {
        const Wide<Vec3> probe = position + normal * Vec3{reach, 0, reach};
        const Wide<float> depth = floor_at(probe.xz(), level, stage).w - position.y;
        return 1.0f - 0.7f * saturate(depth / reach + 0.5f * (1.0f - normal.y));
    };
    return seen(0, 0.4f) * seen(1.5f, 2);
}

/// A dusk sky, with a glow around the sun and a second lamp for metal to reflect.
inline Wide<Vec3> sky(const Wide<Vec3>& ray) {
    const Wide<float> sunward = dot(ray, to_sun);
    const Wide<float> lamp = smoothstep(0.8f, 0.97f, dot(ray, Vec3{0.8f, 0.6f, 0}));
    return mix(Vec3{0.5f, 0.36f, 0.3f}, Vec3{0.02f, 0.05f, 0.14f}, sqrt(saturate(ray.y))) +
           sunlight *
               (0.3f * smoothstep(0.4f, 1.0f, sunward) + 2.0f * smoothstep(0.93f, 0.96f, sunward)) +
           Vec3{1.1f, 1.2f, 1.4f} * lamp;
}

/// What a ray meets: the sky, or the floor, taken as flat and blurred with distance.
inline Wide<Vec3> surroundings(const Wide<Vec3>& from, const Wide<Vec3>& ray, const Stage& stage) {
    const Wide<float> way = max(from.y - 1.0f, 0.0f) / max(-ray.y, 0.02f);
    const Wide<Vec3> ground = floor_at((from + ray * way).xz(), way / 9.0f, stage).rgb();
    return mix(mix(1.1f * ground, haze, smoothstep(5.0f, 45.0f, way)), sky(ray),
               smoothstep(-0.08f, 0.14f, ray.y));
}

/// Rolls bright light off towards white, as film does, where clamping would flatten it.
inline Wide<Vec3> tone_map(const Wide<Vec3>& light) {
    const Wide<Vec3> exposed = 1.0f - exp2(-2.6f * light);
    return exposed * (0.55f + 0.45f * exposed);
}

/// Returns the colour, and the distance for the lens. Tone mapping comes before samples are
/// averaged: otherwise one bright sample would swamp its pixel and leave the edge jagged.
inline constexpr auto surface_fragment = [](const Surface& in, const Stage& stage) {
    const Wide<Vec3> color = in.finish.value.rgb();
    const Wide<float> metal = in.finish.value.w;
    const Wide<Vec3> normal = normalize(in.normal);
    const Wide<float> range = distance(stage.eye, in.position);
    const Wide<Vec3> to_eye = (stage.eye - in.position) / range;

    const Wide<float> open = sky_seen(in.position, normal, stage);
    const Wide<float> sun = sun_seen(in.position, normal, stage) * saturate(dot(normal, to_sun));
    const Wide<Vec3> ambient =
        mix(Vec3{0.1f, 0.08f, 0.08f}, Vec3{0.17f, 0.25f, 0.4f}, 0.5f + 0.5f * normal.y);
    const Wide<Vec3> diffuse = color * (0.72f * sunlight * sun + ambient * open);

    const Wide<float> glint = pow(saturate(dot(normal, normalize(to_sun + to_eye))), 120.0f);
    // Near an outline, the reflection is squeezed finer than the pixels. It fades to its average
    // there, since multisampling smooths edges but not shading.
    const Wide<float> facing = saturate(dot(normal, to_eye));
    const Wide<Vec3> image =
        mix(Vec3{0.22f, 0.2f, 0.2f}, surroundings(in.position, reflect(-to_eye, normal), stage),
            smoothstep(0.25f, 0.6f, facing));
    const Wide<Vec3> mirrored = open * image + sunlight * (sun * (8.0f * glint + 0.08f));
    // Schlick's approximation: every surface becomes a mirror at a grazing angle.
    const Wide<float> grazing = pow(1.0f - facing, 5.0f);
    const Wide<Vec3> reflectance = mix(mix(0.03f, color, metal), 1.0f, 0.6f * grazing);

    const Wide<Vec3> light = diffuse * (1.0f - metal) + mirrored * reflectance;
    // The floor fades out before its edge can be seen.
    const Wide<float> clear = 1.0f - smoothstep(8.0f, 47.0f, length(in.position.xz()));
    return Wide<Vec4>{mix(haze, tone_map(light), clear * clear), range};
};

}  // namespace quadrille::cli::showcase
