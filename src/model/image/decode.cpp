// PNG goes to libpng because stb_image ignores checksums, and would pass damage as pixels.
#include "model/image/decode.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "io/png.hpp"
#include "model/image/stb.hpp"
#include "support/message.hpp"

namespace quadrille::loader {
namespace {

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

/// A PNG's first chunk starts with its width and height, most significant byte first.
ImageSize measure_png(std::string_view bytes) {
    if (bytes.size() < 24 || bytes.substr(12, 4) != "IHDR")
        throw std::runtime_error{"its header is damaged"};
    const auto number_at = [&](std::size_t offset) {
        std::int64_t number = 0;
        for (const char c : bytes.substr(offset, 4))
            number = number << 8 | static_cast<unsigned char>(c);
        return number;
    };
    return {number_at(16), number_at(20)};
}

}  // namespace

ImageSize measure_image(std::string_view bytes) {
    const auto [width, height] = is_png(bytes) ? measure_png(bytes) : measure_with_stb(bytes);
    if (std::min(width, height) < 1 || std::max(width, height) > max_texture_size) {
        throw std::runtime_error{detail::message(
            "it is ", width, 'x', height, ", but a side must be from 1 to ", max_texture_size)};
    }
    return {width, height};
}

ModelImage decode_image(std::string_view bytes) {
    if (!is_png(bytes)) return decode_with_stb(bytes);
    detail::DecodedPng png = detail::decode_png(bytes, detail::PngBits::eight);
    return {.width = png.width, .height = png.height, .rgba = std::move(png.rgba)};
}

}  // namespace quadrille::loader
