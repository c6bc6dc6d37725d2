// A libFuzzer entry point for reading PNGs and goldens, and for what is then done with them.
// README.md says how to run it.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <quadrille/golden/compare.hpp>

#include "golden/golden_file.hpp"
#include "io/zlib.hpp"

namespace {

using namespace quadrille;
using namespace quadrille::detail;

void require(bool promise) {
    if (!promise) std::abort();
}

std::string big_endian(std::size_t n) {
    return {static_cast<char>(n >> 24U), static_cast<char>(n >> 16U), static_cast<char>(n >> 8U),
            static_cast<char>(n)};
}

/// Hardly any mutation gets past a checksum or a zlib stream. So each chunk is given its right CRC,
/// and "idat" and "quad" stand for IDAT and quAD before compression.
std::string repaired(std::string_view rest) {
    std::string file{rest.substr(0, 8)};
    rest.remove_prefix(file.size());
    while (rest.size() >= 12) {
        std::size_t size = 0;
        for (const char c : rest.substr(0, 4)) size = size << 8U | static_cast<std::uint8_t>(c);
        if (size > rest.size() - 12) break;
        std::string chunk{rest.substr(4, 4 + size)};
        if (chunk.starts_with("idat")) chunk = "IDAT" + zlib_compress(chunk.substr(4), 1);
        if (chunk.starts_with("quad") && size >= 2)
            chunk = "quAD" + chunk.substr(4, 2) + zlib_compress(chunk.substr(6), 1);
        file.append(big_endian(chunk.size() - 4)).append(chunk).append(big_endian(crc32(chunk)));
        rest.remove_prefix(12 + size);
    }
    return file.append(rest);
}

void check_saving(const Pixels& image) {
    const Pixels again = decode_golden(encode_golden(image, Compression::fast)).pixels;
    require(again.width() == image.width() && again.type() == image.type());
    require(std::ranges::equal(again.samples(), image.samples()) && compare(image, again).matches);
}

/// Against the same bytes, backwards.
void check_comparing(const Pixels& image) {
    const Pixels other{image.width(), image.height(), image.type(), image.channels(),
                       std::vector(image.samples().rbegin(), image.samples().rend())};
    const Comparison exact = compare(image, other), gpu = compare(image, other, Tolerance::gpu());
    require(gpu.differing_pixels == exact.differing_pixels && (gpu.matches || !exact.matches));
    require(diff_image(image, gpu).count() == image.count());
}

std::optional<Pixels> decoded(std::string_view file) try {
    return decode_golden(file).pixels;
} catch (const PngError&) {
    return std::nullopt;  // A refusal is the right answer to most inputs.
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string file = repaired({reinterpret_cast<const char*>(data), size});
    const std::optional<Pixels> image = decoded(file);
    if (!image || image->count() > 1024) return 0;  // Larger ones only take longer.
    require(decode_png(file, PngBits::eight).rgba.size() == 4 * image->count());
    check_saving(*image);
    check_comparing(*image);
    return 0;
}
