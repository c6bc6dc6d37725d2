#include "model/gltf/materials.hpp"

#include <algorithm>

#include <quadrille/math/trigonometry.hpp>

#include "model/gltf/uri.hpp"
#include "model/messages.hpp"
#include "model/numbers.hpp"

namespace quadrille::loader::gltf {
namespace {

// glTF takes its numbers from OpenGL.
enum GlFilter : std::uint16_t {
    nearest = 9728,
    linear,
    nearest_mipmap_nearest = 9984,
    linear_mipmap_nearest,
    nearest_mipmap_linear,
    linear_mipmap_linear,
};
enum GlWrap : std::uint16_t { repeat = 10497, clamp_to_edge = 33071, mirrored_repeat = 33648 };

Wrap read_wrap(const Value& wrap) {
    switch (wrap.whole(repeat)) {
        case repeat: return Wrap::repeat;
        case clamp_to_edge: return Wrap::clamp;
        case mirrored_repeat: return Wrap::mirror;
        default: wrap.expected("10497, 33071 or 33648");
    }
}

SamplerDesc read_sampler(const Value& source) {
    const auto filter = [](bool is_nearest) {
        return is_nearest ? Filter::nearest : Filter::linear;
    };
    const std::uint64_t magnify = source["magFilter"].whole(linear);
    const std::uint64_t minify = source["minFilter"].whole(linear_mipmap_linear);
    const bool has_mips = minify >= nearest_mipmap_nearest && minify <= linear_mipmap_linear;
    if (!has_mips && minify != nearest && minify != linear)
        source["minFilter"].expected("9728, 9729 or from 9984 to 9987");

    SamplerDesc desc{.min_filter = filter(minify == nearest || minify == nearest_mipmap_nearest ||
                                          minify == nearest_mipmap_linear),
                     .mag_filter = filter(magnify == nearest),
                     .mip_filter = filter(minify < nearest_mipmap_linear),
                     .wrap_u = read_wrap(source["wrapS"]),
                     .wrap_v = read_wrap(source["wrapT"])};
    // This rounds to level 0. A limit of 0 itself would also put mag_filter in min_filter's place.
    if (!has_mips) desc.max_lod = 0.25f;
    return desc;
}

/// KHR_texture_transform: scale, then turn, then move.
Mat<float, 3, 2> read_uv_transform(const Value& source) {
    const auto pair = [&](std::string_view key, double otherwise) {
        const auto [u, v] = source[key].numbers<2>({otherwise, otherwise});
        return Vec2{limit(u), limit(v)};
    };
    const Vec2 scale = pair("scale", 1);
    const float angle = limit(source["rotation"].number(0));
    // The turn is counter-clockwise as seen on the image, where v points down.
    return {Vec2{cos(angle), -sin(angle)} * scale.x, Vec2{sin(angle), cos(angle)} * scale.y,
            pair("offset", 0)};
}

AlphaMode read_alpha_mode(const Value& mode) {
    const std::string_view name = mode.text("OPAQUE");
    if (name == "OPAQUE") return AlphaMode::opaque;
    if (name == "MASK") return AlphaMode::mask;
    if (name == "BLEND") return AlphaMode::blend;
    mode.expected(R"("OPAQUE", "MASK" or "BLEND")");
}

}  // namespace

const UsedMaterial& Materials::get(const Value& index) {
    const auto [entry, is_new] = known_materials_.try_emplace(index.whole(UINT64_MAX));
    UsedMaterial& use = entry->second;
    if (is_new) {
        use.index = static_cast<std::uint32_t>(materials_.size());
        // Every member of an absent value is absent too, which gives the default material.
        materials_.push_back(read(index ? document_.follow(index, "materials") : index, use));
        use.has_normal_map = materials_.back().normal_map.has_value();
        if (use.uv_sets.empty()) use.uv_sets = {0};
    }
    return use;
}

Material Materials::read(const Value& source, UsedMaterial& use) {
    const Value surface = source["pbrMetallicRoughness"], extensions = source["extensions"];
    const auto fraction = [](const Value& value) { return limit(value.number(1), 0, 1); };
    const auto color_map = [&](const Value& map) {
        return read_map(map, Format::rgba8unorm_srgb, use);
    };
    const auto data_map = [&](const Value& map) { return read_map(map, Format::rgba8unorm, use); };
    const auto color = surface["baseColorFactor"].numbers<4>({1, 1, 1, 1});
    const Value glow = extensions["KHR_materials_emissive_strength"]["emissiveStrength"];

    Material material{.name = as_label(source["name"].text("")),
                      .base_color = {limit_color(color.data()), limit(color[3], 0, 1)},
                      .metallic = fraction(surface["metallicFactor"]),
                      .roughness = fraction(surface["roughnessFactor"]),
                      .reflectance = Vec3{0.04f},
                      .emissive = limit_color(source["emissiveFactor"].numbers<3>({}).data()) *
                                  limit(glow.number(1), 0),
                      .alpha_mode = read_alpha_mode(source["alphaMode"]),
                      .alpha_cutoff = limit(source["alphaCutoff"].number(0.5)),
                      .double_sided = source["doubleSided"].is_true(),
                      .unlit = static_cast<bool>(extensions["KHR_materials_unlit"]),
                      .base_color_map = color_map(surface["baseColorTexture"]),
                      .metallic_roughness_map = data_map(surface["metallicRoughnessTexture"]),
                      .normal_map = data_map(source["normalTexture"]),
                      .occlusion_map = data_map(source["occlusionTexture"]),
                      .emissive_map = color_map(source["emissiveTexture"]),
                      .normal_scale = limit(source["normalTexture"]["scale"].number(1)),
                      .occlusion_strength = fraction(source["occlusionTexture"]["strength"])};
    // Without the map that says where, the whole surface would glow.
    if (source["emissiveTexture"] && !material.emissive_map) material.emissive = {};
    return material;
}

std::optional<TextureMap> Materials::read_map(const Value& source, Format format,
                                              UsedMaterial& use) {
    if (!source) return std::nullopt;
    const Value texture = document_.follow(source["index"], "textures");
    const Value image_index = texture["source"], sampler = texture["sampler"];
    if (!image_index) {
        document_.warn("skipped " + texture.path() + ", which has no PNG or JPEG image.");
        return std::nullopt;
    }
    const auto [entry, is_new] = known_images_.try_emplace(image_index.whole());
    std::optional<std::uint32_t>& image = entry->second;
    if (is_new) image = queue_image(document_.follow(image_index, "images"));
    if (!image) return std::nullopt;

    const Value transform = source["extensions"]["KHR_texture_transform"];
    const std::uint64_t set = transform["texCoord"].whole(source["texCoord"].whole(0));
    if (std::count(use.uv_sets.begin(), use.uv_sets.end(), set) == 0) {
        if (use.uv_sets.size() == 2) {
            document_.warn("skipped " + source.path() +
                           ", which needs a third set of coordinates.");
            return std::nullopt;
        }
        use.uv_sets.push_back(set);
    }
    return TextureMap{
        .image = *image,
        .format = format,
        .sampler = read_sampler(sampler ? document_.follow(sampler, "samplers") : sampler),
        .transform = read_uv_transform(transform),
        .uses_second_uvs = set != use.uv_sets.front()};
}

std::optional<std::uint32_t> Materials::queue_image(const Value& source) {
    const std::string name{source["name"].text(source.path())};
    if (const Value view = source["bufferView"])
        return images_.add_bytes(name, document_.bytes_of(document_.follow(view, "bufferViews")));

    const Value uri = source["uri"];
    if (is_data_uri(uri.text())) return images_.add_bytes(name, document_.keep(read_data_uri(uri)));
    if (const auto file = find_uri(document_.folder(), uri.text())) return images_.add_file(*file);
    document_.warn("texture " + quote(uri.text()) + " was not found.");
    return std::nullopt;
}

}  // namespace quadrille::loader::gltf
