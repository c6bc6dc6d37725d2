// Moving a 1080p image in, out and down its mip chain.
#include <filesystem>
#include <random>
#include <vector>

#include "kit.hpp"

namespace quadrille::bench {
namespace {

Texture2D picture(Format format = Format::rgba8unorm) {
    return tiles(scenes::frame_width, scenes::frame_height, format);
}

Frame repeating(const Texture2D& texture, const std::function<void(Texture2D)>& action) {
    return {texture, [=](Meter& meter) {
                meter.count_elements(texture.width() * texture.height());
                action(texture);
            }};
}

/// A buffer takes the bytes as they come, so it shows what a plain copy costs.
Frame buffer_upload() {
    const Texture2D texture = picture();
    const std::vector<std::uint8_t> bytes = texture.read();
    return repeating(texture,
                     [bytes, buffer = Buffer{bytes}](const Texture2D& /*same_size*/) mutable {
                         buffer.write(0, bytes);
                     });
}

Frame texture_upload(Format format) {
    const Texture2D texture = picture(format);
    return repeating(texture, [bytes = texture.read()](Texture2D to) { to.write(bytes); });
}

Frame buffer_read() {
    const Texture2D texture = picture();
    return repeating(texture, [buffer = Buffer{texture.read()}](const Texture2D& /*same_size*/) {
        static_cast<void>(buffer.read());
    });
}

Frame texture_read(Format format) {
    return repeating(picture(format),
                     [](const Texture2D& from) { static_cast<void>(from.read()); });
}

Frame mips(std::uint32_t size, Format format = Format::rgba8unorm) {
    return repeating(tiles(size, size, format), [](Texture2D texture) { texture.generate_mips(); });
}

Frame saved(const Texture2D& texture) {
    const std::filesystem::path file =
        std::filesystem::temp_directory_path() /
        ("quadrille-bench-" + std::to_string(std::random_device{}()) + ".png");
    return repeating(texture, [file](const Texture2D& from) {
        from.save(file);
        std::filesystem::remove(file);
    });
}

}  // namespace

Cases transfer_features() {
    return {
        {"upload/buffer", buffer_upload},
        {"upload/rgba8unorm", [] { return texture_upload(Format::rgba8unorm); }},
        {"upload/r8unorm", [] { return texture_upload(Format::r8unorm); }},
        {"upload/rgba16float", [] { return texture_upload(Format::rgba16float); }},

        {"read_back/buffer", buffer_read},
        {"read_back/rgba8unorm", [] { return texture_read(Format::rgba8unorm); }},
        {"read_back/rgba16float", [] { return texture_read(Format::rgba16float); }},

        {"mips/2048", [] { return mips(2048); }},
        {"mips/2047", [] { return mips(2047); }},
        {"mips/rgba8unorm_srgb", [] { return mips(2048, Format::rgba8unorm_srgb); }},
        {"mips/rgba16float", [] { return mips(2048, Format::rgba16float); }},

        {"save_png/rgba8unorm", [] { return saved(picture()); }},
        {"save_png/rgba16float", [] { return saved(picture(Format::rgba16float)); }},
        {"save_png/3840x2160", [] { return saved(tiles(3840, 2160)); }},
    };
}

}  // namespace quadrille::bench
