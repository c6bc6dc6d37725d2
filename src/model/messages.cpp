#include "messages.hpp"

namespace quadrille::loader {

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

std::string quote(std::string_view text) {
    constexpr std::size_t limit = 200;
    return '"' + std::string{text.substr(0, limit)} + (text.size() > limit ? "...\"" : "\"");
}

std::string located(const std::filesystem::path& file, std::string_view cause) {
    return printable(file.string().append(": ").append(cause));
}

std::string located(const std::filesystem::path& file, std::size_t line, std::string_view cause) {
    return located(file.string() + ':' + std::to_string(line), cause);
}

}  // namespace quadrille::loader
