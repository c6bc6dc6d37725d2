// How a model's surface reflects three lamps and a sky: the metallic-roughness model of glTF 2.0,
// appendix B. It works in view space, so the light follows the camera.
#pragma once

#include <array>

#include <quadrille/math.hpp>

namespace quadrille::cli::model_shaders {

struct Lamp {
    Vec3 direction;  ///< Towards it; of unit length.
    float strength;  ///< What a white, matt face shows when turned to it.
};

// All light is white, so that a material keeps its hue. No white, matt face is brighter than 1.
inline constexpr std::array lamps{
    Lamp{{0.6f, 0.48f, 0.64f}, 0.7f},     // The key: right, above and in front.
    Lamp{{-0.8f, 0, 0.6f}, 0.2f},         // The fill, which keeps shape in the shaded side.
    Lamp{{-0.64f, 0.48f, -0.6f}, 0.35f},  // The rim, which parts the model from the background.
};
inline constexpr float ground_light = 0.05f, sky_light = 0.35f;

/// The least GGX width. It stands for the lamps' size, without which a mirror would not show them.
inline constexpr float sharpest = 0.03f;

struct Surface {
    Wide<Vec3> color;
    Wide<Vec3> normal;  ///< Of unit length.
    Wide<float> metallic, roughness;
    Wide<float> openness;  ///< The share of ambient light that reaches it.
};

/// The sky and the ground, averaged around a direction. A blur of 1 is exact for a matt face.
inline Wide<float> surroundings(const Wide<Vec3>& direction, const Wide<float>& blur) {
    return mix(ground_light, sky_light, saturate(0.5f + 0.5f * direction.y / blur));
}

/// Lambert's law, for a surface that mirrors nothing.
inline Wide<Vec3> matt(const Surface& surface) {
    Wide<float> light = surroundings(surface.normal, 1.0f) * surface.openness;
    for (const Lamp& lamp : lamps)
        light += lamp.strength * max(dot(surface.normal, lamp.direction), 0.0f);
    return surface.color * light;
}

/// Schlick's approximation: how far reflectance has gone from its face-on value to its edge-on one.
inline Wide<float> fresnel_weight(const Wide<float>& cosine) {
    const Wide<float> x = 1.0f - cosine;
    return x * x * (x * x) * x;
}

/// π times the GGX distribution, times height-correlated Smith visibility. The arguments are the
/// normal's cosines with the half-way vector, the lamp and the eye.
inline Wide<float> highlight(const Wide<float>& width, const Wide<float>& n_h,
                             const Wide<float>& n_l, const Wide<float>& n_v) {
    const Wide<float> square = width * width;
    const Wide<float> spread = n_h * n_h * (square - 1.0f) + 1.0f;
    const Wide<float> shadowing =
        n_l * sqrt(mix(square, 1.0f, n_v * n_v)) + n_v * sqrt(mix(square, 1.0f, n_l * n_l));
    return 0.5f * square / (spread * spread * shadowing);
}

/// `reflectance` is that of the surface's non-metal part, seen face on.
inline Wide<Vec3> glossy(const Surface& surface, Vec3 reflectance, const Wide<Vec3>& to_eye) {
    const Wide<Vec3>& normal = surface.normal;
    const Wide<float> width = max(surface.roughness * surface.roughness, sharpest);
    const Wide<float> n_v = clamp(dot(normal, to_eye), 0.001f, 1.0f);

    // The light that is mirrored at face-on reflectance, mirrored at edge-on reflectance, and let
    // in. All of it is white, so colours can wait until the end.
    const Wide<float> edge = fresnel_weight(n_v) * (1.0f - surface.roughness);
    const Wide<float> mirrored = surroundings(reflect(-to_eye, normal), max(width, 0.15f));
    const Wide<float> ambient = surroundings(normal, 1.0f) * surface.openness;
    const Wide<float> seen = mix(mirrored * surface.openness, ambient, width);
    Wide<float> face_on = seen * (1.0f - edge), edge_on = seen * edge,
                let_in = ambient * (1.0f - edge);
    for (const Lamp& lamp : lamps) {
        const Wide<float> n_l = saturate(dot(normal, lamp.direction));
        // The half-way vector is (to_eye + lamp) / (2 v_h), so it need not be formed.
        const Wide<float> v_h = sqrt(max(0.5f + 0.5f * dot(to_eye, lamp.direction), 0.0001f));
        const Wide<float> n_h = saturate((n_v + n_l) / (2.0f * v_h));
        const Wide<float> arriving = lamp.strength * n_l, weight = fresnel_weight(v_h);
        const Wide<float> glint = arriving * highlight(width, n_h, n_l, n_v);
        face_on += glint * (1.0f - weight);
        edge_on += glint * weight;
        let_in += arriving * (1.0f - weight);
    }
    const Wide<Vec3> metal = surface.color * face_on;
    const Wide<Vec3> other = reflectance * face_on + surface.color * (1.0f - reflectance) * let_in;
    return mix(other, metal, surface.metallic) + edge_on;
}

}  // namespace quadrille::cli::model_shaders
