// Half floats and the packing functions, against the definitions of their formats.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>

#include <gtest/gtest.h>

#include "inputs.hpp"
#include "spellings.hpp"

namespace quadrille::math_test {
namespace {

using std::uint32_t;

std::vector<uint32_t> codes_below(uint32_t end) {
    std::vector<uint32_t> codes(end);
    std::iota(codes.begin(), codes.end(), 0U);
    return codes;
}

float value_of_half(uint32_t bits) {
    const auto exponent = static_cast<int>((bits >> 10) & 31);
    const auto fraction = static_cast<float>(bits & 1023);
    float size =
        exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31) size = fraction == 0 ? HUGE_VALF : std::nanf("");
    return (bits & 0x8000) != 0 ? -size : size;
}

/// Finds the two halves around `x` by bisection, and picks one.
template <Rounding R>
uint32_t search_for_half(float x) {
    if (std::isnan(x)) return 0x7e00;
    const uint32_t sign = std::signbit(x) ? 0x8000 : 0;
    const float size = std::fabs(x);
    if (size == infinity) return sign | 0x7c00;
    uint32_t below = 0;
    for (uint32_t bit = 0x4000; bit != 0; bit /= 2) {
        if (value_of_half(below | bit) <= size) below |= bit;
    }
    const float middle = (value_of_half(below) + std::min(value_of_half(below + 1), 65536.0f)) / 2;
    const bool up =
        R == Rounding::nearest_even && (size > middle || (size == middle && below % 2 == 1));
    return sign | (up ? below + 1 : below);
}

/// Every half, every tie between two halves, and the floats next to those.
std::vector<float> floats_around_halves() {
    std::vector<float> values = any_floats();
    for (uint32_t code = 0; code < 0x7c00; ++code) {
        const float half = value_of_half(code);
        for (const float x : {half, (half + std::min(value_of_half(code + 1), 65536.0f)) / 2}) {
            values.insert(values.end(),
                          {x, -x, std::nextafter(x, 0.0f), std::nextafter(x, infinity)});
        }
    }
    return values;
}

TEST(Half, EveryCodeDecodesExactlyWhateverTheHighBits) {
    const auto f = OVERLOADS(detail::half_to_float);
    expect_rule(f, value_of_half, codes_below(0x1'0000));
    expect_rule(f, value_of_half, any_uints());
}

TEST(Half, EncodesToNearestEven) {
    constexpr Rounding rounding = Rounding::nearest_even;
    expect_rule(OVERLOADS(detail::float_to_half<rounding>), search_for_half<rounding>,
                floats_around_halves());
    expect_rule(
        OVERLOADS(quantize_to_f16),
        [](float x) { return value_of_half(search_for_half<rounding>(x)); }, any_floats());
    EXPECT_EQ(quantize_to_f16(Vec3{2049, 65519, 65520}), (Vec3{2048, 65504, infinity}));
}

TEST(Half, EncodesTowardZero) {
    constexpr Rounding rounding = Rounding::toward_zero;
    expect_rule(OVERLOADS(detail::float_to_half<rounding>), search_for_half<rounding>,
                floats_around_halves());
    EXPECT_EQ(detail::half_to_float(detail::float_to_half<rounding>(largest)), 65504);
}

/// The fields of `word` as `Field`s, each passed through `decode`.
template <class Field, class T = float>
auto fields_of(uint32_t word, auto decode) {
    Vec<T, 4 / sizeof(Field)> v;
    for (std::size_t i = 0; i < 4 / sizeof(Field); ++i) {
        // NOLINTNEXTLINE(bugprone-signed-char-misuse): the sign extension is the rule under test.
        v[i] = static_cast<T>(decode(static_cast<Field>(word >> (8 * sizeof(Field) * i))));
    }
    return v;
}

template <class Field>
auto normalized_fields(uint32_t word) {
    return fields_of<Field>(
        word, [](double code) { return std::max(code / std::numeric_limits<Field>::max(), -1.0); });
}

/// Checks one normalized format's pair of functions.
template <class Field>
void expect_normalized(auto pack, auto unpack) {
    constexpr double top = std::numeric_limits<Field>::max();
    constexpr double low = std::numeric_limits<Field>::is_signed ? -1 : 0;
    std::vector<uint32_t> words = codes_below(0x1'0000);
    for (uint32_t& word : words) word |= (word * 40'503) << 16;
    expect_rule(unpack, normalized_fields<Field>, words);
    for (const uint32_t word : words) ASSERT_EQ(unpack(pack(unpack(word))), unpack(word)) << word;

    std::vector<float> values = random_floats(-1.1f, 1.1f, 40'000, 1);
    for (const float x : awkward_floats()) values.push_back(x);
    constexpr std::size_t n = 4 / sizeof(Field);
    std::vector<Vec<float, n>> vectors(values.size() / n);
    for (std::size_t i = 0; i < vectors.size() * n; ++i) vectors[i / n][i % n] = values[i];
    const std::vector<uint32_t> packed = evaluate(pack, vectors);
    for (std::size_t i = 0; i < vectors.size() * n; ++i) {
        const double x = std::isnan(values[i]) ? 0 : std::clamp<double>(values[i], low, 1);
        const auto rounded_sum = static_cast<float>(0.5 + top * x);
        ASSERT_EQ(fields_of<Field>(packed[i / n], std::identity{})[i % n], std::floor(rounded_sum))
            << x;
    }
}

TEST(Packing, NormalizedFormats) {
    expect_normalized<std::uint8_t>(OVERLOADS(pack4x8unorm), OVERLOADS(unpack4x8unorm));
    expect_normalized<std::int8_t>(OVERLOADS(pack4x8snorm), OVERLOADS(unpack4x8snorm));
    expect_normalized<std::uint16_t>(OVERLOADS(pack2x16unorm), OVERLOADS(unpack2x16unorm));
    expect_normalized<std::int16_t>(OVERLOADS(pack2x16snorm), OVERLOADS(unpack2x16snorm));
}

TEST(Packing, TiesRoundUpwards) {
    EXPECT_EQ(pack4x8unorm(Vec4{0, 0.5, 1, 2}), 0xff'ff'80'00U);
    EXPECT_EQ(pack4x8snorm(Vec4{0.5, -0.5, -1, 1}), 0x7f'81'c1'40U);  // 64, −63, −127, 127.
}

TEST(Packing, Halves) {
    const auto rule = [](float x, float y) {
        return search_for_half<Rounding::nearest_even>(x) |
               search_for_half<Rounding::nearest_even>(y) << 16;
    };
    expect_rule([](const auto& x, const auto& y) { return pack2x16float(bundle(x, y)); }, rule,
                any_floats(0), any_floats(1));
    expect_rule(
        OVERLOADS(unpack2x16float),
        [](uint32_t word) { return fields_of<std::uint16_t>(word, value_of_half); }, any_uints());
}

TEST(Packing, UnpacksBytes) {
    expect_rule(
        OVERLOADS(unpack4x_u8),
        [](uint32_t word) { return fields_of<std::uint8_t, uint32_t>(word, std::identity{}); },
        any_uints());
    expect_rule(
        OVERLOADS(unpack4x_i8),
        [](uint32_t word) { return fields_of<std::int8_t, int>(word, std::identity{}); },
        any_uints());
}

TEST(Packing, BytesWrapOrClamp) {
    const auto f = [](const auto& v) {
        return bundle(pack4x_i8(v), pack4x_i8_clamp(v), pack4x_u8(to_uint(v)),
                      pack4x_u8_clamp(to_uint(v)));
    };
    const std::vector<UVec4> words =
        evaluate(f, std::vector<IVec4>{{1, 2, 3, 4}, {-1, 0x1234, -200, 128}});
    EXPECT_EQ(words[0], UVec4{0x04'03'02'01});
    EXPECT_EQ(words[1], (UVec4{0x80'38'34'ff, 0x7f'80'7f'ff, 0x80'38'34'ff, 0x80'ff'ff'ff}));
}

}  // namespace
}  // namespace quadrille::math_test
