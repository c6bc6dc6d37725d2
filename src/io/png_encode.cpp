// libpng's writer is tied to zlib, which is several times slower than libdeflate, and stb's has
// neither 16 bits nor text. What remains without them is one filter and the framing of chunks.
#include <algorithm>
#include <array>
#include <bit>

#include "io/png.hpp"
#include "io/zlib.hpp"

namespace quadrille::detail {
namespace {

static_assert(std::endian::native == std::endian::little);

std::string big_endian(std::size_t value) {
    return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U),
            static_cast<char>(value >> 8U), static_cast<char>(value)};
}

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
    file += big_endian(data.size());
    const std::size_t start = file.size();
    file += type;
    file += data;
    file += big_endian(crc32(std::string_view{file}.substr(start)));
}

std::string header(const PngPixels& pixels) {
    constexpr std::array<char, 4> color_types{0, 4, 2, 6};
    const char color_type = color_types.at(static_cast<std::size_t>(pixels.channels) - 1);
    // The zeros choose deflate, the standard filters and no interlacing.
    return big_endian(pixels.width) + big_endian(pixels.height) +
           std::string{static_cast<char>(pixels.bits), color_type, 0, 0, 0};
}

/// Every row gets the Sub filter, which subtracts the pixel to the left: trying all five on each
/// row would take longer than all the rest.
std::string filtered_rows(const PngPixels& pixels) {
    const auto step = static_cast<std::size_t>(pixels.channels * pixels.bits / 8);
    const std::size_t size = step * pixels.width;
    const std::size_t pitch = pixels.row_pitch != 0 ? pixels.row_pitch : size;
    std::string rows((size + 1) * pixels.height, '\0');
    for (std::size_t y = 0; y < pixels.height; ++y) {
        const char* in = static_cast<const char*>(pixels.data) + y * pitch;
        char* out = &rows[y * (size + 1)];
        *out++ = 1;
        std::copy_n(in, step, out);
        for (std::size_t i = step; i < size; ++i) out[i] = static_cast<char>(in[i] - in[i - step]);
        if (pixels.bits == 16) {
            for (std::size_t i = 0; i < size; i += 2) std::swap(out[i], out[i + 1]);
        }
    }
    return rows;
}

}  // namespace

std::string encode_png(const PngPixels& pixels, const PngExtras& extras, Compression compression) {
    std::string file = "\x89PNG\r\n\x1a\n";
    append_chunk(file, "IHDR", header(pixels));
    for (const auto& [keyword, text] : extras.text) {
        append_chunk(file, "tEXt", std::string{keyword}.append(1, '\0').append(text));
    }
    const std::string stream = zlib_compress(filtered_rows(pixels), static_cast<int>(compression));
    // A chunk holds less than 2^31 bytes.
    constexpr std::size_t most = std::size_t{1} << 30U;
    for (std::size_t at = 0; at < stream.size(); at += most) {
        append_chunk(file, "IDAT", std::string_view{stream}.substr(at, most));
    }
    for (const auto& [type, data] : extras.chunks) append_chunk(file, type, data);
    append_chunk(file, "IEND", "");
    return file;
}

}  // namespace quadrille::detail
