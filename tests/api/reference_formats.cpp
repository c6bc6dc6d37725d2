#include "reference_formats.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace quadrille::reference {
namespace {

Kind kind_named(const std::string& name) {
    for (const auto& [word, kind] : {std::pair{"srgb", Kind::srgb},
                                     {"9e5", Kind::shared_exponent},
                                     {"unorm", Kind::unorm},
                                     {"snorm", Kind::snorm},
                                     {"uint", Kind::uint},
                                     {"sint", Kind::sint},
                                     {"ufloat", Kind::ufloat}}) {
        if (name.find(word) != std::string::npos) return kind;
    }
    return Kind::sfloat;
}

Layout side_by_side(const std::string& name, const std::vector<int>& widths) {
    Layout layout{kind_named(name), {}};
    int offset = 0;
    for (const int bits : widths) {
        layout.channels.push_back({offset, bits});
        offset += bits;
    }
    if (name.find("bgra") != std::string::npos) std::swap(layout.channels[0], layout.channels[2]);
    return layout;
}

std::uint32_t code_at(const std::uint8_t* texel, Field field) {
    std::uint32_t code = 0;
    for (int bit = 0; bit < field.bits; ++bit) {
        const int at = field.offset + bit;
        code |= static_cast<std::uint32_t>(texel[at / 8] >> at % 8 & 1) << bit;
    }
    return code;
}

double largest(int bits) { return std::ldexp(1.0, bits) - 1; }

/// A float with no sign, five bits of exponent and a bias of 15.
double small_float(std::uint32_t code, int mantissa_bits) {
    const int exponent = static_cast<int>(code >> mantissa_bits) & 31;
    const double fraction = std::ldexp(code & ((1U << mantissa_bits) - 1), -mantissa_bits);
    if (exponent == 31) return fraction == 0 ? HUGE_VAL : std::nan("");
    return exponent == 0 ? std::ldexp(fraction, -14) : std::ldexp(1 + fraction, exponent - 15);
}

/// The largest such float that is not above `x`.
double truncated(double x, int mantissa_bits) {
    if (x == 0 || !std::isfinite(x)) return x;
    const double step = std::ldexp(1.0, std::max(std::ilogb(x), -14) - mantissa_bits);
    return std::min(std::floor(x / step) * step, 65536 - std::ldexp(32768.0, -mantissa_bits));
}

double shared_step(const std::uint8_t* texel) {
    return std::ldexp(1.0, static_cast<int>(code_at(texel, {27, 5})) - 15 - 9);
}

double decode_channel(Kind kind, Field field, const std::uint8_t* texel) {
    const std::uint32_t code = code_at(texel, field);
    const bool negative = code >> (field.bits - 1) != 0;
    const double signed_code = negative ? code - std::ldexp(1.0, field.bits) : code;
    const double unit = code / largest(field.bits);
    switch (kind) {
        case Kind::unorm: return unit;
        case Kind::snorm: return std::max(signed_code / largest(field.bits - 1), -1.0);
        case Kind::uint: return code;
        case Kind::sint: return signed_code;
        case Kind::srgb:
            return unit <= 0.04045 ? unit / 12.92 : std::pow((unit + 0.055) / 1.055, 2.4);
        case Kind::ufloat: return small_float(code, field.bits - 5);
        case Kind::shared_exponent: return code * shared_step(texel);
        default:
            if (field.bits == 32) return std::bit_cast<float>(code);
            return negative ? -small_float(code, 10) : small_float(code, 10);
    }
}

Kind kind_of(const Layout& layout, std::size_t channel) {
    return layout.kind == Kind::srgb && channel == 3 ? Kind::unorm : layout.kind;
}

bool same(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

bool channel_encodes(Kind kind, Field field, const std::uint8_t* texel, double x) {
    // Scaling happens in single precision, which may tip a near tie either way.
    constexpr double half_step = 0.502;
    const double stored = decode_channel(kind, field, texel);
    const auto within = [x](double low, double high) {
        return std::isnan(x) ? 0 : std::clamp(x, low, high);
    };
    const double most = largest(field.bits);
    const double most_signed = largest(field.bits - 1);
    switch (kind) {
        case Kind::unorm: return std::abs(stored - within(0, 1)) * most <= half_step;
        case Kind::snorm: return std::abs(stored - within(-1, 1)) * most_signed <= half_step;
        case Kind::uint: return stored == within(0, most);
        case Kind::sint: return stored == within(-most_signed - 1, most_signed);
        case Kind::srgb:
            return std::abs(code_at(texel, field) - linear_to_srgb(within(0, 1)) * most) <=
                   half_step;
        case Kind::ufloat: return same(stored, truncated(x < 0 ? 0 : x, field.bits - 5));
        case Kind::shared_exponent:
            return std::abs(stored - within(0, 511 * 128)) <= half_step * shared_step(texel);
        default:
            return same(stored,
                        field.bits == 32 ? x : std::copysign(truncated(std::abs(x), 10), x));
    }
}

}  // namespace

std::size_t Layout::bytes() const {
    int bits = 0;
    for (const Field field : channels) bits += field.bits;
    return static_cast<std::size_t>(bits + 7) / 8;
}

Layout texel_layout(const std::string& name) {
    if (name.starts_with("rgb10a2")) return side_by_side(name, {10, 10, 10, 2});
    if (name.starts_with("rg11b10")) return side_by_side(name, {11, 11, 10});
    if (name.starts_with("rgb9e5")) return side_by_side(name, {9, 9, 9});
    const std::size_t letters = name.find_first_of("0123456789");
    return side_by_side(name, std::vector<int>(letters, std::stoi(name.substr(letters))));
}

Layout vertex_layout(const std::string& name) {
    if (name.ends_with("10_10_10_2")) return side_by_side(name, {10, 10, 10, 2});
    const std::size_t times = name.find('x');
    const std::size_t count = times == std::string::npos ? 1 : std::stoul(name.substr(times + 1));
    return side_by_side(
        name, std::vector<int>(count, std::stoi(name.substr(name.find_first_of("0123456789")))));
}

void set_code(std::uint8_t* texel, Field field, std::uint32_t code) {
    for (int bit = 0; bit < field.bits; ++bit) {
        const int at = field.offset + bit;
        texel[at / 8] = static_cast<std::uint8_t>((texel[at / 8] & ~(1U << at % 8)) |
                                                  (code >> bit & 1U) << at % 8);
    }
}

Color decode(const Layout& layout, const std::uint8_t* texel) {
    Color color{0, 0, 0, 1};
    for (std::size_t c = 0; c < layout.channels.size(); ++c) {
        color[c] = decode_channel(kind_of(layout, c), layout.channels[c], texel);
    }
    return color;
}

bool is_encoding_of(const Layout& layout, const std::uint8_t* texel, const Color& color) {
    // A shared exponent must be the least that fits, so the largest mantissa has its top bit set.
    if (layout.kind == Kind::shared_exponent && code_at(texel, {27, 5}) != 0 &&
        (code_at(texel, {8, 1}) | code_at(texel, {17, 1}) | code_at(texel, {26, 1})) == 0) {
        return false;
    }
    for (std::size_t c = 0; c < layout.channels.size(); ++c) {
        if (!channel_encodes(kind_of(layout, c), layout.channels[c], texel, color[c])) return false;
    }
    return true;
}

double linear_to_srgb(double x) {
    return x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055;
}

bool within_one_ulp(double actual, double exact) {
    // Whole numbers, 0 and 1 among them, must be exact.
    if (!std::isfinite(exact) || exact == std::floor(exact)) return same(actual, exact);
    return std::abs(actual - exact) <= std::ldexp(1.0, std::ilogb(exact) - 23);
}

}  // namespace quadrille::reference
