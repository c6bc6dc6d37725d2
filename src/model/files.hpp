// Reads files, and finds the ones that a model names.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace quadrille::loader {

/// A whole file's bytes. Throws ModelError if it is unreadable, empty, too large, or a stand-in
/// that Git LFS left.
std::string read_file(const std::filesystem::path& path);

/// UTF-8 without a byte-order mark. Bytes that start with UTF-16's mark are converted.
std::string to_text(const std::filesystem::path& file, std::string bytes);

/// The regular file that a model in `folder` means by `name`, however its author's system spelled
/// that. An absolute name is reduced to its last part, and never opened as written.
std::optional<std::filesystem::path> find_file(const std::filesystem::path& folder,
                                               std::string_view name);

}  // namespace quadrille::loader
