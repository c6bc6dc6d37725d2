// PNG files, to and from memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace quadrille::detail {

/// What a file holds besides its pixels.
struct PngExtras {
    std::map<std::string, std::string> text{};    ///< That of tEXt chunks, by keyword.
    std::map<std::string, std::string> chunks{};  ///< Those unknown to libpng, by their 4 letters.
};

/// Tightly packed RGBA, top row first. 16-bit samples are in this machine's byte order.
struct DecodedPng {
    std::uint32_t width = 0, height = 0;
    int bits = 8;  ///< For each channel: 8 or 16.
    std::vector<std::uint8_t> rgba;
    PngExtras extras;
};

/// Its message is the cause alone: the caller knows which file it was.
class PngError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

enum class PngBits : std::uint8_t { as_stored, eight };

/// The stored samples: gamma and colour profiles are not applied, and transparency becomes alpha.
/// Throws `PngError` for a damaged file, or one with more than 2^28 pixels or than memory can hold.
DecodedPng decode_png(std::string_view file, PngBits bits = PngBits::as_stored);

/// Pixels to encode, top row first. 16-bit samples are in this machine's byte order.
struct PngPixels {
    const void* data;
    std::uint32_t width, height;
    int bits = 8;               ///< For each channel: 8 or 16.
    int channels = 4;           ///< Grey, grey and alpha, RGB or RGBA.
    std::size_t row_pitch = 0;  ///< In bytes. 0 means tightly packed.
};

/// As zlib levels. `small` takes several times as long, and suits files that are kept.
enum class Compression : std::uint8_t { fast = 1, small = 7 };

std::string encode_png(const PngPixels& pixels, const PngExtras& extras = {},
                       Compression compression = Compression::fast);

}  // namespace quadrille::detail
