#include "model/image/stb.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>

#include "model/image/jpeg_screen.hpp"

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
// Zeroed, because it reads tables and pixels that a damaged file never filled in.
#define STBI_MALLOC(size) std::calloc(size, 1)
#define STBI_REALLOC std::realloc
#define STBI_FREE std::free
// Some of its assertions are about the file, which must not be able to stop the program.
#define STBI_ASSERT(condition) static_cast<void>(0)
// Its arithmetic overflows on damaged pixels, which spoils only those. Bounds are still checked.
#ifdef __clang__
#pragma clang attribute push(                                                                \
    __attribute__((no_sanitize("float-cast-overflow", "shift", "signed-integer-overflow"))), \
    apply_to = function)
#endif
#include <stb/stb_image.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

namespace quadrille::loader {
namespace {

/// Feeds stb_image, which makes up whatever a short file lacks, and notices when it has to.
struct Feed {
    std::string_view rest;
    const char* own_buffer = nullptr;  ///< The first that it fills. Only this one reads ahead.
    bool ran_out = false;

    static int read(void* self, char* to, int wanted) {
        Feed& feed = *static_cast<Feed*>(self);
        if (feed.own_buffer == nullptr) feed.own_buffer = to;
        const auto count = static_cast<int>(feed.rest.copy(to, static_cast<std::size_t>(wanted)));
        feed.ran_out |= count < (to == feed.own_buffer ? 1 : wanted);
        skip(self, count);
        return count;
    }

    static void skip(void* self, int count) {
        std::string_view& rest = static_cast<Feed*>(self)->rest;
        rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(count)));
    }

    static int is_at_end(void* self) { return static_cast<Feed*>(self)->rest.empty() ? 1 : 0; }
};

}  // namespace

ImageSize measure_with_stb(std::string_view bytes) {
    screen_jpeg(bytes);
    const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    int width = 0, height = 0;
    if (stbi_info_from_memory(data, size, &width, &height, nullptr) == 0)
        throw std::runtime_error{"it is not a PNG, JPEG, TGA, BMP, GIF, PSD or PNM image"};
    // Version 2.27 reads beyond its own copy of such an image.
    if (bytes.starts_with('P') && stbi_is_16_bit_from_memory(data, size) != 0)
        throw std::runtime_error{"it is a PNM image with 16 bits, and only 8 are read"};

    // A BMP's height is negative if its top row comes first.
    const ImageSize claimed{width, std::abs(std::int64_t{height})};
    // No JPEG holds over 512 pixels in a byte.
    if (claimed.width * claimed.height / 1024 > std::int64_t{size} + 1024)
        throw std::runtime_error{"it is too short for the size that it claims"};
    return claimed;
}

ModelImage decode_with_stb(std::string_view bytes) {
    const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::is_at_end};
    Feed feed{bytes};
    int width = 0, height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_callbacks(&callbacks, &feed, &width, &height, nullptr, 4), stbi_image_free};
    if (feed.ran_out) throw std::runtime_error{"the file is cut short"};
    if (!pixels) {
        const std::string cause = stbi_failure_reason() ? stbi_failure_reason() : "damaged";
        if (cause == "outofmem") throw std::bad_alloc{};
        throw std::runtime_error{cause};
    }
    ModelImage image{.width = static_cast<std::uint32_t>(width),
                     .height = static_cast<std::uint32_t>(height)};
    image.rgba.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
    return image;
}

}  // namespace quadrille::loader
