// Float functions whose results are fixed to the bit.
#include <cmath>
#include <cstdint>
#include <functional>

#include <gtest/gtest.h>

#include "inputs.hpp"
#include "spellings.hpp"

namespace quadrille::math_test {
namespace {

TEST(Float, RoundingFunctionsMatchC) {
    std::vector<float> x = any_floats();
    for (int quarters = -40; quarters <= 40; ++quarters)
        x.push_back(static_cast<float>(quarters) / 4);
    expect_rule(
        OVERLOADS(floor), [](double a) { return std::floor(a); }, x);
    expect_rule(
        OVERLOADS(ceil), [](double a) { return std::ceil(a); }, x);
    expect_rule(
        OVERLOADS(trunc), [](double a) { return std::trunc(a); }, x);
    expect_rule(
        OVERLOADS(round), [](double a) { return std::nearbyint(a); }, x);
    expect_rule(
        OVERLOADS(fract), [](double a) { return a - std::floor(a); }, x);
    EXPECT_EQ(round(Vec4{0.5, 1.5, 2.5, -2.5}), (Vec4{0, 2, 2, -2}));
}

// A double has over twice a float's digits, so narrowing these results rounds them correctly.
TEST(Float, ArithmeticIsCorrectlyRounded) {
    expect_rule([](const auto& a, const auto& b) { return bundle(a + b, a - b, a * b, a / b); },
                [](double a, double b) {
                    return Vec4{a + b, a - b, a * b, a / b};
                },
                any_floats(0), any_floats(1));
    expect_rule(
        OVERLOADS(sqrt), [](double a) { return std::sqrt(a); }, any_floats());
    expect_rule(
        std::negate{}, [](double a) { return -a; }, any_floats());
}

TEST(Float, SignsAndSteps) {
    expect_rule(
        OVERLOADS(abs), [](float a) { return std::fabs(a); }, any_floats());
    expect_rule(
        OVERLOADS(sign), [](float a) { return int{a > 0} - int{a < 0}; }, any_floats());
    expect_rule(
        OVERLOADS(step), [](float edge, float a) { return a >= edge; }, any_floats(0),
        any_floats(1));
}

TEST(Float, MinAndMaxGiveTheSecondOperandForNan) {
    expect_rule(
        OVERLOADS(min), [](float a, float b) { return std::isless(a, b) ? a : b; }, any_floats(0),
        any_floats(1));
    expect_rule(
        OVERLOADS(max), [](float a, float b) { return std::isgreater(a, b) ? a : b; },
        any_floats(0), any_floats(1));
}

TEST(Float, ClampGivesTheLowBoundForNan) {
    expect_rule(
        OVERLOADS(saturate), [](float a) { return a > 0 ? std::fmin(a, 1.0f) : 0; }, any_floats());
    evaluate(OVERLOADS(clamp), any_floats(0), any_floats(1), any_floats(2));
    EXPECT_EQ(clamp(Vec4{-5, 3, 9, not_a_number}, 2, 4), (Vec4{2, 3, 4, 2}));
}

TEST(Float, ModuloTruncatesAndModFloors) {
    expect_rule(
        OVERLOADS(modulo), [](float a, float b) { return a - b * std::trunc(a / b); },
        any_floats(0), any_floats(1));
    evaluate(OVERLOADS(mod), any_floats(0), any_floats(1));
    const Vec4 x{5.5, -5.5, 5.5, -5.5};
    const Vec4 y{2, 2, -2, -2};
    EXPECT_EQ(x % y, (Vec4{1.5, -1.5, 1.5, -1.5}));
    EXPECT_EQ(mod(x, y), (Vec4{1.5, 0.5, -0.5, -1.5}));
}

TEST(Float, MixAndSmoothstepFollowTheirFormulas) {
    evaluate(OVERLOADS(mix), any_floats(0), any_floats(1), any_floats(2));
    evaluate(OVERLOADS(smoothstep), any_floats(0), any_floats(1), any_floats(2));
    for (const Vec3& v : random_vectors<3>(1, 1)) {
        const double t = std::fabs(v.z);
        EXPECT_NEAR(mix(v.x, v.y, abs(v.z)), v.x * (1 - t) + v.y * t, 0x1p-23);
        EXPECT_NEAR(smoothstep(0, 1, abs(v.z)), t * t * (3 - 2 * t), 0x1p-22);
        EXPECT_EQ(mix(v.x, v.y, Vec2{0, 1}), v.xy());
    }
    EXPECT_EQ(smoothstep(2, 6, Vec4{1, 3, 4, 7}), (Vec4{0, 5.0f / 32, 0.5, 1}));
}

constexpr auto our_fma = OVERLOADS(fma);
float c_fma(float a, float b, float c) { return std::fma(a, b, c); }

TEST(Fma, MatchesC) {
    expect_rule(our_fma, c_fma, any_floats(0), any_floats(1), any_floats(2));
    expect_rule(our_fma, c_fma, random_floats(-2, 2, 50'000, 1), random_floats(-2, 2, 50'000, 2),
                random_floats(-2, 2, 50'000, 3));
}

// (1 + e)(1 − e) is a hair under 1, so the product is a hair under half of c's last place. A sum in
// double loses the hair and lands on a tie, which then rounds the wrong way if c is odd.
TEST(Fma, RoundsOnlyOnce) {
    std::vector<float> a;
    std::vector<float> b;
    std::vector<float> c;
    std::size_t wrong_in_double = 0;
    for (const int last_place : {-149, -140, -23, 0, 104}) {
        for (const float units : {0x40'0001.0p0f, 0x80'0001.0p0f, 0x80'0002.0p0f, 0xff'ffff.0p0f}) {
            for (int k = 1; k <= 40; ++k) {
                const float e = static_cast<float>(k) * 0x1p-23f;
                a.push_back(std::ldexp(k % 2 == 0 ? 1 + e : -1 - e, last_place / 2));
                b.push_back(std::ldexp(1 - e, last_place - last_place / 2 - 1));
                c.push_back(std::ldexp(k % 4 < 2 ? units : -units, last_place));
                const auto twice = static_cast<float>(double{a.back()} * b.back() + c.back());
                if (twice != c_fma(a.back(), b.back(), c.back())) ++wrong_in_double;
            }
        }
    }
    EXPECT_GT(wrong_in_double, a.size() / 4);
    expect_rule(our_fma, c_fma, a, b, c);
}

TEST(FloatParts, FrexpMatchesC) {
    const auto both = [](const auto& x) {
        const auto parts = frexp(x);
        return bundle(parts.fract, to_float(parts.exp));
    };
    const auto rule = [](float x) {
        int exponent = 0;
        const float fraction = std::isfinite(x) ? std::frexp(x, &exponent) : x;
        return Vec2{fraction, exponent};
    };
    expect_rule(both, rule, any_floats());
    EXPECT_EQ(frexp(Vec2{-6, 0.25}).fract, (Vec2{-0.75, 0.5}));
    EXPECT_EQ(frexp(Vec2{-6, 0.25}).exp, (IVec2{3, -1}));
}

TEST(FloatParts, LdexpMatchesC) {
    const auto f = OVERLOADS(ldexp);
    const auto rule = [](float x, int exponent) { return std::ldexp(x, exponent); };
    const std::vector<float> x = any_floats();
    std::vector<std::int32_t> exponents(x.size());
    for (std::size_t i = 0; i < x.size(); ++i) exponents[i] = static_cast<int>(i % 601) - 300;
    expect_rule(f, rule, x, exponents);
    for (const std::int32_t extreme : {INT32_MIN, INT32_MAX})
        expect_rule(f, rule, x, std::vector(x.size(), extreme));
    EXPECT_EQ(ldexp(Vec2{3, -5}, IVec2{2, -1}), (Vec2{12, -2.5}));
}

TEST(FloatParts, ModfSplitsAtThePoint) {
    expect_rule([](const auto& x) { return modf(x).fract; },
                [](double x) { return x - std::trunc(x); }, any_floats());
    EXPECT_EQ(modf(Vec2{-2.75, 1.5}).fract, (Vec2{-0.75, 0.5}));
    EXPECT_EQ(modf(Vec2{-2.75, 1.5}).whole, (Vec2{-2, 1}));
}

}  // namespace
}  // namespace quadrille::math_test
