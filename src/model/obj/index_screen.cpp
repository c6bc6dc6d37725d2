#include "model/obj/index_screen.hpp"

#include <charconv>

#include <quadrille/model/model.hpp>

#include "model/messages.hpp"
#include "support/message.hpp"

namespace quadrille::loader {

using detail::message;

std::string_view IndexScreen::check_corner(std::string_view word, std::size_t line) {
    std::string_view corner = word;
    while (corner.size() > 1 && corner.ends_with('/')) corner.remove_suffix(1);

    const char* at = corner.data();
    const char* const end = at + corner.size();
    for (const Attribute attribute : {Attribute::position, Attribute::uv, Attribute::normal}) {
        if (attribute != Attribute::uv || *at != '/') {
            std::int64_t index = 0;
            if (end - at > 1 && at[0] == '+' && at[1] != '-') ++at;
            const auto [rest, error] = std::from_chars(at, end, index);
            if (error != std::errc{}) break;
            check_index(list_of(attribute), index, line);
            at = rest;
        }
        if (at == end) return corner;
        if (*at++ != '/') break;
    }
    throw ModelError{located(
        file_, line, quote(word) + " is not an index; expected v, v/vt, v//vn or v/vt/vn.")};
}

void IndexScreen::check_index(List& list, std::int64_t index, std::size_t line) {
    if (index == 0 || index < -list.size) {
        const std::string cause = index == 0
                                      ? "invalid: indices start at 1"
                                      : message("out of range: the lines above define ", list.size);
        throw ModelError{
            located(file_, line, message(list.name, " index ", index, " is ", cause, '.'))};
    }
    if (index > list.highest_index) {
        list.highest_index = index;
        list.line_of_highest = line;
    }
}

void IndexScreen::check_highest() const {
    for (const auto& [name, size, index, line] : lists_) {
        if (index <= size) continue;
        throw ModelError{located(
            file_, line,
            message(name, " index ", index, " is out of range: the file defines ", size, '.'))};
    }
}

}  // namespace quadrille::loader
