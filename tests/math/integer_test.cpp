// WGSL's integer operators, conversions and bit functions, against 64-bit or bit-by-bit rules.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include <gtest/gtest.h>

#include "inputs.hpp"
#include "spellings.hpp"

namespace quadrille::math_test {
namespace {

using std::int32_t;
using std::int64_t;
using std::uint32_t;

/// The low 32 bits of each result.
template <class T>
Vec<T, 4> wrapped(auto... results) {
    return {static_cast<T>(results)...};
}

template <class T>
class Integer : public testing::Test {
protected:
    static std::vector<T> any(unsigned position = 0) {
        const std::vector<uint32_t> bits = any_uints(position);
        return {bits.begin(), bits.end()};
    }
};
using IntegerTypes = testing::Types<int32_t, uint32_t>;
TYPED_TEST_SUITE(Integer, IntegerTypes, );

// The operands are vectors because C++'s own operators on a plain int cannot be replaced.
TYPED_TEST(Integer, ArithmeticWraps) {
    const auto f = [](const auto& a, const auto& b) {
        const auto v = bundle(a, a);
        return bundle((v + b).x, (v - b).x, (v * b).x, (-v).x);
    };
    const auto rule = [](int64_t a, int64_t b) {
        return wrapped<TypeParam>(a + b, a - b, a * static_cast<int32_t>(b), -a);
    };
    expect_rule(f, rule, this->any(0), this->any(1));
}

TYPED_TEST(Integer, DivisionNeverTrapsAndShiftCountsWrap) {
    const auto f = [](const auto& a, const auto& b) {
        return bundle(divide(a, b), modulo(a, b), shift_left(a, b), shift_right(a, b));
    };
    const auto rule = [](int64_t a, int64_t b) {
        return wrapped<TypeParam>(b == 0 ? a : a / b, b == 0 ? 0 : a % b, a << (b & 31),
                                  a >> (b & 31));
    };
    expect_rule(f, rule, this->any(0), this->any(1));
}

TYPED_TEST(Integer, OrderFollowsSignedness) {
    const auto f = [](const auto& a, const auto& b) {
        return bundle(min(a, b), max(a, b), abs(a), sign(a));
    };
    const auto rule = [](int64_t a, int64_t b) {
        return wrapped<TypeParam>(std::min(a, b), std::max(a, b), std::abs(a),
                                  std::clamp<int64_t>(a, -1, 1));
    };
    expect_rule(f, rule, this->any(0), this->any(1));
    expect_rule([](const auto& a, const auto& b) { return bundle(a < b, a <= b, a == b, a != b); },
                [](int64_t a, int64_t b) { return bundle(a < b, a <= b, a == b, a != b); },
                this->any(0), this->any(1));
}

TYPED_TEST(Integer, DotWraps) {
    const auto f = [](const auto& a, const auto& b, const auto& c) {
        return dot(bundle(a, b, c), bundle(b, c, c));
    };
    const auto rule = [](auto a, auto b, auto c) {
        return to_uint(a) * to_uint(b) + to_uint(b) * to_uint(c) + to_uint(c) * to_uint(c);
    };
    expect_rule(f, rule, this->any(0), this->any(1), this->any(2));
}

TYPED_TEST(Integer, ToFloatRoundsToNearest) {
    expect_rule(
        OVERLOADS(to_float), [](double a) { return a; }, this->any());
}

TEST(Conversion, FloatToIntegerTruncatesAndSaturates) {
    const auto between = [](double low, double high) {
        return [=](double x) { return std::isnan(x) ? 0 : std::clamp(std::trunc(x), low, high); };
    };
    expect_rule(OVERLOADS(to_int), between(-2147483648.0, 2147483520.0), any_floats());
    expect_rule(OVERLOADS(to_uint), between(0, 4294967040.0), any_floats());
}

TEST(Conversion, IntegersKeepTheirBitsAndBoolsCount) {
    EXPECT_EQ(to_uint(-1), 0xffff'ffffU);
    EXPECT_EQ(to_int(0x8000'0000U), INT32_MIN);
    EXPECT_EQ(to_float(Vec2{1, 5} < 3), (Vec2{1, 0}));
    EXPECT_EQ(bitcast<uint32_t>(Vec2{1, -2}), (UVec2{0x3f80'0000, 0xc000'0000}));
}

TYPED_TEST(Integer, CountingAndReversingBits) {
    const auto f = [](const auto& a) {
        return bundle(count_one_bits(a), count_leading_zeros(a), count_trailing_zeros(a),
                      reverse_bits(a));
    };
    const auto rule = [](TypeParam a) {
        const auto bits = static_cast<uint32_t>(a);
        uint32_t reversed = 0;
        for (int i = 0; i < 32; ++i) reversed |= ((bits >> i) & 1) << (31 - i);
        return wrapped<TypeParam>(std::popcount(bits), std::countl_zero(bits),
                                  std::countr_zero(bits), reversed);
    };
    std::vector<TypeParam> values = this->any();
    for (int i = 0; i < 32; ++i) {
        for (const uint32_t bits : {1U << i, ~0U >> i, 0xaaaa'aaaaU >> i})
            values.push_back(static_cast<TypeParam>(bits));
    }
    expect_rule(f, rule, values);
}

TYPED_TEST(Integer, FindingBits) {
    const auto f = [](const auto& a) {
        return bundle(first_leading_bit(a), first_trailing_bit(a));
    };
    const auto rule = [](int64_t a) {
        int leading = -1;
        int trailing = -1;
        for (int i = 0; i < 32; ++i) {
            const bool set = ((a >> i) & 1) != 0;
            if (set != (a < 0)) leading = i;
            if (set && trailing < 0) trailing = i;
        }
        return wrapped<TypeParam>(leading, trailing, 0, 0).xy();
    };
    expect_rule(f, rule, this->any());
}

TYPED_TEST(Integer, ExtractBits) {
    const auto rule = [](int64_t a, int64_t offset, int64_t count) {
        int64_t field = 0;
        for (int64_t i = offset; i < 32 && i < offset + count; ++i) {
            const bool is_sign =
                std::is_signed_v<TypeParam> && (i == 31 || i == offset + count - 1);
            field += (((a >> i) & 1) << (i - offset)) * (is_sign ? -1 : 1);
        }
        return field;
    };
    expect_rule(OVERLOADS(extract_bits), rule, this->any(0), any_uints(1), any_uints(2));
}

TYPED_TEST(Integer, InsertBits) {
    const auto f = [](const auto& a, const auto& offset, const auto& count) {
        return insert_bits(a, a ^ TypeParam{0x5bd1'e995}, offset, count);
    };
    const auto rule = [](int64_t a, int64_t offset, int64_t count) {
        const int64_t field = a ^ 0x5bd1'e995;
        for (int64_t i = offset; i < 32 && i < offset + count; ++i) {
            a = (a & ~(int64_t{1} << i)) | (((field >> (i - offset)) & 1) << i);
        }
        return a;
    };
    expect_rule(f, rule, this->any(0), any_uints(1), any_uints(2));
}

TEST(Bits, ApplyToEachComponent) {
    EXPECT_EQ(count_one_bits(UVec2{0xff, 5}), (UVec2{8, 2}));
    EXPECT_EQ(extract_bits(IVec2{0xf0, 0x70}, 4, 4), (IVec2{-1, 7}));
    EXPECT_EQ(insert_bits(UVec2{0xfff, 0}, UVec2{0, 0x1a}, 4, 4), (UVec2{0xf0f, 0xa0}));
}

template <class Byte>
int dot_of_bytes(uint32_t a, uint32_t b) {
    int sum = 0;
    for (int shift = 0; shift < 32; shift += 8)
        sum += static_cast<Byte>(a >> shift) * static_cast<Byte>(b >> shift);
    return sum;
}

TEST(Bits, PackedDotProducts) {
    expect_rule(OVERLOADS(dot4_u8_packed), dot_of_bytes<std::uint8_t>, any_uints(0), any_uints(1));
    expect_rule(OVERLOADS(dot4_i8_packed), dot_of_bytes<std::int8_t>, any_uints(0), any_uints(1));
}

TYPED_TEST(Integer, AShiftKeepsItsTypeWhateverTheCounts) {
    using Count = std::conditional_t<std::is_signed_v<TypeParam>, uint32_t, int32_t>;
    static constexpr auto top_bit_set = static_cast<TypeParam>(-8);
    const auto f = [](const auto& a, const auto& n) {
        return bundle(shift_right(a, n), (bundle(a, a) >> Count{3}).x,
                      top_bit_set >> (n & Count{31}), (bundle(a, a) << n).x);
    };
    const auto rule = [](int64_t a, int64_t n) {
        return wrapped<TypeParam>(a >> (n & 31), a >> 3, int64_t{top_bit_set} >> (n & 31),
                                  a << (n & 31));
    };
    const std::vector<uint32_t> counts = any_uints(1);
    expect_rule(f, rule, this->any(0), std::vector<Count>(counts.begin(), counts.end()));
}

TEST(Integers, ACompoundShiftTakesAnUnsignedCount) {
    Wide<int> x = -8;
    x >>= 2U;
    EXPECT_EQ(words_of(x), words_of(Wide<int>{-2}));
}

TEST(Integers, ABoolBesideOneCountsAsZeroOrOne) {
    EXPECT_EQ((IVec2{5, 7} * true), (IVec2{5, 7}));
    EXPECT_EQ((IVec2{5, 7} + (IVec2{1, 9} > 3)), (IVec2{5, 8}));
    EXPECT_EQ(((IVec2{1, 9} > 3) + IVec2{5, 7}), (IVec2{5, 8}));
}

}  // namespace
}  // namespace quadrille::math_test
