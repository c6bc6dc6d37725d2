// Vectors and the geometric functions.
#include <cmath>

#include <gtest/gtest.h>

#include "inputs.hpp"
#include "spellings.hpp"

namespace quadrille::math_test {
namespace {

TEST(Vector, IsBuiltFromScalarsAndVectors) {
    constexpr Vec4 v{1, Vec2{2, 3.5}, 4U};
    EXPECT_EQ(words_of(v), words_of(1.0f, 2.0f, 3.5f, 4.0f));
    EXPECT_EQ(words_of(v.x, v.y, v.z, v.w), words_of(v[0], v[1], v[2], v[3]));
    EXPECT_EQ(Vec3{7}, (Vec3{7, 7, 7}));
    EXPECT_EQ(Vec2{}, (Vec2{0, 0}));
}

TEST(Vector, Swizzles) {
    constexpr Vec4 v{1, 2, 3, 4};
    EXPECT_EQ(v.swizzle<"wzyx">(), (Vec4{4, 3, 2, 1}));
    EXPECT_EQ(v.swizzle<"bga">(), (Vec3{3, 2, 4}));
    EXPECT_EQ(v.xy().swizzle<"yyxy">(), (Vec4{2, 2, 1, 2}));
    EXPECT_EQ((Vec4{v.zw(), v.xz()}), (Vec4{3, 4, 1, 3}));
    EXPECT_EQ(v.rgb(), (Vec3{1, 2, 3}));
}

TEST(Vector, OperatorsApplyToEachComponent) {
    EXPECT_EQ((Vec2{1, 2} + Vec2{10, 20}), (Vec2{11, 22}));
    EXPECT_EQ((10 - Vec2{1, 2} * 3), (Vec2{7, 4}));
    EXPECT_EQ((IVec2{1, 3} * 0.5f), (Vec2{0.5, 1.5}));
    EXPECT_EQ((IVec3{-7, 5, INT32_MIN} / IVec3{2, 0, -1}), (IVec3{-3, 5, INT32_MIN}));
    EXPECT_EQ((IVec3{-7, 5, INT32_MIN} % IVec3{2, 0, -1}), (IVec3{-1, 0, 0}));
    EXPECT_EQ((~IVec2{0, 5}), (IVec2{-1, -6}));
}

TEST(Vector, CompoundAssignment) {
    IVec2 v{5, 12};
    EXPECT_EQ(v += 3, (IVec2{8, 15}));
    EXPECT_EQ(v -= 1, (IVec2{7, 14}));
    EXPECT_EQ(v *= 3, (IVec2{21, 42}));
    EXPECT_EQ(v /= 2, (IVec2{10, 21}));
    EXPECT_EQ(v %= 8, (IVec2{2, 5}));
    EXPECT_EQ(v <<= 34, (IVec2{8, 20}));
    EXPECT_EQ(v |= 6, (IVec2{14, 22}));
    EXPECT_EQ(v &= 28, (IVec2{12, 20}));
    EXPECT_EQ(v ^= 6, (IVec2{10, 18}));
    EXPECT_EQ(v >>= 1, (IVec2{5, 9}));
}

TEST(Vector, ConditionsStayWithinALane) {
    const auto f = [](const auto& v) {
        return bundle(all(v > 0), any(v > 0), v == Vec2{1, 1}, v != Vec2{1, 1});
    };
    const auto rule = [](Vec2 v) {
        return bundle(v.x > 0 && v.y > 0, v.x > 0 || v.y > 0, v.x == 1 && v.y == 1,
                      v.x != 1 || v.y != 1);
    };
    const std::vector<Vec2> inputs{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {not_a_number, 1}};
    expect_rule(f, rule, inputs);
    expect_rule(
        [](const auto& v) {
            return select(v > 0, Vec2{2, 3}, 9);
        },
        [](Vec2 v) {
            return Vec2{v.x > 0 ? 2 : 9, v.y > 0 ? 3 : 9};
        },
        inputs);
}

double exact_dot(Vec3 a, Vec3 b) {
    return double{a.x} * b.x + double{a.y} * b.y + double{a.z} * b.z;
}

TEST(Geometric, ProductsAndLengthsAgreeWithDoubles) {
    const std::vector<Vec3> a = random_vectors<3>(1, 1);
    const std::vector<Vec3> b = random_vectors<3>(1, 2);
    const auto scalars = evaluate(
        [](const auto& u, const auto& v) { return bundle(dot(u, v), length(u), distance(u, v)); },
        a, b);
    const auto crosses = evaluate(OVERLOADS(cross), a, b);
    const auto units = evaluate(OVERLOADS(normalize), a);
    for (std::size_t i = 0; i < a.size(); ++i) {
        const double size = std::sqrt(exact_dot(a[i], a[i]));
        EXPECT_NEAR(scalars[i].x, exact_dot(a[i], b[i]), 3e-7);
        EXPECT_NEAR(scalars[i].y, size, 2e-7);
        EXPECT_NEAR(scalars[i].z, std::sqrt(exact_dot(a[i] - b[i], a[i] - b[i])), 4e-7);
        for (std::size_t c = 0; c < 3; ++c) {
            const std::size_t p = (c + 1) % 3;
            const std::size_t q = (c + 2) % 3;
            EXPECT_NEAR(crosses[i][c], double{a[i][p]} * b[i][q] - double{a[i][q]} * b[i][p], 2e-7);
            EXPECT_NEAR(units[i][c], a[i][c] / size, 2e-7);
        }
    }
}

TEST(Geometric, ScalarLengthsDoNotOverflow) {
    EXPECT_EQ(length(-largest), largest);
    expect_rule(
        OVERLOADS(distance), [](double a, double b) { return std::fabs(a - b); }, any_floats(0),
        any_floats(1));
}

TEST(Geometric, NormalizingZeroGivesNan) { EXPECT_TRUE(std::isnan(normalize(Vec3{}).x)); }

TEST(Geometric, ReflectAndFaceForward) {
    const std::vector<Vec2> incident{{3, -4}, {3, 4}, {3, 0}};
    EXPECT_EQ(evaluate(
                  [](const auto& v) {
                      return reflect(v, Vec2{0, 1});
                  },
                  incident),
              (std::vector<Vec2>{{3, 4}, {3, -4}, {3, 0}}));
    EXPECT_EQ(evaluate(
                  [](const auto& v) {
                      return face_forward(Vec2{1, 2}, v, Vec2{0, 1});
                  },
                  incident),
              (std::vector<Vec2>{{1, 2}, {-1, -2}, {-1, -2}}));
}

TEST(Geometric, RefractObeysSnellsLaw) {
    const std::vector<float> angles = random_floats(-1.5f, 1.5f, 1000, 1);
    const std::vector<float> etas = random_floats(0.5f, 2, 1000, 2);
    std::vector<Vec2> incident(angles.size());
    for (std::size_t i = 0; i < angles.size(); ++i)
        incident[i] = {std::sin(angles[i]), -std::cos(angles[i])};
    const auto bent = evaluate(
        [](const auto& v, const auto& eta) {
            return refract(v, Vec2{0, 1}, eta);
        },
        incident, etas);
    for (std::size_t i = 0; i < angles.size(); ++i) {
        const double sine = double{etas[i]} * incident[i].x;
        const bool passes = std::fabs(sine) < 1;
        EXPECT_NEAR(bent[i].x, passes ? sine : 0, 1e-6);
        EXPECT_NEAR(bent[i].y, passes ? -std::sqrt(1 - sine * sine) : 0, 1e-5);
    }
}

struct TwoRegisters {
    static constexpr std::size_t size = 2 * simd::register_size;
};

TEST(Lanes, OfAnotherShapeGiveTheSameBits) {
    const auto f = [](const auto& x) {
        const auto bits = bitcast<std::uint32_t>(x);
        return bundle(asin(x), tanh(x), ldexp(x, to_int(count_leading_zeros(bits))),
                      unpack2x16float(pack2x16snorm(bundle(x, x))).x);
    };
    evaluate<TwoRegisters>(f, any_floats());
}

}  // namespace
}  // namespace quadrille::math_test
