#include "resource/codec.hpp"

#include <algorithm>
#include <cmath>

#include "support/platform.hpp"

namespace quadrille {
namespace detail {
namespace {

/// x^2.4 as x² times the fifth root of x², by Newton's method: the C library's pow is neither
/// constexpr nor the same everywhere.
constexpr double power_2_4(double x) {
    double root = 1;
    for (int i = 0; i < 20; ++i) root = (4 * root + x * x / (root * root * root * root)) / 5;
    return x * x * root;
}

}  // namespace

constinit const std::array<std::uint32_t, 16> srgb_octaves = [] {
    // 2^(−1/2.4), found by halving the interval that it lies in.
    double step = 0.5;
    for (int bit = 2; bit < 52; ++bit) {
        const double tried = step + 1 / static_cast<double>(std::uint64_t{1} << bit);
        if (power_2_4(tried) <= 0.5) step = tried;
    }
    std::array<std::uint32_t, 16> table{};
    double value = 1.055;
    for (std::size_t i = 16; i-- > 0; value *= step)
        table[i] = std::bit_cast<std::uint32_t>(static_cast<float>(value));
    return table;
}();

constinit const ByteTable srgb_to_linear = [] {
    ByteTable table{};
    for (std::size_t code = 0; code < 256; ++code) {
        const double x = static_cast<double>(code) / 255;
        const auto bits = std::bit_cast<std::uint32_t>(
            static_cast<float>(x <= 0.04045 ? x / 12.92 : power_2_4((x + 0.055) / 1.055)));
        table.whole[code] = bits;
        table.low[code] = static_cast<std::uint16_t>(bits);
        table.high[code] = static_cast<std::uint16_t>(bits >> 16U);
    }
    return table;
}();

template Color<> decode_any(const Packing& packing, const Words<>& words);

[[gnu::flatten]] Words<> encode_any(const Packing& packing, const Color<>& color) {
    return encode(packing, color);
}

Uints to_rgba8(const Packing& stored, const Words<>& texels) {
    Packing from = stored;
    if (from.encoding == Encoding::srgb) from.encoding = Encoding::unorm;
    const Packing to =
        uniform(from.scalar() == ScalarType::f32 ? Encoding::unorm : Encoding::uint, 4, 8);
    Color<> color = decode_any(from, texels);
    if (from.channel_count() == 1) color.y = color.z = color.x;
    if (from.scalar() == ScalarType::i32)
        color = bitcast<float>(max(bitcast<std::int32_t>(color), 0));
    return encode_any(to, color)[0] | (from.channel_count() < 4 ? 0xff00'0000U : 0U);
}

Texel encode_clear(const Packing& packing, const std::array<double, 4>& rgba) {
    const StandardFloats floats;
    const auto as_output = [&](double value) {
        const double number = std::isnan(value) ? 0 : value;
        switch (packing.scalar()) {
            case ScalarType::u32:
                return bitcast<float>(
                    static_cast<std::uint32_t>(std::clamp<double>(number, 0, UINT32_MAX)));
            case ScalarType::i32:
                return bitcast<float>(
                    static_cast<std::int32_t>(std::clamp<double>(number, INT32_MIN, INT32_MAX)));
            default: return static_cast<float>(value);
        }
    };
    const Words<> words = encode_any(
        packing, {as_output(rgba[0]), as_output(rgba[1]), as_output(rgba[2]), as_output(rgba[3])});
    return {to_array(words[0])[0], to_array(words[1])[0], to_array(words[2])[0],
            to_array(words[3])[0]};
}

}  // namespace detail

std::string_view name_of(Format format) { return detail::info(format).name; }
std::size_t bytes_per_texel(Format format) { return detail::info(format).packing.bytes; }

}  // namespace quadrille
