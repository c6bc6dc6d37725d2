// The shaders of lesson 13. Two of them read textures that earlier passes drew.
#pragma once

#include <quadrille/quadrille.hpp>

namespace shaders {

using namespace quadrille;

constexpr Vec3 eye{0, 4, 8}, toward_sun{-0.64, 0.6, 0.48};

/// The first attribute steps with each vertex, and the rest with each instance.
struct Vertex {
    Wide<Vec3> on_sphere, centre, radii, color;
};

struct Varyings {
    Wide<Vec4> position;
    Wide<Vec3> world, normal, color;
};

struct Targets {
    Wide<Vec4> color, normal;
};

struct Sunlit {
    Mat4 camera, sun_camera;
    Texture2D shadow_map;
};

struct Mirrored {
    Mat4 camera;
    TextureCube surroundings;
};

inline Varyings project(const Vertex& in, const Mat4& camera) {
    const Wide<Vec3> world = in.centre + in.radii * in.on_sphere;
    return {camera * Wide<Vec4>{world, 1}, world, in.on_sphere / in.radii, in.color};
}

template <class Bindings>
Varyings vertex(const Vertex& in, const Bindings& bound) {
    return project(in, bound.camera);
}

/// A point is lit if it is no further from the sun than what the sun saw in its direction.
inline Wide<Vec4> sunlit(const Varyings& in, const Sunlit& bound) {
    const Wide<Vec4> seen = bound.sun_camera * Wide<Vec4>{in.world, 1};
    const Wide<Vec2> uv = seen.xy() * Vec2{0.5, -0.5} + 0.5f;
    const Wide<float> lit =
        sample_compare(bound.shadow_map, ComparisonSampler{Compare::less_equal}, uv, seen.z);
    const Wide<float> facing = saturate(dot(normalize(in.normal), toward_sun));
    return {in.color * (0.35f + 0.75f * lit * facing), 1};
}

inline Wide<Vec4> mirrored(const Varyings& in, const Mirrored& bound) {
    const Wide<Vec3> bounced = reflect(normalize(in.world - eye), normalize(in.normal));
    return {in.color * sample(bound.surroundings, Sampler{}, bounced).rgb(), 1};
}

inline Wide<Vec4> normal_as_color(const Varyings& in) {
    return {normalize(in.normal) * 0.5f + 0.5f, 1};
}

// A shader fills several targets at once by returning a colour for each.

inline Targets sunlit_with_normal(const Varyings& in, const Sunlit& bound) {
    return {sunlit(in, bound), normal_as_color(in)};
}

inline Targets mirrored_with_normal(const Varyings& in, const Mirrored& bound) {
    return {mirrored(in, bound), normal_as_color(in)};
}

}  // namespace shaders
