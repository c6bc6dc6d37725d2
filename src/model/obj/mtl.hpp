// Reads an OBJ file's materials from its MTL libraries.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include <quadrille/model/model.hpp>

namespace quadrille::loader {

struct Name {
    std::string text{};
    std::size_t line = 0;  ///< In the OBJ file; 0 for the material of faces before any `usemtl`.
};

struct MaterialNames {
    std::vector<Name> libraries{};
    std::vector<Name> materials{};
};

/// Gives the model one material for each of `names.materials`, and their images. Whatever is
/// missing or damaged adds a warning, and a default takes its place.
void load_materials(const std::filesystem::path& obj_file, const MaterialNames& names,
                    Model& model);

}  // namespace quadrille::loader
