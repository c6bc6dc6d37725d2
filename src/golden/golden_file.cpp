#include "golden/golden_file.hpp"

#include <charconv>
#include <cmath>
#include <new>
#include <utility>

#include <quadrille/version.hpp>

#include "golden/scale.hpp"
#include "io/file.hpp"
#include "io/zlib.hpp"
#include "support/message.hpp"
#include "support/platform.hpp"

namespace quadrille {
namespace detail {
namespace {

constexpr const char* format_keyword = "Quadrille golden format";
constexpr const char* format_version = "1";
constexpr const char* revision_keyword = "Quadrille image revision";

/// Holds 32-bit samples: a letter for their type, a digit for the channels, then a zlib stream. By
/// the case of its letters it is optional, private, and dropped by editors that change the picture.
constexpr const char* samples_chunk = "quAD";
constexpr std::string_view type_letters = "fui";
constexpr auto first_wide_type = static_cast<std::size_t>(SampleType::float32);

Pixels decode_samples(const DecodedPng& png, std::string_view chunk) {
    if (chunk.size() > 2 && chunk[1] >= '1' && chunk[1] <= '4') {
        const std::size_t type = type_letters.find(chunk[0]);
        const auto channels = static_cast<std::uint32_t>(chunk[1] - '0');
        const auto samples =
            zlib_decompress(chunk.substr(2), std::size_t{4} * channels * png.width * png.height);
        if (type != std::string_view::npos && samples) {
            return {png.width,
                    png.height,
                    static_cast<SampleType>(first_wide_type + type),
                    channels,
                    {samples->begin(), samples->end()}};
        }
    }
    throw PngError{"its 32-bit samples are damaged"};
}

/// What image viewers and code review show in place of 32-bit samples.
std::vector<std::uint8_t> preview(const Pixels& pixels) {
    const StandardFloats floats;
    const Scale scale{pixels};
    std::vector<std::uint8_t> rgba;
    rgba.reserve(4 * pixels.count());
    for (std::size_t i = 0; i < pixels.count(); ++i) {
        for (const double channel : scale.color(pixels[i])) {
            rgba.push_back(static_cast<std::uint8_t>(std::lround(255 * channel)));
        }
    }
    return rgba;
}

}  // namespace

GoldenFile decode_golden(std::string_view file) {
    DecodedPng png = decode_png(file);
    auto& [text, chunks] = png.extras;
    if (text.contains(format_keyword) && text[format_keyword] != format_version) {
        throw PngError{message("it is in golden format ", text[format_keyword], ", and Quadrille ",
                               version, " knows only format ", format_version,
                               ". Use a newer Quadrille")};
    }
    std::optional<int> revision;
    const std::string& digits = text[revision_keyword];
    if (int number = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc{}) {
        revision = number;
    }
    if (chunks.contains(samples_chunk))
        return {decode_samples(png, chunks[samples_chunk]), revision};
    const SampleType type = png.bits == 8 ? SampleType::unorm8 : SampleType::unorm16;
    return {{png.width, png.height, type, 4, std::move(png.rgba)}, revision};
}

GoldenFile read_golden(const std::filesystem::path& path) try {
    return decode_golden(read_file(path));
} catch (const PngError& error) {
    throw FileError{message("cannot read \"", path.string(), "\": ", error.what(), '.')};
} catch (const std::bad_alloc&) {
    throw FileError{message("cannot read \"", path.string(), "\": there is not enough memory.")};
}

std::string encode_golden(const Pixels& pixels, Compression compression) {
    PngExtras extras{
        {{format_keyword, format_version}, {revision_keyword, message(image_revision)}}};
    const auto samples = pixels.samples();
    if (pixels.is_unorm()) {
        const int bits = pixels.type() == SampleType::unorm8 ? 8 : 16;
        return encode_png({samples.data(), pixels.width(), pixels.height(), bits}, extras,
                          compression);
    }
    const char letter = type_letters[static_cast<std::size_t>(pixels.type()) - first_wide_type];
    extras.chunks[samples_chunk] =
        message(letter, pixels.channels()) +
        zlib_compress({reinterpret_cast<const char*>(samples.data()), samples.size()},
                      static_cast<int>(compression));
    return encode_png({preview(pixels).data(), pixels.width(), pixels.height()}, extras,
                      compression);
}

}  // namespace detail

Pixels Pixels::load(const std::filesystem::path& path) { return detail::read_golden(path).pixels; }

void Pixels::save(const std::filesystem::path& path) const {
    detail::write_file(path, encode_golden(*this, detail::Compression::small));
}

}  // namespace quadrille
