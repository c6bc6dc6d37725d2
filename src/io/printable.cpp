#include "io/printable.hpp"

namespace quadrille::detail {

std::string printable(std::string_view text) {
    std::string result;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        // UTF-8 spells the control codes U+0080 to U+009F as C2 80 to C2 9F.
        if (byte >= 0x80 && byte <= 0x9F && result.ends_with('\xC2')) {
            result.back() = '?';
        } else {
            result += byte < 0x20 || byte == 0x7F ? '?' : c;
        }
    }
    return result;
}

}  // namespace quadrille::detail
