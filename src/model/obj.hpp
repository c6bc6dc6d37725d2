// Reads Wavefront OBJ files.
#pragma once

#include <filesystem>

#include <quadrille/model/model.hpp>

namespace quadrille::loader {

Model load_obj(const std::filesystem::path& file);

}  // namespace quadrille::loader
