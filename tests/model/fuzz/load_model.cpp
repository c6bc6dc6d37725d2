// A libFuzzer entry point for load_model(). It is not built by default. With Clang:
//
//   CXX=clang++ CXXFLAGS=-fsanitize=fuzzer-no-link,address,undefined cmake --preset native -B
//   build/fuzz cmake --build build/fuzz --target model_fuzzer build/fuzz/bin/model_fuzzer
//   FOLDER_OF_SMALL_MODELS
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>

#include <quadrille/model/model.hpp>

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
}

struct Folder {
    fs::path path =
        fs::temp_directory_path() / ("quadrille-fuzz-" + std::to_string(std::random_device{}()));

    Folder() { fs::create_directory(path); }
    ~Folder() { fs::remove_all(path); }
};

}  // namespace

// The input may name itself, "model", as its own material library or texture.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Folder folder;
    const fs::path file = folder.path / "model";
    std::ofstream{file, std::ios::binary}.write(reinterpret_cast<const char*>(data),
                                                static_cast<std::streamsize>(size));
    try {
        check(load_model(file));
    } catch (const ModelError&) {
        // A refusal is the right answer to most inputs.
    }
    return 0;
}
