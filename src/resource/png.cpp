// Saving a texture as PNG.
#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

#include <libdeflate.h>

#include "resource/codec.hpp"
#include "resource/texture_data.hpp"
#include "resource/transfer.hpp"
#include "io/file.hpp"
#include "support/message.hpp"

namespace {

/// In place of stb's own compressor, which is eight times slower and compresses less.
unsigned char* compress_for_stb(unsigned char* data, int size, int* compressed_size,
                                int /*quality*/) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor{
        libdeflate_alloc_compressor(1), libdeflate_free_compressor};
    if (!compressor) return nullptr;
    const std::size_t room =
        libdeflate_zlib_compress_bound(compressor.get(), static_cast<std::size_t>(size));
    auto* compressed = static_cast<unsigned char*>(std::malloc(room));
    if (compressed != nullptr) {
        *compressed_size = static_cast<int>(libdeflate_zlib_compress(
            compressor.get(), data, static_cast<std::size_t>(size), compressed, room));
    }
    return compressed;
}

}  // namespace

// Static, so that it cannot clash with a user's own copy of stb or share its settings.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS compress_for_stb
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, static_cast<std::size_t>(size))
#include <stb_image_write.h>

namespace quadrille {
namespace detail {
namespace {

/// 8-bit colour keeps its codes, sRGB or not. Anything else is clamped to 0..1, or 0..255 for
/// integers, and a single channel becomes grey.
std::vector<std::byte> to_rgba8(const Packing& stored, const Surface& surface) {
    Packing from = stored;
    if (from.encoding == Encoding::srgb) from.encoding = Encoding::unorm;
    const Packing to =
        uniform(from.scalar() == ScalarType::f32 ? Encoding::unorm : Encoding::uint, 4, 8);
    std::vector<std::byte> pixels(std::size_t{4} * surface.width * surface.height);
    for_each_row(surface.height, surface.row_bytes(), [&](std::size_t y) {
        for (std::size_t x = 0; x < surface.width; x += Group::size) {
            Color<> color = decode_any(from, load_texels(surface.at(x, y), from.bytes));
            if (from.channel_count() == 1) color.y = color.z = color.x;
            if (from.scalar() == ScalarType::i32)
                color = bitcast<float>(max(bitcast<std::int32_t>(color), 0));
            Words<> words = encode_any(to, color);
            if (from.channel_count() < 4) words[0] |= 0xff00'0000U;
            store_texels(&pixels[4 * (y * surface.width + x)], 4, words, surface.width - x);
        }
    });
    return pixels;
}

}  // namespace
}  // namespace detail

void AnyTexture::save(const std::filesystem::path& path) const {
    using namespace detail;
    // Trying every filter on every row would take longer than all the rest.
    [[maybe_unused]] static const int subtract_left_neighbour = stbi_write_force_png_filter = 1;

    const Surface surface = surface_of(*this);
    const bool ready = format() == Format::rgba8unorm || format() == Format::rgba8unorm_srgb;
    const std::vector<std::byte> converted =
        ready ? std::vector<std::byte>{} : to_rgba8(packing_of(*this), surface);
    int size = 0;
    const std::unique_ptr<unsigned char, decltype(&std::free)> png{
        stbi_write_png_to_mem(
            reinterpret_cast<const unsigned char*>(ready ? surface.texels : converted.data()),
            ready ? static_cast<int>(surface.row_pitch) : 0, static_cast<int>(surface.width),
            static_cast<int>(surface.height), 4, &size),
        std::free};
    if (!png) throw std::bad_alloc{};
    write_file(path, std::as_bytes(std::span{png.get(), static_cast<std::size_t>(size)}));
}

}  // namespace quadrille
