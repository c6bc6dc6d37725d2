// A temporary folder to write models into, and ways to look at what was loaded.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <png.h>

#include <quadrille/math/geometric.hpp>
#include <quadrille/model/model.hpp>

#include "model/builder/gltf_builder.hpp"

namespace quadrille::model_test {

namespace fs = std::filesystem;

inline const std::string three_vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
inline const std::string triangle = three_vertices + "f 1 2 3\n";

using Bytes = std::vector<std::uint8_t>;
inline const Bytes blue{0, 0, 255, 255};

/// A PNG file one pixel wide.
inline std::string png_column(const Bytes& rgba) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = 1;
    png.height = static_cast<png_uint_32>(rgba.size() / 4);
    png.format = PNG_FORMAT_RGBA;
    std::string file(1024, '\0');
    png_alloc_size_t size = file.size();
    EXPECT_TRUE(png_image_write_to_memory(&png, file.data(), &size, 0, rgba.data(), 0, nullptr));
    return file.substr(0, size);
}

/// A file with a byte-order mark.
inline std::string utf16(const std::u16string& text, bool big_endian = false) {
    std::string bytes;
    for (const char16_t unit : u'\uFEFF' + text) {
        const auto high = static_cast<char>(unit >> 8), low = static_cast<char>(unit);
        bytes += big_endian ? std::string{high, low} : std::string{low, high};
    }
    return bytes;
}

inline std::string error_of(const fs::path& path) {
    try {
        return "loaded " + std::to_string(load_model(path).meshes.size()) + " meshes";
    } catch (const ModelError& error) {
        return error.what();
    }
}

class ModelTest : public testing::Test {
protected:
    ModelTest() {
        do {
            folder = fs::temp_directory_path() /
                     ("quadrille-model-" + std::to_string(std::random_device{}()));
        } while (!fs::create_directory(folder));
    }
    ~ModelTest() override { fs::remove_all(folder); }

    fs::path write(const std::string& name, const std::string& bytes) const {
        fs::path path = folder / name;
        fs::create_directories(path.parent_path());
        std::ofstream{path, std::ios::binary} << bytes;
        return path;
    }

    Model load(const std::string& obj) const { return load_model(write("a.obj", obj)); }
    Model load(const Gltf& gltf) const { return load_model(write("a.glb", gltf.glb())); }

    fs::path folder;
};

/// Where a vertex lay in the file.
inline Vec3 file_position(const Model& model, const ModelVertex& vertex) {
    const auto axis = [&](std::size_t i) {
        return model.offset[i] + model.scale * vertex.position[i];
    };
    return {axis(0), axis(1), axis(2)};
}

/// The file position of each index of a mesh.
inline std::vector<Vec3> indexed_positions(const Model& model, std::size_t mesh = 0) {
    std::vector<Vec3> positions;
    for (const std::uint32_t index : model.meshes.at(mesh).indices) {
        positions.push_back(file_position(model, model.meshes[mesh].vertices.at(index)));
    }
    return positions;
}

/// Each triangle's area times its unit normal.
inline std::vector<Vec3> area_vectors(const Model& model) {
    const std::vector<Vec3> p = indexed_positions(model);
    std::vector<Vec3> areas;
    for (std::size_t i = 0; i < p.size(); i += 3) {
        areas.push_back(cross(p[i + 1] - p[i], p[i + 2] - p[i]) * 0.5f);
    }
    return areas;
}

}  // namespace quadrille::model_test
