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

#include <quadrille/math/geometric.hpp>
#include <quadrille/model/model.hpp>

namespace quadrille::model_test {

namespace fs = std::filesystem;

inline const std::string three_vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
inline const std::string triangle = three_vertices + "f 1 2 3\n";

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
