// Writing files safely.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

namespace quadrille::detail {

/// Either the whole file is replaced, or `FileError` is thrown and the old one is untouched.
void write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

}  // namespace quadrille::detail
