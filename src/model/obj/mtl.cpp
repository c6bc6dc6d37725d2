#include "model/obj/mtl.hpp"

#include <map>
#include <optional>
#include <set>
#include <sstream>

#include "model/files.hpp"
#include "model/image/queue.hpp"
#include "model/messages.hpp"
#include "model/obj/mtl_material.hpp"
#include "model/obj/mtl_screen.hpp"

namespace quadrille::loader {
namespace {

namespace fs = std::filesystem;

class MaterialLoader {
public:
    MaterialLoader(const fs::path& obj_file, Model& model, ImageQueue& images)
        : obj_file_{obj_file}, model_{model}, warnings_{model.warnings}, images_{images} {}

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
            warnings_.add(obj_file_, "material library " + quote(library) + " was not found.",
                          name.line);
        }
    }

    Material load(const Name& name) {
        if (name.line == 0) return {};
        const auto found = definitions_.find(name.text);
        if (found != definitions_.end()) return convert(found->second);
        // Blender writes "(null)" for a face with no material.
        if (!name.text.empty() && name.text != "(null)") {
            warnings_.add(obj_file_,
                          "material " + quote(name.text) + " is not defined, so it is plain grey.",
                          name.line);
        }
        return {.name = as_label(name.text)};
    }

private:
    struct Definition {
        fs::path library{};
        ScreenedMaterial screened{};
    };

    /// Returns whether the file is new to the model.
    bool list(const fs::path& file) {
        const bool is_new = listed_.insert(file).second;
        if (is_new) model_.files.push_back(file);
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
            model_.warnings.emplace_back(error.what());
        }
        return true;
    }

    Material convert(const Definition& definition) {
        const auto find = [&](const std::string& name) {
            std::optional<fs::path> file = find_image(definition.library, name);
            if (!file && !name.empty())
                warnings_.add(definition.library, "texture " + quote(name) + " was not found.");
            return file;
        };
        return convert_material(definition.screened, find, images_);
    }

    std::optional<fs::path> find_image(const fs::path& library, const std::string& name) const {
        if (name.empty()) return std::nullopt;
        const auto file = find_file(obj_file_.parent_path(), name);
        return file ? file : find_file(library.parent_path(), name);
    }

    const fs::path& obj_file_;
    Model& model_;
    Warnings warnings_;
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
