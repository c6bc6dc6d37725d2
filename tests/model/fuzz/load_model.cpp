// A libFuzzer entry point for load_model(). docs/models.md says how to run it.
//
// Each input is tried as a model, as a material library and as a texture, so any small file of
// those kinds is a seed.
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

#include <quadrille/model/model.hpp>
#include <quadrille/workers.hpp>

namespace {

namespace fs = std::filesystem;
using namespace quadrille;

void require(bool promise) {
    if (!promise) std::abort();
}

/// What model.hpp promises, and drawing relies on.
void check(const Model& model) {
    require(!model.meshes.empty());
    for (const Mesh& mesh : model.meshes) {
        require(mesh.material < model.materials.size());
        require(!mesh.indices.empty() && mesh.indices.size() % corners_of(mesh.kind) == 0);
        require(mesh.tangents.empty() || mesh.tangents.size() == mesh.vertices.size());
        require(mesh.second_uvs.empty() || mesh.second_uvs.size() == mesh.vertices.size());
        for (const std::uint32_t index : mesh.indices) require(index < mesh.vertices.size());
        for (const ModelVertex& vertex : mesh.vertices)
            require(std::isfinite(dot(vertex.position, vertex.normal)));
    }
    for (const Material& material : model.materials) {
        for (const auto member : Material::maps) {
            if (const auto& map = material.*member) require(map->image < model.images.size());
        }
    }
    for (const ModelImage& image : model.images) {
        require(!image.rgba.empty());
        require(image.rgba.size() == std::size_t{4} * image.width * image.height);
    }
}

struct Folder {
    fs::path path =
        fs::temp_directory_path() / ("quadrille-fuzz-" + std::to_string(std::random_device{}()));

    Folder() { fs::create_directory(path); }
    ~Folder() { fs::remove_all(path); }

    void write(const char* name, std::string_view bytes) const {
        std::ofstream{path / name, std::ios::binary} << bytes;
    }
};

/// An OBJ file with a triangle in each material of the library `name`, which holds `text`.
std::string user_of_library(const std::string& name, const std::string& text) {
    std::string obj = "mtllib " + name + "\nv 0 0 0\nv 1 0 0\nv 0 1 0\n";
    std::istringstream lines{text};
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("newmtl")) obj += line.replace(0, 3, "use") + "\nf 1 2 3\n";
    }
    return obj;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Folder folder;
    const Workers one_thread{1};
    const std::string input(data, data + size);
    const std::string library = "newmtl textured\nmap_d input\n";
    folder.write("input", input);
    folder.write("library.obj", user_of_library("input", input));
    folder.write("texture.mtl", library);
    folder.write("texture.obj", user_of_library("texture.mtl", library));
    folder.write("grey.pgm", "P5 1 1 255 x");  // For a library to name.

    for (const char* model : {"input", "library.obj", "texture.obj"}) {
        try {
            check(load_model(folder.path / model));
        } catch (const ModelError&) {
            // A refusal is the right answer to most inputs.
        }
    }
    return 0;
}
