// The shaders that draw a model. There is a pair for meshes with no textures, which have fewer
// values to interpolate, and a pair for those with.
#pragma once

#include <quadrille/quadrille.hpp>

#include "cli/model/bindings.hpp"
#include "cli/model/lighting.hpp"
#include "model/srgb.hpp"

namespace quadrille::cli::model_shaders {

struct Vertex {
    Wide<Vec3> position, normal;
    Wide<Vec2> uv;
    Wide<Vec4> color;
};

struct Varyings {
    Wide<Vec4> clip;
    Wide<Vec3> position;  ///< In view space, like the normal.
    /// With multisampling, a pixel's centre may lie far outside a thin triangle. A normal
    /// extrapolated to there could point anywhere, and would sparkle.
    Wide<Centroid<Vec3>> normal;
    Wide<Vec4> color;
};

struct MappedVertex {
    Vertex basic;
    Wide<Vec2> second_uv;
    Wide<Vec4> tangent;
};

struct MappedVaryings {
    Varyings basic;
    Wide<Vec2> uv, second_uv;
    Wide<Vec4> tangent;
};

inline constexpr auto vertex = [](const Vertex& in, const Bindings& b,
                                  const Wide<VertexIndex>& index) {
    const Wide<Vec4> position = b.camera.view * Wide<Vec4>{in.position, 1};
    Wide<Vec4> clip = b.camera.clip * position;
    // Lines and points step forward a little, or the faces that they lie on would hide them.
    if (b.kind != MeshKind::triangles)
        clip.z += b.camera.orthographic ? -0.003f : 0.002f * b.camera.clip[3].z;
    // A true point is one pixel, too small to see. So each is an instance of a four-corner strip.
    if (b.kind == MeshKind::points) {
        const Wide<Vec2> corner{to_float(index.value & 1U), to_float(index.value >> 1U)};
        clip += Wide<Vec4>{(2.0f * corner - 1.0f) * b.point_radius * clip.w, 0, 0};
    }
    return Varyings{clip, position.xyz(), to_mat3(b.camera.view) * in.normal,
                    in.color * b.base_color};
};

inline constexpr auto mapped_vertex = [](const MappedVertex& in, const Bindings& b,
                                         const Wide<VertexIndex>& index) {
    return MappedVaryings{vertex(in.basic, b, index),
                          in.basic.uv,
                          in.second_uv,
                          {to_mat3(b.camera.view) * in.tangent.xyz(), in.tangent.w}};
};

/// Unlike `normalize`, it gives zero for zero.
inline Wide<Vec3> direction_of(const Wide<Vec3>& v) {
    return v * inverse_sqrt(max(dot(v, v), 1e-36f));
}

inline Wide<Vec3> to_eye(const Varyings& in, const Bindings& b) {
    return b.camera.orthographic ? Wide<Vec3>{0, 0, 1} : direction_of(-in.position);
}

struct Facing {
    Wide<Vec3> normal;  ///< As the file has it, or else the triangle's own.
    Wide<float> side;   ///< −1 where it points away from the side that is seen.
};

/// Files disagree about winding and about which way normals point. The triangle's own plane, found
/// from derivatives, tells which side is being seen, so both sides are lit alike.
inline Facing facing_of(const Varyings& in, const Bindings& b) {
    const Wide<Vec3> outward =
        b.kind == MeshKind::triangles ? cross(dpdy(in.position), dpdx(in.position)) : to_eye(in, b);
    const Wide<Vec3> normal = direction_of(b.has_normals ? in.normal.value : outward);
    return {normal, select(dot(normal, outward) < 0.0f, -1.0f, 1.0f)};
}

inline Wide<Vec3> lit(const Surface& surface, const Varyings& in, const Bindings& b) {
    probe("base colour", surface.color);
    if (b.unlit) return surface.color;
    probe("normal", surface.normal);
    if (b.reflectance == Vec3{} && b.metallic == 0) return matt(surface);
    probe("metallic", surface.metallic);
    probe("roughness", surface.roughness);
    return glossy(surface, b.reflectance, to_eye(in, b));
}

inline constexpr auto fragment = [](const Varyings& in, const Bindings& b) {
    const auto [normal, side] = facing_of(in, b);
    const Surface surface{max(in.color.rgb(), 0.0f), normal * side, b.metallic, b.roughness, 1.0f};
    return Wide<Vec4>{lit(surface, in, b) + b.emissive, b.blends ? in.color.w : 1.0f};
};

inline Wide<Vec2> uv_of(const Map& map, const MappedVaryings& in) {
    return map.transform * Wide<Vec3>{map.uses_second_uvs ? in.second_uv : in.uv, 1};
}

/// White, if there is no map.
inline Wide<Vec4> read(const std::optional<Map>& map, const MappedVaryings& in) {
    return map ? sample(map->texture, map->sampler, uv_of(*map, in)) : Wide<Vec4>{1.0f};
}

/// The normal, tilted by a normal map.
inline Wide<Vec3> bumped(const Wide<Vec3>& normal, const Map& map, const MappedVaryings& in,
                         const Bindings& b) {
    const Wide<Vec2> uv = uv_of(map, in);
    Wide<Vec3> right = in.tangent.xyz(), up = cross(normal, right) * sign(in.tangent.w);
    if (!b.has_tangents) {
        // Solves for the directions on the surface in which u grows and v shrinks.
        const Wide<Vec3> px = dpdx(in.basic.position), py = dpdy(in.basic.position);
        const Wide<Vec2> tx = dpdx(uv), ty = dpdy(uv);
        const Wide<float> mirror = sign(tx.x * ty.y - tx.y * ty.x);
        right = (px * ty.y - py * tx.y) * mirror;
        up = (px * ty.x - py * tx.x) * mirror;
    }
    const auto along_surface = [&](const Wide<Vec3>& v) {
        return direction_of(v - normal * dot(normal, v));
    };
    const Wide<Vec3> tilt = 2.0f * sample(map.texture, map.sampler, uv).xyz() - 1.0f;
    return direction_of(normal * tilt.z +
                        (along_surface(right) * tilt.x + along_surface(up) * tilt.y) *
                            b.normal_scale);
}

/// The light that leaves the surface, and its alpha.
inline Wide<Vec4> shade_mapped(const MappedVaryings& in, const Bindings& b) {
    const Maps& maps = b.maps;
    const Wide<Vec4> color = max(in.basic.color, 0.0f) * read(maps.base_color, in);
    const Wide<Vec4> finish = read(maps.metallic_roughness, in);
    const auto [normal, side] = facing_of(in.basic, b);
    const Surface surface{
        .color = color.rgb(),
        .normal = (maps.normal ? bumped(normal, *maps.normal, in, b) : normal) * side,
        .metallic = b.metallic * finish.z,
        .roughness = b.roughness * finish.y,
        .openness = mix(1.0f, read(maps.occlusion, in).x, b.occlusion_strength)};
    return {lit(surface, in.basic, b) + b.emissive * read(maps.emissive, in).rgb(),
            color.w * read(maps.opacity, in).w};
}

inline constexpr auto mapped_fragment = [](const MappedVaryings& in, const Bindings& b) {
    const Wide<Vec4> color = shade_mapped(in, b);
    return Wide<Vec4>{color.rgb(), b.blends ? color.w : 1.0f};
};

/// Keeps only what nothing shows through, such as the leaves of a cut-out.
inline constexpr auto cutout_fragment = [](const MappedVaryings& in, const Bindings& b,
                                           Discard discard) {
    const Wide<Vec4> color = shade_mapped(in, b);
    probe("alpha", color.w);
    discard(color.w < b.alpha_cutoff);
    return Wide<Vec4>{color.rgb(), 1};
};

/// The views that show geometry and ignore materials. Normals and depths are measurements, so they
/// are decoded here for the picture's sRGB encoding to give them back.
inline constexpr auto geometry_fragment = [](const Varyings& in, const Bindings& b) {
    using loader::srgb_to_linear;
    if (b.view == View::normals) {
        const auto [normal, side] = facing_of(in, b);
        const Wide<Vec3> code = 0.5f + 0.5f * side * normal;
        return Wide<Vec4>{srgb_to_linear(code.x), srgb_to_linear(code.y), srgb_to_linear(code.z),
                          1};
    }
    if (b.view == View::depth) {
        const Wide<float> behind =
            (b.depth_range.y - in.position.z) / max(b.depth_range.y - b.depth_range.x, 0.001f);
        return Wide<Vec4>{Wide<Vec3>{srgb_to_linear(1.0f - 0.9f * behind)}, 1};
    }
    // Edges dim as the surface turns away, so that a mesh finer than the pixels keeps its shape.
    const Wide<float> facing = b.has_normals ? direction_of(in.normal.value).z : Wide<float>{1.0f};
    return Wide<Vec4>{b.base_color.rgb() * mix(0.15f, 1.0f, facing * facing), 1};
};

}  // namespace quadrille::cli::model_shaders
