#include "model/gltf/uri.hpp"

#include <array>
#include <charconv>

#include "model/files.hpp"

namespace quadrille::loader::gltf {
namespace {

/// "%20" becomes a blank. A '%' that starts no such code stays, and so does '+'.
std::string unescape(std::string_view uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        const std::string_view digits = uri.substr(i + 1, 2);
        const char* const end = digits.data() + digits.size();
        unsigned char code = 0;
        const bool escaped = uri[i] == '%' && digits.size() == 2 &&
                             std::from_chars(digits.data(), end, code, 16).ptr == end && code != 0;
        text += escaped ? static_cast<char>(code) : uri[i];
        if (escaped) i += 2;
    }
    return text;
}

constexpr std::uint8_t skipped = 64, invalid = 65;

/// The value of each character, in both of RFC 4648's alphabets.
constexpr std::array<std::uint8_t, 256> base64_values = [] {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> values{};
    values.fill(invalid);
    for (std::uint8_t i = 0; i < 64; ++i) values[static_cast<std::uint8_t>(digits[i])] = i;
    values['-'] = values['+'];
    values['_'] = values['/'];
    values['='] = values['\r'] = values['\n'] = values[' '] = skipped;
    return values;
}();

}  // namespace

std::string read_data_uri(const Value& uri) {
    const std::string_view text = uri.text();
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos || !text.substr(0, comma).ends_with(";base64"))
        uri.fail("is a data URI, but not in base64.");

    std::string bytes;
    bytes.reserve(text.size() / 4 * 3);
    std::uint32_t bits = 0, bit_count = 0;
    for (const char c : text.substr(comma + 1)) {
        const std::uint8_t value = base64_values[static_cast<std::uint8_t>(c)];
        if (value == invalid) uri.fail("holds damaged base64.");
        if (value == skipped) continue;
        bits = bits << 6U | value;
        bit_count += 6;
        if (bit_count >= 8) bytes += static_cast<char>(bits >> (bit_count -= 8));
    }
    return bytes;
}

std::optional<std::filesystem::path> find_uri(const std::filesystem::path& folder,
                                              std::string_view uri) {
    // Some exporters escape nothing, so "a%20b.png" may be the file's real name.
    const auto file = find_file(folder, unescape(uri));
    return file ? file : find_file(folder, uri);
}

}  // namespace quadrille::loader::gltf
