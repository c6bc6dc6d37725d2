// Reads Wavefront OBJ files.
#pragma once

#include <filesystem>
#include <string>

#include <quadrille/model/model.hpp>

namespace quadrille::loader {

/// `text` is what `file` holds.
Model load_obj(const std::filesystem::path& file, std::string text);

}  // namespace quadrille::loader
