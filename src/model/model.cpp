#include <quadrille/model/model.hpp>

#include <new>
#include <utility>

#include "io/lower_case.hpp"
#include "model/files.hpp"
#include "model/gltf/gltf.hpp"
#include "model/messages.hpp"
#include "model/obj/obj.hpp"
#include "support/platform.hpp"

namespace quadrille {
namespace {

/// The contents decide, since downloads often have the wrong extension or none. The extension only
/// chooses which reader explains what is wrong with a file that is neither.
bool is_gltf(const std::filesystem::path& path, std::string_view bytes) {
    const std::size_t start = bytes.find_first_not_of(" \t\r\n");
    const std::string extension = detail::lower_case(path.extension().string());
    return bytes.starts_with("glTF") || (start != std::string_view::npos && bytes[start] == '{') ||
           extension == ".gltf" || extension == ".glb";
}

}  // namespace

Model load_model(const std::filesystem::path& path, const LoadOptions& options) try {
    const detail::StandardFloats floats;
    std::string bytes = loader::to_text(path, loader::read_file(path));
    if (is_gltf(path, bytes)) return loader::gltf::load(path, bytes, options);
    return loader::load_obj(path, std::move(bytes));
} catch (const std::bad_alloc&) {
    throw ModelError{loader::located(path, "there is not enough memory to load this model.")};
}

Texture2D make_texture(const ModelImage& image, Format format) {
    return {{.label = image.name,
             .width = image.width,
             .height = image.height,
             .format = format,
             .levels = all_levels},
            image.rgba};
}

}  // namespace quadrille
