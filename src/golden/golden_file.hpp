// The file format of goldens, which docs/golden.md defines. Every later release must read it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <quadrille/golden/pixels.hpp>

#include "io/png.hpp"

namespace quadrille::detail {

struct GoldenFile {
    Pixels pixels;
    std::optional<int> image_revision;  ///< Other programs' PNGs have none.
};

/// Throws `PngError`.
GoldenFile decode_golden(std::string_view file);

/// Throws `FileError`.
GoldenFile read_golden(const std::filesystem::path& path);

std::string encode_golden(const Pixels& pixels, Compression compression);

}  // namespace quadrille::detail
