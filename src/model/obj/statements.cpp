#include "model/obj/statements.hpp"

#include <algorithm>
#include <utility>

#include <quadrille/model/model.hpp>

#include "io/lower_case.hpp"
#include "model/messages.hpp"

namespace quadrille::loader {
namespace {

bool ends_line(char c) { return c == '\n' || c == '\r' || c == '\0'; }
bool in_word(char c) { return static_cast<unsigned char>(c) > ' '; }
bool is_blank(char c) { return !in_word(c) && !ends_line(c); }

char* skip_blanks(char* at) {
    while (is_blank(*at)) ++at;
    return at;
}

char* skip_line_ending(char* at) {
    if (*at == '\0') return at;
    return at + (at[0] == '\r' && at[1] == '\n' ? 2 : 1);
}

// Names such as "Material #25" are common, so within a name only a lone '#' starts a comment.
bool takes_name(std::string_view keyword) {
    return keyword == "usemtl" || keyword == "newmtl" || keyword == "mtllib" ||
           names_image(keyword);
}

}  // namespace

std::string_view Statement::name(std::size_t first) const {
    if (first >= words.size()) return {};
    return {words[first].data(), words.back().data() + words.back().size()};
}

StatementReader::StatementReader(const std::filesystem::path& file, std::string text)
    : text_{std::move(text)} {
    // Exporters written in C may leave their string's terminator, or a buffer's worth, at the end.
    text_.erase(text_.find_last_not_of('\0') + 1);
    // This also leaves the string's terminator as the only zero, so scans can stop at it.
    if (text_.find('\0') != std::string::npos) {
        throw ModelError{located(
            file, "this is binary data of an unknown kind. Export the model as OBJ, glTF or GLB.")};
    }
}

const Statement* StatementReader::next() {
    while (position_ < text_.size()) {
        statement_.line = line_;
        statement_.keyword.clear();
        statement_.words.clear();
        split_line();
        if (!statement_.keyword.empty()) return &statement_;
    }
    return nullptr;
}

void StatementReader::split_line() {
    char* at = skip_blanks(text_.data() + position_);
    for (; !ends_line(*at); at = skip_blanks(at)) {
        if (*at == '#' && !(in_word(at[1]) && takes_name(statement_.keyword))) break;
        char* const start = at;
        while (in_word(*at)) ++at;

        // A backslash that ends a line joins it to the next. Blanking the join keeps names whole.
        if (at[-1] == '\\' && ends_line(*skip_blanks(at))) {
            char* const next_line = skip_line_ending(skip_blanks(at));
            std::fill(--at, next_line, ' ');
            ++line_;
            if (at == start) continue;
        }
        if (statement_.keyword.empty()) {
            statement_.keyword = detail::lower_case({start, at});
        } else {
            statement_.words.emplace_back(start, at);
        }
    }
    while (!ends_line(*at)) ++at;
    position_ = static_cast<std::size_t>(skip_line_ending(at) - text_.data());
    ++line_;
}

bool names_image(std::string_view keyword) {
    return keyword.starts_with("map_") || keyword == "norm" || keyword == "bump" ||
           keyword == "disp" || keyword == "decal" || keyword == "refl";
}

bool is_number(std::string_view word) {
    const auto skip = [&](char one, char other) {
        const bool found = !word.empty() && (word[0] == one || word[0] == other);
        if (found) word.remove_prefix(1);
        return found;
    };
    const auto skip_digits = [&] {
        std::size_t count = 0;
        while (count < word.size() && word[count] >= '0' && word[count] <= '9') ++count;
        word.remove_prefix(count);
        return count;
    };
    skip('+', '-');
    std::size_t digits = skip_digits();
    if (skip('.', ',')) digits += skip_digits();
    const bool sign_first = word.size() > 1 && (word[1] == 'e' || word[1] == 'E') && skip('+', '-');
    if (skip('e', 'E')) {
        if (!sign_first) skip('+', '-');
        const std::size_t exponent_digits = skip_digits();
        if (exponent_digits == 0 || exponent_digits > 4) return false;
    }
    return digits > 0 && word.empty();
}

const char* append_number(std::string& text, std::string_view word) {
    text += ' ';
    text += word;
    const char* liberty = nullptr;
    for (std::size_t i = text.size() - word.size(); i < text.size(); ++i) {
        if (text[i] == ',') {
            text[i] = '.';
            liberty = "commas in numbers were read as decimal points.";
        } else if (text[i] > '9' && (text[i - 1] == '+' || text[i - 1] == '-')) {
            std::swap(text[i - 1], text[i]);
            liberty = "numbers spelled like 3+e2 were read as 3e+2.";
        }
    }
    return liberty;
}

}  // namespace quadrille::loader
