#include "model/messages.hpp"

namespace quadrille::loader {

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
