#include "mtl.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <utility>

#include <tiny_obj_loader.h>

#include "files.hpp"
#include "images.hpp"
#include "messages.hpp"
#include "mtl_screen.hpp"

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

/// No value in a file can make a shader's arithmetic overflow.
constexpr double largest = 1e6;

/// `value` brought into a range. NaN becomes `low`.
float limit(double value, double low, double high = largest) {
    return static_cast<float>(std::min(std::max(low, value), high));
}

Vec3 color(const double* rgb) { return {limit(rgb[0], 0), limit(rgb[1], 0), limit(rgb[2], 0)}; }

TextureMap texture_map(std::uint32_t image, const tinyobj::texture_option_t& options) {
    const Vec2 scale{limit(options.scale[0], -largest), limit(options.scale[1], -largest)};
    const Vec2 offset{limit(options.origin_offset[0], -largest),
                      limit(options.origin_offset[1], -largest)};
    // The file's v is 1 - ours, both before and after: 1 - ((1 - v)s + o) = vs + (1 - s - o).
    return {image, scale, {offset.x, 1 - scale.y - offset.y}, options.clamp};
}

class MaterialLoader {
public:
    MaterialLoader(const fs::path& obj_file, Model& model)
        : obj_file_{obj_file}, warnings_{model.warnings}, images_{model.images} {}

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

    /// Returns whether the file exists.
    bool read_library(const std::string& name) {
        const auto file = find_file(obj_file_.parent_path(), name);
        if (!file) return false;
        if (!libraries_.insert(*file).second) return true;
        try {
            for (const ScreenedMaterial& material : screen_mtl(*file, warnings_)) {
                definitions_.try_emplace(material.name, Definition{*file, material});
            }
        } catch (const ModelError& error) {
            warn(error.what());
        }
        return true;
    }

    Material convert(const Definition& definition) {
        const auto& [library, screened] = definition;
        const tinyobj::material_t parsed = parse(screened);
        Material material{.name = printable(screened.name),
                          .specular = color(parsed.specular),
                          .emissive = color(parsed.emission),
                          .opacity = limit(parsed.dissolve, 0, 1)};
        if (screened.has_shininess) material.shininess = limit(parsed.shininess, 1);
        if (const auto image = load_image(library, parsed.diffuse_texname, &ImageCache::load)) {
            material.diffuse_map = texture_map(*image, parsed.diffuse_texopt);
        }
        if (const auto image = load_image(library, parsed.alpha_texname, &ImageCache::load_mask)) {
            material.opacity_map = texture_map(*image, parsed.alpha_texopt);
        }

        // Where a map replaces the colour, exporters leave Kd out or write black.
        const Vec3 diffuse = color(parsed.diffuse);
        const bool replaced = !parsed.diffuse_texname.empty() && diffuse == Vec3{};
        if (screened.has_diffuse && !replaced) {
            material.diffuse = diffuse;
        } else if (material.diffuse_map) {
            material.diffuse = Vec3{1.0f};
        }
        return material;
    }

    std::optional<std::uint32_t> load_image(const fs::path& library, const std::string& name,
                                            std::uint32_t (ImageCache::*how)(const fs::path&)) {
        if (name.empty()) return std::nullopt;
        auto file = find_file(obj_file_.parent_path(), name);
        if (!file) file = find_file(library.parent_path(), name);
        if (!file) {
            warn(located(library, "texture " + quote(name) + " was not found."));
            return std::nullopt;
        }
        try {
            return (images_.*how)(*file);
        } catch (const ModelError& error) {
            warn(error.what());
            return std::nullopt;
        }
    }

    void warn(const std::string& message) {
        if (warned_.insert(message).second) warnings_.push_back(message);
    }

    const fs::path& obj_file_;
    std::vector<std::string>& warnings_;
    std::set<std::string> warned_;
    ImageCache images_;
    std::set<fs::path> libraries_;
    std::map<std::string, Definition> definitions_;
};

}  // namespace

void load_materials(const fs::path& obj_file, const MaterialNames& names, Model& model) {
    MaterialLoader loader{obj_file, model};
    for (const Name& library : names.libraries) loader.read_libraries(library);
    for (const Name& material : names.materials) model.materials.push_back(loader.load(material));
}

}  // namespace quadrille::loader
