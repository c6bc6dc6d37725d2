// The wording that errors and warnings share.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "io/printable.hpp"

namespace quadrille::loader {

using detail::printable;

/// Text from a file, in quotation marks, and cut short if it is long.
std::string quote(std::string_view text);

/// "FILE: cause", made printable.
std::string located(const std::filesystem::path& file, std::string_view cause);

/// "FILE:LINE: cause", made printable.
std::string located(const std::filesystem::path& file, std::size_t line, std::string_view cause);

}  // namespace quadrille::loader
