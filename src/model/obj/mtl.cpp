#include "model/obj/mtl.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <utility>

#include <tiny_obj_loader.h>

#include "model/files.hpp"
#include "model/images.hpp"
#include "model/messages.hpp"
#include "model/numbers.hpp"
#include "model/obj/mtl_screen.hpp"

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

AlphaMode alpha_mode_of(const Material& material, const std::vector<ModelImage>& images) {
    const auto has_alpha = [&](const std::optional<TextureMap>& map) {
        return map && !images[map->image].opaque;
    };
    const bool see_through = material.base_color.w < 1 || has_alpha(material.base_color_map) ||
                             has_alpha(material.opacity_map);
    return see_through ? AlphaMode::blend : AlphaMode::opaque;
}

class MaterialLoader {
public:
    MaterialLoader(const fs::path& obj_file, Model& model, ImageQueue& images)
        : obj_file_{obj_file}, warnings_{model.warnings}, files_{model.files}, images_{images} {}

    /// `mtllib a b.mtl` may name one file or two, so the whole name is tried first.
    void read_libraries(const Name& name) {
        if (name.text.empty() || read_library(name.text)) return;
        std::vector<std::string> missing;
        bool found_any = false;
        std::istringstream words{name.text};
        for (std::string word; words >> word && !word.starts_with('#');) {
            if (read_library(word)) {
                found_any = true;
            } else {
                missing.push_back(word);
            }
        }
        if (!found_any) missing = {name.text};
        for (const std::string& library : missing) {
            warn(located(obj_file_, name.line,
                         "material library " + quote(library) + " was not found."));
        }
    }

    Material load(const Name& name) {
        if (name.line == 0) return {};
        const auto found = definitions_.find(name.text);
        if (found != definitions_.end()) return convert(found->second);
        // Blender writes "(null)" for a face with no material.
        if (!name.text.empty() && name.text != "(null)") {
            warn(located(obj_file_, name.line,
                         "material " + quote(name.text) + " is not defined, so it is plain grey."));
        }
        return {.name = printable(name.text)};
    }

private:
    struct Definition {
        fs::path library{};
        ScreenedMaterial screened{};
    };

    /// Returns whether the file is new to the model.
    bool list(const fs::path& file) {
        const bool is_new = listed_.insert(file).second;
        if (is_new) files_.push_back(file);
        return is_new;
    }

    /// Returns whether the file exists.
    bool read_library(const std::string& name) {
        const auto file = find_file(obj_file_.parent_path(), name);
        if (!file) return false;
        if (!list(*file)) return true;
        try {
            for (const ScreenedMaterial& material : screen_mtl(*file, warnings_)) {
                definitions_.try_emplace(material.name, Definition{*file, material});
                for (const std::string& image : material.images) {
                    if (const auto found = find_image(*file, image)) list(*found);
                }
            }
        } catch (const ModelError& error) {
            warn(error.what());
        }
        return true;
    }

    Material convert(const Definition& definition) {
        const ScreenedMaterial& screened = definition.screened;
        const tinyobj::material_t parsed = parse(screened);
        const auto find = [&](const std::string& name) {
            std::optional<fs::path> file = find_image(definition.library, name);
            if (!file && !name.empty())
                warn(located(definition.library, "texture " + quote(name) + " was not found."));
            return file;
        };
        const std::optional<fs::path> colors = find(parsed.diffuse_texname);
        const auto map = [&](const std::string& name, const tinyobj::texture_option_t& options,
                             ImageUse use = ImageUse::as_it_is) -> std::optional<TextureMap> {
            const std::optional<fs::path> file = find(name);
            if (!file) return std::nullopt;
            // Exporters name the colour map as the mask to mean its alpha, which counts already.
            if (use == ImageUse::mask && file == colors) return std::nullopt;
            return texture_map(images_.add_file(*file, use), options);
        };
        // Exporters write a Ks of 0.5 for the 4% that most non-metals reflect.
        Material material{
            .name = printable(screened.name),
            .metallic = limit(parsed.metallic, 0, 1),
            .roughness =
                screened.has_roughness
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

    std::optional<fs::path> find_image(const fs::path& library, const std::string& name) const {
        if (name.empty()) return std::nullopt;
        const auto file = find_file(obj_file_.parent_path(), name);
        return file ? file : find_file(library.parent_path(), name);
    }

    void warn(const std::string& message) {
        if (warned_.insert(message).second) warnings_.push_back(message);
    }

    const fs::path& obj_file_;
    std::vector<std::string>& warnings_;
    std::set<std::string> warned_;
    std::vector<fs::path>& files_;
    ImageQueue& images_;
    std::set<fs::path> listed_;
    std::map<std::string, Definition> definitions_;
};

}  // namespace

void load_materials(const fs::path& obj_file, const MaterialNames& names, Model& model) {
    ImageQueue images;
    MaterialLoader loader{obj_file, model, images};
    for (const Name& library : names.libraries) loader.read_libraries(library);
    for (const Name& material : names.materials) model.materials.push_back(loader.load(material));
    images.decode_into(model);
    for (Material& material : model.materials)
        material.alpha_mode = alpha_mode_of(material, model.images);
}

}  // namespace quadrille::loader
