#include "corpus.hpp"

#include <cstring>

#include <quadrille/resource/copy.hpp>

#include "inputs.hpp"

namespace quadrille::conformance {
namespace {

template <class T>
AnyTexture make_texture_of(const TextureDesc& desc, bool multisampled) {
    if (multisampled) return Texture<Dimension::multisampled, T>{desc};
    return Texture<Dimension::d2, T>{desc};
}

std::vector<Format> formats_named(bool (*wanted)(std::string_view)) {
    std::vector<Format> formats;
    for (std::size_t i = 0; i < format_count; ++i) {
        if (wanted(name_of(static_cast<Format>(i)))) formats.push_back(static_cast<Format>(i));
    }
    return formats;
}

}  // namespace

std::uint64_t hash_of(const Outputs& outputs) {
    std::uint64_t hash = 0;
    for (const AnyTexture& output : outputs) {
        std::vector<std::uint8_t> bytes = output.read();
        hash = scramble(hash + bytes.size());
        bytes.resize((bytes.size() + 7) / 8 * 8);
        const std::uint8_t* const end = bytes.data() + bytes.size();
        for (const std::uint8_t* at = bytes.data(); at != end; at += 8) {
            std::uint64_t word = 0;
            std::memcpy(&word, at, 8);
            hash = scramble(hash ^ word);
        }
    }
    return hash;
}

AnyTexture as_image(const AnyBuffer& results, Format format) {
    const std::size_t rows = results.size_bytes() / bytes_per_texel(format) / results_per_row;
    const AnyTexture image = make_texture(
        {.width = results_per_row, .height = static_cast<std::uint32_t>(rows), .format = format});
    copy(BufferSlice{results, 0, rows * results_per_row * bytes_per_texel(format)}, image);
    return image;
}

AnyTexture make_texture(const TextureDesc& desc, bool multisampled) {
    switch (reads_of(desc.format)) {
        case Reads::uints: return make_texture_of<std::uint32_t>(desc, multisampled);
        case Reads::ints: return make_texture_of<std::int32_t>(desc, multisampled);
        default: return make_texture_of<float>(desc, multisampled);
    }
}

Reads reads_of(Format format) {
    if (format == Format::stencil8 || name_of(format).ends_with("uint")) return Reads::uints;
    return name_of(format).ends_with("sint") ? Reads::ints : Reads::floats;
}

std::vector<Format> color_formats() {
    return formats_named(
        [](std::string_view name) { return name.starts_with("r") || name.starts_with("bgr"); });
}

std::vector<Format> depth_formats() {
    return formats_named([](std::string_view name) { return name.starts_with("depth"); });
}

}  // namespace quadrille::conformance
