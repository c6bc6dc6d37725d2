// Saving a texture as PNG.
#include "io/png.hpp"

#include "io/file.hpp"
#include "resource/codec.hpp"
#include "resource/picture.hpp"
#include "resource/texture_data.hpp"
#include "resource/transfer.hpp"

namespace quadrille {

std::vector<std::uint32_t> detail::picture_of(const AnyTexture& texture, std::size_t image) {
    const Surface surface = surface_of(texture);
    const Packing packing = packing_of(texture);
    std::vector<std::uint32_t> pixels(std::size_t{surface.width} * surface.height);
    for_each_row(surface.height, surface.row_bytes(), [&](std::size_t y) {
        for (std::size_t x = 0; x < surface.width; x += Group::size) {
            const Words<> texels = load_texels(surface.at(x, y, image), packing.bytes);
            store_texels(reinterpret_cast<std::byte*>(&pixels[y * surface.width + x]), 4,
                         {to_rgba8(packing, texels)}, surface.width - x);
        }
    });
    return pixels;
}

void AnyTexture::save(const std::filesystem::path& path) const {
    using namespace detail;
    if (format() == Format::rgba8unorm || format() == Format::rgba8unorm_srgb) {
        const Surface surface = surface_of(*this);
        write_file(path, encode_png({.data = surface.texels,
                                     .width = width(),
                                     .height = height(),
                                     .row_pitch = surface.row_pitch}));
    } else {
        write_file(path, encode_png({picture_of(*this).data(), width(), height()}));
    }
}

}  // namespace quadrille
