#include "images.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include <png.h>

// Static, so that a user's own copy of stb_image links beside this one.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_PNG
#define STBI_NO_STDIO
#define STBI_MAX_DIMENSIONS 16384
#include <stb/stb_image.h>

#include "files.hpp"
#include "messages.hpp"

namespace quadrille::loader {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& file, const std::string& cause) {
    throw ModelError{located(file, "cannot be decoded: " + cause + '.')};
}

// PNG goes to libpng because stb_image ignores checksums, and would pass damage as pixels.
ModelImage decode_png(const fs::path& file, std::string_view bytes) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    const std::unique_ptr<png_image, decltype(&png_image_free)> owner{&png, png_image_free};
    if (!png_image_begin_read_from_memory(&png, bytes.data(), bytes.size())) {
        fail(file, png.message);
    }
    if (png.width > STBI_MAX_DIMENSIONS || png.height > STBI_MAX_DIMENSIONS) {
        fail(file, "too large");
    }
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // Or libpng takes 16-bit files to be linear.

    ModelImage image{.width = png.width, .height = png.height};
    image.rgba.resize(std::size_t{4} * image.width * image.height);
    if (!png_image_finish_read(&png, nullptr, image.rgba.data(), 0, nullptr)) {
        fail(file, png.message);
    }
    return image;
}

ModelImage decode_other(const fs::path& file, std::string_view bytes) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                              static_cast<int>(bytes.size()), &width, &height, nullptr, 4),
        stbi_image_free};
    if (!pixels) fail(file, stbi_failure_reason() ? stbi_failure_reason() : "damaged");
    if (width <= 0 || height <= 0) fail(file, "no pixels");

    ModelImage image{.width = static_cast<std::uint32_t>(width),
                     .height = static_cast<std::uint32_t>(height)};
    image.rgba.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
    return image;
}

bool is_opaque(const ModelImage& image) {
    for (std::size_t i = 3; i < image.rgba.size(); i += 4) {
        if (image.rgba[i] != 255) return false;
    }
    return true;
}

ModelImage decode(const fs::path& file) {
    const std::string bytes = read_file(file);
    ModelImage image =
        bytes.starts_with("\x89PNG") ? decode_png(file, bytes) : decode_other(file, bytes);
    image.name = printable(file.filename().string());
    image.opaque = is_opaque(image);
    return image;
}

void copy_grey_to_alpha(ModelImage& image) {
    auto& rgba = image.rgba;
    for (std::size_t i = 0; i < rgba.size(); i += 4) {
        rgba[i + 3] = static_cast<std::uint8_t>((rgba[i] + rgba[i + 1] + rgba[i + 2]) / 3);
    }
    image.opaque = is_opaque(image);
}

}  // namespace

std::uint32_t ImageCache::load(const fs::path& file) {
    const fs::path key = file.lexically_normal();
    if (const auto known = by_file_.find(key); known != by_file_.end()) return known->second;
    return by_file_[key] = add(decode(file));
}

std::uint32_t ImageCache::load_mask(const fs::path& file) {
    const fs::path key = file.lexically_normal();
    // Exporters name the colour map as the mask to mean its alpha, even when that is all 255.
    for (const auto* cache : {&by_file_, &masks_by_file_}) {
        if (const auto known = cache->find(key); known != cache->end()) return known->second;
    }
    ModelImage image = decode(file);
    if (!image.opaque) return by_file_[key] = add(std::move(image));
    copy_grey_to_alpha(image);
    return masks_by_file_[key] = add(std::move(image));
}

std::uint32_t ImageCache::add(ModelImage image) {
    images_.push_back(std::move(image));
    return static_cast<std::uint32_t>(images_.size() - 1);
}

}  // namespace quadrille::loader
