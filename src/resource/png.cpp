// Saving a texture as PNG.
#include "io/png.hpp"

#include <vector>

#include "io/file.hpp"
#include "resource/codec.hpp"
#include "resource/texture_data.hpp"
#include "resource/transfer.hpp"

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
    const Surface surface = surface_of(*this);
    PngPixels pixels{surface.texels, width(), height()};
    std::vector<std::byte> converted;
    if (format() == Format::rgba8unorm || format() == Format::rgba8unorm_srgb) {
        pixels.row_pitch = surface.row_pitch;
    } else {
        converted = to_rgba8(packing_of(*this), surface);
        pixels.data = converted.data();
    }
    write_file(path, encode_png(pixels));
}

}  // namespace quadrille
