// How a model's surfaces look: glTF's metallic-roughness description, which OBJ is converted to.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <quadrille/math/matrix.hpp>
#include <quadrille/resource/sampler.hpp>
#include <quadrille/resource/texture.hpp>

namespace quadrille {

struct ModelImage {
    std::string name{};  ///< For labels.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> rgba{};  ///< Top row first, with straight alpha.
    bool opaque = true;                ///< Whether every alpha is 255.
};

/// One use of an image, which is sampled at `transform * Vec3{uv, 1}`.
struct TextureMap {
    std::uint32_t image = 0;                  ///< Indexes Model::images.
    Format format = Format::rgba8unorm_srgb;  ///< sRGB for colours, `rgba8unorm` for other data.
    SamplerDesc sampler{.wrap_u = Wrap::repeat, .wrap_v = Wrap::repeat};
    Mat<float, 3, 2> transform{{1, 0}, {0, 1}, {0, 0}};
    bool uses_second_uvs = false;  ///< Mesh::second_uvs, in place of ModelVertex::uv.
};

/// A texture with every mip level. `format` is that of the TextureMap that names the image.
[[nodiscard]] Texture2D make_texture(const ModelImage& image, Format format);

enum class AlphaMode : std::uint8_t {
    opaque,  ///< Alpha is ignored.
    mask,    ///< Nothing is drawn where alpha is below the cutoff, and the rest is opaque.
    blend,
};

/// Colours are linear, and each map multiplies the value of its name. The defaults are those of an
/// OBJ face that has no material.
struct Material {
    std::string name{};
    Vec4 base_color{0.8f, 0.8f, 0.8f, 1};
    float metallic = 0;   ///< From 0 to 1.
    float roughness = 1;  ///< From 0 to 1.
    Vec3 reflectance{};   ///< The share of light that a non-metal mirrors when seen face on.
    Vec3 emissive{};
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5f;
    bool double_sided = true;  ///< Otherwise, faces that run clockwise on the screen are culled.
    bool unlit = false;        ///< The base colour is shown as it is.

    std::optional<TextureMap> base_color_map{};
    std::optional<TextureMap> opacity_map{};             ///< Its alpha multiplies the colour's.
    std::optional<TextureMap> metallic_roughness_map{};  ///< In blue and green.
    std::optional<TextureMap> normal_map{};              ///< In tangent space; green is up.
    std::optional<TextureMap> occlusion_map{};           ///< In red. It dims ambient light.
    std::optional<TextureMap> emissive_map{};
    float normal_scale = 1;        ///< Multiplies the normal map's x and y.
    float occlusion_strength = 1;  ///< From 0, which turns the map off, to 1.

    /// For visiting every map: `for (auto map : Material::maps) visit(material.*map);`
    static constexpr std::array maps{&Material::base_color_map,         &Material::opacity_map,
                                     &Material::metallic_roughness_map, &Material::normal_map,
                                     &Material::occlusion_map,          &Material::emissive_map};
};

}  // namespace quadrille
