// Images to compare, from Quadrille or from anywhere else. No instruction-set flags are needed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iterator>
#include <span>
#include <vector>

#include <quadrille/resource/format.hpp>
#include <quadrille/resource/handle.hpp>

namespace quadrille {

/// A container of plain data, or `{pointer, size_in_bytes}`.
struct PixelMemory {
    template <detail::PlainRange Range>
    PixelMemory(const Range& range)
        : bytes{std::as_bytes(std::span{std::data(range), std::size(range)})} {}
    PixelMemory(const void* data, std::size_t size)
        : bytes{static_cast<const std::byte*>(data), size} {}

    std::span<const std::byte> bytes;
};

enum class AlphaChannel : std::uint8_t {
    stored,
    ignored,  ///< It is there, but means nothing, as in many swap chains. The image is opaque.
    absent,   ///< Each pixel ends after its third channel, as with `GL_RGB`.
};

/// Pixels as they lie in someone else's memory, such as a buffer read back from a GPU.
struct PixelView {
    PixelMemory memory;
    std::uint32_t width = 0, height = 0;
    Format format = Format::rgba8unorm;
    std::size_t row_pitch = 0;  ///< In bytes. 0 means tightly packed.
    bool bottom_up = false;     ///< As `glReadPixels` gives them.
    AlphaChannel alpha = AlphaChannel::stored;
};

enum class SampleType : std::uint8_t { unorm8, unorm16, float32, uint32, sint32 };

/// A copy of an image that has lost nothing, in one of a few forms that can be compared and saved.
class Pixels {
public:
    /// Throws `ValidationError` unless the view's memory holds the image that it describes.
    Pixels(const PixelView& view) : Pixels{view, false} {}

    /// A Quadrille texture's first level. Layers, faces, slices or samples lie one below another.
    template <class Texture>
    requires requires(const Texture& texture) { texture.views_stencil(); }
    Pixels(const Texture& texture)
        : Pixels{PixelView{texture.read(), texture.width(), texture.height() * texture.depth(),
                           texture.format()},
                 texture.views_stencil()} {}

    /// `samples` are tightly packed, top row first. The unorm types always have 4 channels.
    Pixels(std::uint32_t width, std::uint32_t height, SampleType type, std::uint32_t channels,
           std::vector<std::uint8_t> samples);

    /// Reads a golden, or any other PNG. Throws `FileError`.
    static Pixels load(const std::filesystem::path& path);
    /// Writes a golden. A failure throws `FileError`, and leaves any existing file as it was.
    void save(const std::filesystem::path& path) const;

    [[nodiscard]] std::uint32_t width() const { return width_; }
    [[nodiscard]] std::uint32_t height() const { return height_; }
    [[nodiscard]] std::size_t count() const { return std::size_t{width_} * height_; }
    [[nodiscard]] SampleType type() const { return type_; }
    [[nodiscard]] bool is_unorm() const { return type_ <= SampleType::unorm16; }
    [[nodiscard]] std::uint32_t channels() const { return channels_; }
    [[nodiscard]] std::span<const std::uint8_t> samples() const { return samples_; }

    /// Unorm samples are given as their codes, such as 0 to 255. Missing channels are 0.
    using Value = std::array<double, 4>;
    [[nodiscard]] Value operator[](std::size_t index) const;
    [[nodiscard]] Value at(std::uint32_t x, std::uint32_t y) const;

private:
    Pixels(const PixelView& view, bool stencil_only);

    std::uint32_t width_, height_;
    SampleType type_{};
    std::uint32_t channels_ = 4;
    std::vector<std::uint8_t> samples_;
};

}  // namespace quadrille
