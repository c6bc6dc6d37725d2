#include "cli/argument.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <sstream>
#include <stdexcept>

#include <quadrille/resource/texture.hpp>

#include "io/lower_case.hpp"
#include "support/message.hpp"

namespace quadrille::cli {
namespace {

using detail::lower_case;
using detail::message;

/// Exactly N numbers, with one of `separators` between each two.
template <class T, std::size_t N>
std::optional<std::array<T, N>> read_numbers(const std::string& text, std::string_view separators) {
    std::istringstream stream{text};
    stream.imbue(std::locale::classic());
    std::array<T, N> numbers{};
    for (std::size_t i = 0; i < N; ++i) {
        char separator = 0;
        if (i > 0 && (!(stream >> separator) || separators.find(separator) == std::string::npos))
            return std::nullopt;
        if (!(stream >> numbers[i])) return std::nullopt;
    }
    char extra = 0;
    return stream >> extra ? std::nullopt : std::optional{numbers};
}

/// The same, for whole numbers within a range.
template <std::size_t N>
std::optional<std::array<std::uint32_t, N>> read_counts(const std::string& text,
                                                        std::string_view separators,
                                                        std::int64_t low, std::int64_t high) {
    const auto numbers = read_numbers<std::int64_t, N>(text, separators);
    std::array<std::uint32_t, N> counts{};
    for (std::size_t i = 0; i < N; ++i) {
        if (!numbers || (*numbers)[i] < low || (*numbers)[i] > high) return std::nullopt;
        counts[i] = static_cast<std::uint32_t>((*numbers)[i]);
    }
    return counts;
}

}  // namespace

void Argument::refuse(const std::string& fix) const {
    throw std::invalid_argument{option + " is \"" + text + "\". Give " + fix + '.'};
}

std::filesystem::path Argument::path() const {
    if (text.empty()) refuse("a file's name");
    return text;
}

Size Argument::size() const {
    const auto sides = read_counts<2>(text, "xX", 1, max_texture_size);
    if (!sides)
        refuse(message("a width and a height from 1 to ", max_texture_size, ", as in 800x600"));
    return {(*sides)[0], (*sides)[1]};
}

int Argument::threads() const {
    const auto count = read_counts<1>(text, "", 1, 1024);
    if (!count) refuse("a whole number from 1 to 1024");
    return static_cast<int>(count->front());
}

std::uint32_t Argument::samples() const {
    if (text != "1" && text != "4") refuse("1 or 4 samples per pixel");
    return text == "1" ? 1 : 4;
}

View Argument::view() const {
    std::string names;
    for (std::size_t i = 0; i < view_names.size(); ++i) {
        if (lower_case(text) == view_names[i]) return static_cast<View>(i);
        names.append(i == 0 ? "" : ", ").append(view_names[i]);
    }
    refuse("one of " + names);
}

Color Argument::color() const {
    const std::string name = lower_case(text);
    if (name == "transparent") return {0, 0, 0, 0};
    if (name == "black") return {0, 0, 0, 255};
    if (name == "white") return {255, 255, 255, 255};

    std::string digits = name.substr(name.starts_with('#') ? 1 : 0);
    if (digits.size() == 3)
        digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    if (digits.size() == 6) digits += "ff";
    if (digits.size() != 8 || digits.find_first_not_of("0123456789abcdef") != std::string::npos)
        refuse("transparent, black, white, or a colour as RGB, RRGGBB or RRGGBBAA in hexadecimal");
    Color color{};
    for (std::size_t i = 0; i < color.size(); ++i)
        std::from_chars(&digits[2 * i], &digits[2 * i + 2], color[i], 16);
    return color;
}

Orbit Argument::orbit() const {
    const auto angles = read_numbers<double, 2>(text, ",");
    if (!angles || std::abs((*angles)[1]) > 90)
        refuse("degrees to the right, then degrees up from -90 to 90, as in 45,30");
    return {static_cast<float>(std::fmod((*angles)[0], 360)), static_cast<float>((*angles)[1])};
}

std::array<double, 3> Argument::point() const {
    const auto xyz = read_numbers<double, 3>(text, ",");
    if (!xyz) refuse("x, y and z, as in 0,1.5,4");
    return *xyz;
}

float Argument::number(double low, double high) const {
    const auto value = read_numbers<double, 1>(text, "");
    if (!value || value->front() < low || value->front() > high)
        refuse(message("a number from ", low, " to ", high));
    return static_cast<float>(value->front());
}

bool Argument::is_z_axis() const {
    const std::string axis = lower_case(text);
    if (axis != "y" && axis != "z") refuse("y or z");
    return axis == "z";
}

std::array<std::uint32_t, 4> Argument::region() const {
    const auto numbers = read_counts<4>(text, ",xX", 0, max_texture_size);
    if (!numbers || (*numbers)[2] == 0 || (*numbers)[3] == 0)
        refuse("its left, top, width and height in pixels, as in 900,500,128,96");
    return *numbers;
}

}  // namespace quadrille::cli
