// The URIs by which a glTF file names its buffers and images. Nothing is ever fetched.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "model/gltf/value.hpp"

namespace quadrille::loader::gltf {

inline bool is_data_uri(std::string_view uri) { return uri.starts_with("data:"); }

/// The bytes that a data URI holds.
std::string read_data_uri(const Value& uri);

/// The file that any other URI means, for a model in `folder`.
std::optional<std::filesystem::path> find_uri(const std::filesystem::path& folder,
                                              std::string_view uri);

}  // namespace quadrille::loader::gltf
