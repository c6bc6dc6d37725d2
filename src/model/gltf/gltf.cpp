#include "model/gltf/gltf.hpp"

#include <algorithm>
#include <array>

#include "model/gltf/meshes.hpp"
#include "model/gltf/scene.hpp"
#include "model/gltf/uri.hpp"
#include "model/messages.hpp"

namespace quadrille::loader::gltf {
namespace {

constexpr std::array<std::string_view, 4> supported_extensions{
    "KHR_materials_emissive_strength", "KHR_materials_unlit", "KHR_mesh_quantization",
    "KHR_texture_transform"};

void check_version(const Value& asset) {
    const Value version = asset["version"], least = asset["minVersion"];
    if (version.text("") != "2" && !version.text("").starts_with("2."))
        version.expected(R"("2.0": only glTF 2 is read)");
    if (least.text("2.0") != "2.0") least.expected(R"("2.0": nothing newer is read)");
}

/// The quoted names in `list` that are not supported.
std::string unsupported(const Value& list) {
    std::string names;
    for (const Value& name : list.items()) {
        if (std::count(supported_extensions.begin(), supported_extensions.end(), name.text()) == 0)
            names.append(names.empty() ? "" : ", ").append(quote(name.text()));
    }
    return names;
}

void check_extensions(Document& document) {
    if (const std::string names = unsupported(document["extensionsRequired"]); !names.empty())
        throw Fault{"it requires " + names + ", which Quadrille does not support."};
    if (const std::string names = unsupported(document["extensionsUsed"]); !names.empty())
        document.warn("it is drawn without the optional " + names + '.');
}

void list_image_files(const Document& document, Model& model) {
    for (const Value& image : document["images"].items()) {
        const std::string_view uri = image["uri"].text("");
        if (uri.empty() || is_data_uri(uri)) continue;
        if (const auto file = find_uri(document.folder(), uri)) model.files.push_back(*file);
    }
}

}  // namespace

Model load(const std::filesystem::path& file, std::string_view bytes,
           const LoadOptions& options) try {
    Model model{.files = {file}};
    Document document{split_glb(bytes), model};
    check_version(document["asset"]);
    check_extensions(document);

    const std::vector<Node> nodes = read_nodes(document);
    ImageQueue images;
    Materials materials{document, images, model.materials};
    SceneReader scene{document, nodes, materials, options};
    const std::vector<Primitive> primitives = scene.read();
    if (primitives.empty()) throw Fault{"there is no geometry: no node of the scene has any."};

    build_meshes(primitives, model);
    model.cameras = read_cameras(document, nodes, model);
    list_image_files(document, model);
    images.decode_into(model);
    return model;
} catch (const Fault& fault) {
    throw ModelError{located(file, fault.what())};
}

}  // namespace quadrille::loader::gltf
