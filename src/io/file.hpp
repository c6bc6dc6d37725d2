// Reading and writing whole files.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace quadrille::detail {

/// All the bytes of a file or a pipe. Throws `FileError`.
std::string read_file(const std::filesystem::path& path);

/// Either the whole file is replaced, or `FileError` is thrown and the old one is untouched.
void write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

inline void write_file(const std::filesystem::path& path, std::string_view bytes) {
    write_file(path, std::as_bytes(std::span{bytes}));
}

/// Makes the folder and those above it, unless they exist. Throws `FileError`.
void make_folder(const std::filesystem::path& path);

}  // namespace quadrille::detail
