// Reads glTF 2.0 and GLB files.
#pragma once

#include <filesystem>
#include <string_view>

#include <quadrille/model/model.hpp>

namespace quadrille::loader::gltf {

/// `bytes` is what `file` holds.
Model load(const std::filesystem::path& file, std::string_view bytes, const LoadOptions& options);

}  // namespace quadrille::loader::gltf
