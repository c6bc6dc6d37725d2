// The scenes' shaders. `S` is `Wide` or `Plain`; scenes.hpp states each formula.
#pragma once

#include "uploads.hpp"

namespace quadrille::bench {

struct Material {
    Texture2D texture;
    Sampler sampler;
};

/// A fragment shader that returns `Shade(in, bindings, texel)`, with the texel sampled at `in.uv`
/// from the mip level that suits the pixel.
template <class In, class Bindings, auto Shade>
constexpr auto mipmapped() {
    if constexpr (std::is_same_v<decltype(In::uv), Vec2>) {
        return [](const In& in, const Bindings& b, const Derivatives<In>& d) {
            return Shade(
                in, b,
                sample(b.material.texture, b.material.sampler, in.uv, Gradient{d.dx.uv, d.dy.uv}));
        };
    } else {
        return [](const In& in, const Bindings& b) {
            return Shade(in, b, sample(b.material.texture, b.material.sampler, in.uv));
        };
    }
}

struct Camera {
    Mat4 view_proj;
    Vec3 eye;
    Material material;
};

template <template <class> class S>
struct Shaders {
    using F = S<float>;
    using V2 = S<Vec2>;
    using V3 = S<Vec3>;
    using V4 = S<Vec4>;

    struct Vertex {
        V3 position, normal;
        V2 uv;
    };
    struct Oriented {
        V3 position, normal;
    };
    struct Mapped {
        V4 position;
        V2 uv;
    };

    static F diffuse(const V3& unit_normal) { return max(dot(unit_normal, to_light), 0.0f); }

    /// The diffuse and specular terms together.
    static F direct_light(const V3& normal, const V3& world, Vec3 eye) {
        const V3 n = normalize(normal);
        const V3 halfway = normalize(to_light + normalize(eye - world));
        return 0.85f * diffuse(n) + 0.5f * pow(max(dot(n, halfway), 0.0f), 32);
    }

    static constexpr auto fullscreen_vertex = [](const Vertex& in) {
        return Mapped{{in.position, 1}, in.uv};
    };

    // gradient, lines and points
    struct ColorVertex {
        V3 position, color;
    };
    struct Colored {
        V4 position;
        V3 color;
    };
    static constexpr auto color_vertex = [](const ColorVertex& in) {
        return Colored{{in.position, 1}, in.color};
    };
    static constexpr auto color_fragment = [](const Colored& in) { return V4{in.color, 1}; };

    // floor
    static constexpr auto floor_vertex = [](const Vertex& in, const Camera& camera) {
        return Mapped{camera.view_proj * V4{in.position, 1}, in.uv};
    };
    static V4 unlit(const Mapped& /*in*/, const Camera& /*camera*/, const V4& texel) {
        return texel;
    }

    // sprites
    struct SpriteCorner {
        V2 corner, center, rotation;
        V4 tint;
    };
    struct Sprite {
        V4 position;
        V2 uv;
        Flat<V4> tint;
    };
    static constexpr auto sprite_vertex = [](const SpriteCorner& in) {
        const V2 pixel = in.center + 16.0f * (in.corner.x * in.rotation +
                                              in.corner.y * V2{-in.rotation.y, in.rotation.x});
        return Sprite{{pixel.x / 960.0f - 1.0f, 1.0f - pixel.y / 540.0f, 0, 1},
                      in.corner * 0.5f + 0.5f,
                      in.tint};
    };
    static constexpr auto sprite_fragment = [](const Sprite& in, const Material& material) {
        return sample(material.texture, material.sampler, in.uv, Level{0}) * in.tint.value;
    };

    // mesh, msaa and small
    struct Surface {
        V4 position;
        V3 world, normal;
        V2 uv;
    };
    static constexpr auto mesh_vertex = [](const Vertex& in, const Camera& camera) {
        return Surface{camera.view_proj * V4{in.position, 1}, in.position, in.normal, in.uv};
    };
    static V4 lit(const Surface& in, const Camera& camera, const V4& texel) {
        return {texel.rgb() * (0.15f + direct_light(in.normal, in.world, camera.eye)), 1};
    }

    // dense
    struct Bare {
        V4 position;
        V3 normal;
    };
    static constexpr auto dense_vertex = [](const Oriented& in, const Mat4& view_proj) {
        return Bare{view_proj * V4{in.position, 1}, in.normal};
    };
    static constexpr auto dense_fragment = [](const Bare& in) {
        return V4{Vec3{0.9f, 0.7f, 0.5f} * (0.15f + 0.85f * diffuse(normalize(in.normal))), 1};
    };

    // cubes
    struct CubeCorner {
        Vertex vertex;
        V4 row0, row1, row2, tint;
    };
    struct Shaded {
        V4 position;
        V2 uv;
        Flat<V3> shade;
    };
    static constexpr auto cube_vertex = [](const CubeCorner& in, const Camera& camera) {
        const V4 p{in.vertex.position, 1};
        const V3& n = in.vertex.normal;
        const V3 normal =
            normalize(V3{dot(in.row0.xyz(), n), dot(in.row1.xyz(), n), dot(in.row2.xyz(), n)});
        return Shaded{camera.view_proj * V4{dot(in.row0, p), dot(in.row1, p), dot(in.row2, p), 1},
                      in.vertex.uv, in.tint.rgb() * (0.3f + 0.7f * diffuse(normal))};
    };
    static V4 tinted(const Shaded& in, const Camera& /*camera*/, const V4& texel) {
        return {texel.rgb() * in.shade.value, 1};
    }

    // raymarch
    static F field(const V3& p) {
        const F balls = length(V3{mod(p.x, 4.0f) - 2.0f, p.y, mod(p.z, 4.0f) - 2.0f}) - 0.8f;
        return min(p.y + 1.0f + 0.15f * sin(1.5f * p.x) * cos(1.5f * p.z), balls);
    }
    struct March {
        F t, distance;
        S<int> steps;
        S<bool> hit;
    };
    static constexpr auto raymarch_fragment = [](const Mapped& in) {
        constexpr Vec3 origin{0.3f, 1.4f, 0};
        const V3 ray =
            normalize(V3{(2.0f * in.uv.x - 1.0f) * 2.4f, 1.0f - 2.0f * in.uv.y - 0.45f, -1.8f});
        const March end = loop(
            March{}, [](const March& m) { return !m.hit && m.t <= 40.0f && m.steps < 64; },
            [&](const March& m) {
                const F d = field(origin + ray * m.t);
                const S<bool> hit = d < 0.002f * m.t;
                return March{select(hit, m.t, m.t + d), d, m.steps + 1, hit};
            });
        V3 sky = Vec3{0.55f, 0.7f, 0.9f} - 0.4f * ray.y;
        const auto surface = [&] {
            const V3 p = origin + ray * end.t;
            const V3 normal =
                normalize(V3{field(p + Vec3{0.01f, 0, 0}), field(p + Vec3{0, 0.01f, 0}),
                             field(p + Vec3{0, 0, 0.01f})} -
                          end.distance);
            const V3 albedo =
                select(p.y < -0.82f, Vec3{0.35f, 0.55f, 0.3f}, Vec3{0.9f, 0.4f, 0.25f});
            return mix(albedo * (0.15f + 0.85f * diffuse(normal)), sky, end.t / 40.0f);
        };
        return V4{branch(end.hit, surface, [&] { return sky; }), 1};
    };

    // draws
    struct Item {
        Mat4 mvp;
        Vec4 color;
    };
    struct Faceted {
        V4 position;
        Flat<V3> color;
    };
    static constexpr auto item_vertex = [](const Oriented& in, const Item& item) {
        return Faceted{item.mvp * V4{in.position, 1},
                       item.color.rgb() * (0.65f + 0.35f * dot(in.normal, to_light))};
    };
    static constexpr auto item_fragment = [](const Faceted& in) { return V4{in.color.value, 1}; };

    // shadow
    struct Shadowed {
        Mat4 view_proj, light_view_proj;
        Vec3 eye;
        Material material;
        Texture2D map;
        ComparisonSampler nearer;
    };
    struct Receiver {
        V4 position;
        V3 world, normal;
        V2 uv;
        V3 in_map;
    };
    static constexpr auto caster_vertex = [](const V3& position, const Mat4& light_view_proj) {
        return light_view_proj * V4{position, 1};
    };
    static constexpr auto receiver_vertex = [](const Vertex& in, const Shadowed& b) {
        const V4 l = b.light_view_proj * V4{in.position, 1};
        return Receiver{b.view_proj * V4{in.position, 1},
                        in.position,
                        in.normal,
                        in.uv,
                        {0.5f + 0.5f * l.x, 0.5f - 0.5f * l.y, l.z - 0.004f}};
    };
    static V4 shadowed(const Receiver& in, const Shadowed& b, const V4& texel) {
        F seen = 0.0f;
        for (const float j : {-1.0f, 0.0f, 1.0f}) {
            for (const float i : {-1.0f, 0.0f, 1.0f})
                seen += sample_compare(b.map, b.nearer, in.in_map.xy() + Vec2{i, j} / 2048.0f,
                                       in.in_map.z, Level{0});
        }
        return {
            texel.rgb() * (0.15f + seen * (1.0f / 9) * direct_light(in.normal, in.world, b.eye)),
            1};
    }

    // post
    static constexpr auto post_fragment = [](const Mapped& in, const Material& source) {
        const auto tap = [&](float i, float j) {
            return sample(source.texture, source.sampler, in.uv + 1.5f * Vec2{i / 1920, j / 1080},
                          Level{0})
                .rgb();
        };
        const auto row = [&](float j) {
            return 0.25f * (tap(-1, j) + tap(1, j)) + 0.5f * tap(0, j);
        };
        const V3 c = 0.25f * (row(-1) + row(1)) + 0.5f * row(0);
        return V4{sqrt(c / (1.0f + c)), 1};
    };
};

}  // namespace quadrille::bench
