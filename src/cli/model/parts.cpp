#include "cli/model/parts.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "support/parallel.hpp"

namespace quadrille::cli {
namespace {

using model_shaders::Bindings;
using model_shaders::Map;

/// A blended fragment with this much alpha is drawn as solid, so that it hides what is behind it.
constexpr float nearly_opaque = 0.998f;

/// One texture for each way in which an image is read.
class Textures {
public:
    explicit Textures(const Model& model) {
        std::vector<Key> keys;
        for (const Material& material : model.materials) {
            for (const auto member : Material::maps) {
                const std::optional<TextureMap>& map = material.*member;
                if (map && places_.try_emplace({map->image, map->format}, keys.size()).second)
                    keys.emplace_back(map->image, map->format);
            }
        }
        textures_.resize(keys.size());
        detail::parallel_for(keys.size(), [&](std::size_t i) {
            textures_[i] = make_texture(model.images[keys[i].first], keys[i].second);
        });
    }

    [[nodiscard]] std::optional<Map> bind(const std::optional<TextureMap>& map) const {
        if (!map) return std::nullopt;
        const std::optional<Texture2D>& texture = textures_[places_.at({map->image, map->format})];
        if (!texture) return std::nullopt;
        SamplerDesc desc = map->sampler;
        if (desc.min_filter == Filter::linear && desc.mag_filter == Filter::linear &&
            desc.mip_filter == Filter::linear) {
            desc.max_anisotropy = 8;
        }
        return Map{*texture, Sampler{desc}, map->transform, map->uses_second_uvs};
    }

private:
    using Key = std::pair<std::uint32_t, Format>;
    std::map<Key, std::size_t> places_;
    std::vector<std::optional<Texture2D>> textures_;
};

Bindings bind(const Mesh& mesh, const Material& material, const Textures& textures) {
    const bool has_normals = std::any_of(mesh.vertices.begin(), mesh.vertices.end(),
                                         [](const ModelVertex& v) { return v.normal != Vec3{}; });
    return {.kind = mesh.kind,
            .has_normals = has_normals,
            .has_tangents = !mesh.tangents.empty(),
            .base_color = material.base_color,
            .metallic = material.metallic,
            .roughness = material.roughness,
            .reflectance = material.reflectance,
            .emissive = material.unlit ? Vec3{} : material.emissive,
            .unlit = material.unlit || (!has_normals && mesh.kind != MeshKind::triangles),
            .normal_scale = material.normal_scale,
            .occlusion_strength = material.occlusion_strength,
            .alpha_cutoff =
                material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : nearly_opaque,
            .maps = {.base_color = textures.bind(material.base_color_map),
                     .opacity = textures.bind(material.opacity_map),
                     .metallic_roughness = textures.bind(material.metallic_roughness_map),
                     .normal = textures.bind(material.normal_map),
                     .occlusion = textures.bind(material.occlusion_map),
                     .emissive = textures.bind(material.emissive_map)}};
}

std::optional<Shading> solid_shading(const Material& material, Shading shading) {
    if (material.alpha_mode == AlphaMode::opaque) return shading;
    if (material.alpha_mode == AlphaMode::blend && material.base_color.w < nearly_opaque)
        return std::nullopt;
    return Shading::cutout;
}

std::string label_of(const Mesh& mesh, const Material& material, std::size_t number) {
    if (mesh.name.empty() && !material.name.empty()) return material.name;
    const std::string name = mesh.name.empty() ? "mesh " + std::to_string(number) : mesh.name;
    return material.name.empty() ? name : material.name + " on " + name;
}

}  // namespace

DrawCall Part::call(const Buffer<std::uint32_t>& order) const {
    // Each point is an instance, whose index picks its attributes.
    const bool is_points = bindings.kind == MeshKind::points;
    const Step step = is_points ? Step::instance : Step::vertex;
    const Indices own = is_points ? Indices{order} : Indices{};
    const auto if_any = [&](const auto& buffer) {
        // The shaders ignore what a mesh lacks, except second uvs, which must then be zero.
        static const auto zeros = Buffer<Vec4>::zeros(1, "zeros");
        return buffer.size() > 0 ? Attributes(buffer, step, own)
                                 : Attributes(Attribute{.source = zeros, .stride = 0});
    };
    const Attributes attributes{Attributes(vertices, step, own), if_any(second_uvs),
                                if_any(tangents)};
    return is_points ? DrawCall{.count = 4, .attributes = attributes}
                     : DrawCall{.attributes = attributes, .indices = order};
}

PipelineDesc Part::state(const std::string& purpose) const {
    PipelineDesc desc{.label = purpose.empty() ? label : label + " (" + purpose + ')'};
    if (bindings.kind == MeshKind::points) desc.topology = Topology::triangle_strip;
    if (bindings.kind == MeshKind::lines) desc.topology = Topology::lines;
    if (bindings.kind == MeshKind::triangles && !double_sided) desc.cull = Cull::back;
    return desc;
}

std::vector<Part> upload(const Model& model) {
    const Textures textures{model};
    std::vector<Part> parts;
    parts.reserve(model.meshes.size());
    for (const Mesh& mesh : model.meshes) {
        const Material& material = model.materials[mesh.material];
        const bool has_maps = std::any_of(Material::maps.begin(), Material::maps.end(),
                                          [&](auto map) { return (material.*map).has_value(); });
        const Shading shading = has_maps ? Shading::mapped : Shading::plain;
        parts.push_back({.label = label_of(mesh, material, parts.size()),
                         .vertices = Buffer{mesh.vertices, "vertices"},
                         .indices = Buffer{mesh.indices, "indices"},
                         .second_uvs = Buffer{mesh.second_uvs, "second uvs"},
                         .tangents = Buffer{mesh.tangents, "tangents"},
                         .bindings = bind(mesh, material, textures),
                         .double_sided = material.double_sided,
                         .shading = shading,
                         .solid = solid_shading(material, shading),
                         .blends = material.alpha_mode == AlphaMode::blend});
    }
    return parts;
}

}  // namespace quadrille::cli
