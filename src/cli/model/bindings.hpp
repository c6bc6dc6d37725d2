// What the model shaders are given for one mesh.
#pragma once

#include <optional>

#include <quadrille/model/model.hpp>

#include "cli/camera.hpp"
#include "cli/options.hpp"

namespace quadrille::cli::model_shaders {

struct Map {
    Texture2D texture;
    Sampler sampler;
    Mat<float, 3, 2> transform;
    bool uses_second_uvs;
};

/// A Material's maps, as textures.
struct Maps {
    std::optional<Map> base_color{}, opacity{}, metallic_roughness{}, normal{}, occlusion{},
        emissive{};
};

struct Bindings {
    Projection camera{};
    View view = View::shaded;
    Vec2 point_radius{};  ///< In NDC.
    Vec2 depth_range{};   ///< For the depth view: the least and greatest z in view space.

    MeshKind kind = MeshKind::triangles;
    bool has_normals = true, has_tangents = false;

    Vec4 base_color{};
    float metallic = 0, roughness = 1;
    Vec3 reflectance{}, emissive{};
    bool unlit = false;
    float normal_scale = 1, occlusion_strength = 1;
    float alpha_cutoff = 0;  ///< For the shader that discards.
    bool blends = false;     ///< Otherwise the result is opaque.
    Maps maps{};
};

}  // namespace quadrille::cli::model_shaders
