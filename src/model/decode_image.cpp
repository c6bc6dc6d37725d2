#include "model/decode_image.hpp"

#include <memory>
#include <stdexcept>
#include <utility>

// Static, so that a user's own copy of stb_image links beside this one.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_PSD
#define STBI_ONLY_PNM
#include <stb/stb_image.h>

#include "io/png.hpp"
#include "support/message.hpp"

namespace quadrille::loader {
namespace {

void check_size(std::int64_t width, std::int64_t height) {
    if (std::min(width, height) >= 1 && std::max(width, height) <= max_texture_size) return;
    throw std::runtime_error{detail::message("it is ", width, 'x', height,
                                             ", but a side must be from 1 to ", max_texture_size)};
}

// PNG goes to libpng because stb_image ignores checksums, and would pass damage as pixels.
ModelImage decode_png(std::string_view bytes) {
    detail::DecodedPng png = detail::decode_png(bytes, detail::PngBits::eight);
    check_size(png.width, png.height);
    return {.width = png.width, .height = png.height, .rgba = std::move(png.rgba)};
}

ModelImage decode_other(std::string_view bytes) {
    const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0)
        throw std::runtime_error{"it is not a PNG, JPEG, TGA, BMP, GIF, PSD or PNM image"};
    check_size(width,
               std::abs(std::int64_t{height}));  // A BMP's is negative if its top comes first.
    // stb_image makes up whatever a short file lacks. No JPEG holds over 512 pixels in a byte.
    if (std::abs(width * height) / 1024 > size + 1024)
        throw std::runtime_error{"it is too short for the size that it claims"};

    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_memory(data, size, &width, &height, nullptr, 4), stbi_image_free};
    if (!pixels)
        throw std::runtime_error{stbi_failure_reason() ? stbi_failure_reason() : "damaged"};
    ModelImage image{.width = static_cast<std::uint32_t>(width),
                     .height = static_cast<std::uint32_t>(height)};
    image.rgba.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
    return image;
}

}  // namespace

ModelImage decode_image(std::string_view bytes) {
    return bytes.starts_with("\x89PNG") ? decode_png(bytes) : decode_other(bytes);
}

}  // namespace quadrille::loader
