// The wording that errors and warnings share.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace quadrille::loader {

/// A name from a file, made printable. It is cut short, as every copy of a mesh may repeat it.
std::string as_label(std::string_view name);

/// Text from a file, in quotation marks, and cut short if it is long.
std::string quote(std::string_view text);

/// "FILE: cause", made printable.
std::string located(const std::filesystem::path& file, std::string_view cause);

/// "FILE:LINE: cause", made printable.
std::string located(const std::filesystem::path& file, std::size_t line, std::string_view cause);

}  // namespace quadrille::loader
