#include "page/base64.hpp"

#include <algorithm>
#include <string_view>

namespace quadrille::detail {

std::string base64(std::span<const std::byte> bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    for (std::size_t in = 0, out = 0; in < bytes.size(); in += 3, out += 4) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - in);
        unsigned bits = 0;
        for (std::size_t i = 0; i < count; ++i) {
            bits |= std::to_integer<unsigned>(bytes[in + i]) << (16 - 8 * i);
        }
        for (std::size_t i = 0; i <= count; ++i) text[out + i] = digits[bits >> (18 - 6 * i) & 63];
    }
    return text;
}

}  // namespace quadrille::detail
