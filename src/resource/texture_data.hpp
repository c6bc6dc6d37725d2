// How a texture lies in memory. Each 2D image is an atlas of its mip levels, in plain rows:
//
//     0 0 0 0 .      All levels share one pitch, so the texel below any other is a fixed distance
//     0 0 0 0 .      away. Each is followed by a copy of its first column and row (.), so the four
//     . . . . .      texels of a bilinear footprint always form a square, even where the texture
//     1 1 . 2 .      repeats. Whatever writes texels calls `repeat_edges`.
//     . . . . .
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <quadrille/resource/texture.hpp>

#include "resource/format_table.hpp"

namespace quadrille::detail {

inline constexpr std::uint32_t multisample_count = 4;

constexpr std::uint32_t size_at(std::uint32_t size, std::uint32_t level) {
    return std::max(1U, size >> level);
}

/// It has room to read 16 entries from any level on.
using PerLevel = std::array<std::uint32_t, 32>;

struct TextureLayout {
    Format format;
    Dimension dimension;
    std::uint32_t width, height;
    std::uint32_t images;  ///< Slices, layers, faces or samples.
    std::uint32_t levels;
    std::uint32_t pitch = 0, image_pitch = 0;  ///< In texels, as is:
    PerLevel origin{};                         ///< Where each level starts in its image.
    /// The width, height and depth in 1/256 texels, as the bits of floats.
    std::array<PerLevel, 3> extents{};
};

struct TextureData : Resource, TextureLayout {
    TextureData(std::string description, const TextureLayout& layout)
        : Resource{std::move(description), std::size_t{layout.image_pitch} * layout.images *
                                               info(layout.format).packing.bytes},
          TextureLayout{layout} {}
};

inline const TextureData& data_of(const AnyTexture& texture) {
    return static_cast<const TextureData&>(*texture.handle().resource);
}

/// What shaders read from a view.
inline Packing packing_of(const AnyTexture& texture) {
    const FormatInfo& format = info(data_of(texture).format);
    return texture.views_stencil() ? format.stencil_packing() : format.packing;
}

/// A box of texels in one level.
struct Surface {
    std::byte* texels = nullptr;
    std::size_t texel_bytes = 0, row_pitch = 0, image_pitch = 0;  ///< In bytes.
    std::uint32_t width = 0, height = 0, images = 0;

    [[nodiscard]] std::byte* at(std::size_t x, std::size_t y, std::size_t image = 0) const {
        return texels + image * image_pitch + y * row_pitch + x * texel_bytes;
    }
    /// Counts through the rows of all the images.
    [[nodiscard]] std::byte* row(std::size_t i) const { return at(0, i % height, i / height); }
    [[nodiscard]] std::size_t rows() const { return std::size_t{height} * images; }
    [[nodiscard]] std::size_t row_bytes() const { return width * texel_bytes; }
    [[nodiscard]] std::size_t size_bytes() const { return rows() * row_bytes(); }

    explicit operator bool() const { return texels != nullptr; }
    bool operator==(const Surface&) const = default;
};

/// Throws unless the region lies inside the level, which counts from the view's first.
Surface surface_of(const AnyTexture& texture, const Region& region = {}, std::uint32_t level = 0);

/// Brings the copies of the first column and row up to date, after a write to these texels of each
/// image. `level` is a whole level.
void repeat_edges(const Surface& level, std::size_t x, std::size_t y, std::size_t width,
                  std::size_t height);
void repeat_edges(const AnyTexture& texture, const Region& written = {}, std::uint32_t level = 0);

/// Whether two handles name some of the same memory.
bool overlap(const Handle& a, const Handle& b);

}  // namespace quadrille::detail
