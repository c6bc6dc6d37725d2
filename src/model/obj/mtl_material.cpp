#include "model/obj/mtl_material.hpp"

#include <map>
#include <sstream>
#include <utility>

#include <tiny_obj_loader.h>

#include "model/messages.hpp"
#include "model/numbers.hpp"

namespace quadrille::loader {
namespace {

namespace fs = std::filesystem;

tinyobj::material_t parse(const ScreenedMaterial& screened) {
    std::istringstream stream{"newmtl only\n" + screened.text};
    std::map<std::string, int> indices;
    std::vector<tinyobj::material_t> materials;
    std::string warning;
    std::string error;
    tinyobj::LoadMtl(&indices, &materials, &stream, &warning, &error);
    return std::move(materials.at(0));
}

TextureMap texture_map(std::uint32_t image, const tinyobj::texture_option_t& options) {
    const Vec2 scale{limit(options.scale[0]), limit(options.scale[1])};
    const Vec2 offset{limit(options.origin_offset[0]), limit(options.origin_offset[1])};
    const Wrap wrap = options.clamp ? Wrap::clamp : Wrap::repeat;
    // The file's v is 1 - ours, both before and after: 1 - ((1 - v)s + o) = vs + (1 - s - o).
    return {.image = image,
            .sampler = {.wrap_u = wrap, .wrap_v = wrap},
            .transform = {{scale.x, 0}, {0, scale.y}, {offset.x, 1 - scale.y - offset.y}}};
}

/// The roughness whose highlight is as wide as that of Blinn's exponent.
float roughness_of(float shininess) { return sqrt(sqrt(2 / (shininess + 2))); }

}  // namespace

Material convert_material(const ScreenedMaterial& screened, const FindImage& find,
                          ImageQueue& images) {
    const tinyobj::material_t parsed = parse(screened);
    const std::optional<fs::path> colors = find(parsed.diffuse_texname);
    const auto map = [&](const std::string& name, const tinyobj::texture_option_t& options,
                         ImageUse use = ImageUse::as_it_is) -> std::optional<TextureMap> {
        const std::optional<fs::path> file = find(name);
        if (!file) return std::nullopt;
        // Exporters name the colour map as the mask to mean its alpha, which counts already.
        if (use == ImageUse::mask && file == colors) return std::nullopt;
        return texture_map(images.add_file(*file, use), options);
    };
    // Exporters write a Ks of 0.5 for the 4% that most non-metals reflect.
    Material material{
        .name = as_label(screened.name),
        .metallic = limit(parsed.metallic, 0, 1),
        .roughness = screened.has_roughness
                         ? limit(parsed.roughness, 0, 1)
                         : roughness_of(screened.has_shininess ? limit(parsed.shininess, 0) : 32),
        .reflectance = 0.08f * limit_color(parsed.specular, 1),
        .emissive = limit_color(parsed.emission),
        .base_color_map = map(parsed.diffuse_texname, parsed.diffuse_texopt),
        .opacity_map = map(parsed.alpha_texname, parsed.alpha_texopt, ImageUse::mask),
        .normal_map = map(parsed.normal_texname, parsed.normal_texopt),
        .emissive_map = map(parsed.emissive_texname, parsed.emissive_texopt)};
    if (material.normal_map) material.normal_map->format = Format::rgba8unorm;

    // Where a map replaces a colour, exporters leave the colour out or write black.
    if (material.emissive_map && material.emissive == Vec3{}) material.emissive = Vec3{1.0f};
    Vec3 diffuse = limit_color(parsed.diffuse);
    if (!screened.has_diffuse || (!parsed.diffuse_texname.empty() && diffuse == Vec3{}))
        diffuse = material.base_color_map ? Vec3{1.0f} : Material{}.base_color.rgb();
    const bool mask_alone = !parsed.alpha_texname.empty() && parsed.dissolve == 0;
    material.base_color = {diffuse, mask_alone ? 1 : limit(parsed.dissolve, 0, 1)};
    return material;
}

AlphaMode alpha_mode_of(const Material& material, const std::vector<ModelImage>& images) {
    const auto has_alpha = [&](const std::optional<TextureMap>& map) {
        return map && !images[map->image].opaque;
    };
    const bool see_through = material.base_color.w < 1 || has_alpha(material.base_color_map) ||
                             has_alpha(material.opacity_map);
    return see_through ? AlphaMode::blend : AlphaMode::opaque;
}

}  // namespace quadrille::loader
