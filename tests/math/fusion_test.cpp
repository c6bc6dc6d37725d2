// The library's compiler flags must stop implicit fused multiply-adds in a user's plain code.
// GCC 12's vectoriser fuses a 2D rotation even under -ffp-contract=off.
#include <cmath>
#include <cstddef>
#include <vector>

#include <gtest/gtest.h>

#include <quadrille/math/scalar.hpp>

namespace {

struct Point {
    float x, y;
};

// Tests are built at -O1, where the vectoriser would not run whatever the flags.
#ifndef __clang__
[[gnu::optimize("O3")]]
#endif
[[gnu::noinline]] void
rotate(std::vector<Point>& points, float cosine, float sine) {
    for (Point& p : points) p = {p.x * cosine - p.y * sine, p.x * sine + p.y * cosine};
}

/// A product that has been rounded to float, whatever the compiler would like to do.
float rounded_product(float a, float b) {
    const volatile float product = a * b;
    return product;
}

TEST(Fusion, PlainRotationRoundsEveryProduct) {
    std::vector<Point> points;
    for (int i = 1; i <= 256; ++i)
        points.push_back({1.0f / static_cast<float>(i), 0.01f * static_cast<float>(i)});
    const volatile float cosine = 0.8f;
    const volatile float sine = 0.6f;
    std::vector<Point> rotated = points;
    rotate(rotated, cosine, sine);

    int fusing_would_show = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto [x, y] = points[i];
        ASSERT_EQ(rotated[i].x, rounded_product(x, cosine) - rounded_product(y, sine)) << i;
        ASSERT_EQ(rotated[i].y, rounded_product(x, sine) + rounded_product(y, cosine)) << i;
        if (rotated[i].x != std::fma(x, cosine, -rounded_product(y, sine))) ++fusing_would_show;
    }
    EXPECT_GT(fusing_would_show, 0);
}

TEST(Fusion, NegatingAnExactZeroGivesNegativeZero) {
    const volatile float two = 2;
    EXPECT_TRUE(std::signbit(-quadrille::fma<float>(float{two}, 3, -6)));
}

}  // namespace
