// Reads files, and finds the ones that a model names.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace quadrille::loader {

/// A whole file's bytes. Throws ModelError if it cannot be read or is empty.
std::string read_file(const std::filesystem::path& path);

/// The regular file that a model in `folder` means by `name`, however its author's system spelled
/// that. An absolute name is reduced to its last part, and never opened as written.
std::optional<std::filesystem::path> find_file(const std::filesystem::path& folder,
                                               std::string_view name);

/// ASCII letters in lower case, whatever the locale.
std::string lower_case(std::string_view text);

}  // namespace quadrille::loader
