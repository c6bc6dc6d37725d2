#include "model/messages.hpp"

#include "io/printable.hpp"

namespace quadrille::loader {
namespace {

using detail::printable;

constexpr std::size_t longest = 200;

}  // namespace

std::string as_label(std::string_view name) { return printable(name.substr(0, longest)); }

std::string quote(std::string_view text) {
    return '"' + std::string{text.substr(0, longest)} + (text.size() > longest ? "...\"" : "\"");
}

std::string located(const std::filesystem::path& file, std::string_view cause) {
    return printable(file.string().append(": ").append(cause));
}

std::string located(const std::filesystem::path& file, std::size_t line, std::string_view cause) {
    return located(file.string() + ':' + std::to_string(line), cause);
}

}  // namespace quadrille::loader
