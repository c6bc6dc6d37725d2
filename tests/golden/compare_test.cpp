// Exact comparison, and plain tolerances.
#include <bit>
#include <cmath>

#include "support.hpp"

namespace quadrille::golden_test {
namespace {

TEST(Compare, SaysHowManyDifferWhereAndByHowMuch) {
    const Pixels actual = painted(9, 7, [](int x, int y) {
        if (x == 2 && y == 5) return Rgba{100, 130, 100, 255};
        return (x == 6 && y == 1) || (x == 4 && y == 3) ? grey(99) : grey(100);
    });
    const Comparison result = compare(filled(9, 7, grey(100)), actual);
    EXPECT_FALSE(result);
    EXPECT_EQ(result.differing_pixels, 3);
    EXPECT_EQ(text_of(result),
              "3 of 63 pixels differ, from (2, 1) to (6, 5).\n"
              "The largest difference is 30, at (2, 5): expected (100, 100, 100, 255), "
              "actual (100, 130, 100, 255).");
    EXPECT_TRUE(compare(actual, actual));
}

TEST(Compare, AlphaAloneFailsAndShowsInTheDiff) {
    for (const Rgba& opaque : {white, black}) {
        const Pixels expected = filled(2, 1, opaque);
        const Pixels actual = painted(2, 1, [&](int x, int) {
            return x == 0 ? opaque : Rgba{opaque[0], opaque[1], opaque[2], 0};
        });
        const Comparison result = compare(expected, actual);
        EXPECT_FALSE(result);
        EXPECT_EQ(result.differing_pixels, 1);
        const Pixels diff = diff_image(expected, result);
        EXPECT_EQ(diff.at(1, 0), (Value{255, 0, 0, 255}));
        EXPECT_EQ(diff.at(0, 0)[0], diff.at(0, 0)[1]);
    }
}

TEST(Compare, ColourUnderZeroAlphaCounts) {
    EXPECT_FALSE(compare(filled(1, 1, {0, 0, 0, 0}), filled(1, 1, {1, 0, 0, 0})));
}

TEST(Compare, UnequalSizesFailWhateverTheTolerance) {
    using Sizes = std::array<std::uint32_t, 4>;
    for (const auto& [w, h, other_w, other_h] : {Sizes{1, 1, 4, 4}, {4, 4, 4, 5}, {2, 8, 8, 2}}) {
        const Pixels a = filled(w, h, white), b = filled(other_w, other_h, white);
        for (const Tolerance& tolerance :
             {Tolerance{}, Tolerance::gpu(), Tolerance::within(255, 99)}) {
            for (const Comparison& result : {compare(a, b, tolerance), compare(b, a, tolerance)}) {
                EXPECT_FALSE(result);
                EXPECT_GT(result.differing_pixels, 0);
                EXPECT_THAT(text_of(result),
                            HasSubstr(std::to_string(w) + "x" + std::to_string(h)));
                EXPECT_THAT(text_of(result),
                            HasSubstr(std::to_string(other_w) + "x" + std::to_string(other_h)));
            }
        }
    }
}

TEST(Compare, WidensEightBitsAndKeepsAllSixteen) {
    const auto wide = [](std::uint16_t r) {
        return row_of<std::uint16_t>(Format::rgba16unorm, 1, {r, 0, 0, 65535});
    };
    const Pixels narrow = filled(1, 1, {2, 0, 0, 255});
    EXPECT_TRUE(compare(narrow, wide(514)));
    EXPECT_TRUE(compare(wide(514), narrow));
    EXPECT_FALSE(compare(narrow, wide(515)));
    EXPECT_FALSE(compare(wide(514), wide(515)));
}

TEST(Compare, OtherTypesNeverMatch) {
    const std::vector<std::uint32_t> zeros(4);
    const auto as = [&](Format format) { return row_of(format, 1, zeros); };
    EXPECT_THAT(text_of(compare(as(Format::rgba8unorm), as(Format::rgba32float))),
                HasSubstr("expected 8-bit colour, actual 4-channel float data"));
    EXPECT_FALSE(compare(as(Format::r32float), as(Format::r32uint), Tolerance::gpu()));
    EXPECT_FALSE(compare(as(Format::r32float), as(Format::rg32float)));
}

TEST(Compare, FloatsDifferInTheirLastBitAndSign) {
    const auto same = [](float a, float b, Tolerance tolerance = {}) {
        return compare(row_of(Format::r32float, 1, std::vector{a}),
                       row_of(Format::r32float, 1, std::vector{b}), tolerance)
            .matches;
    };
    EXPECT_FALSE(same(1, std::nextafter(1.0f, 2.0f)));
    EXPECT_FALSE(same(0, 0x1p-149f));
    EXPECT_FALSE(same(0, -0.0f));
    EXPECT_TRUE(same(NAN, std::bit_cast<float>(0xffc0'0001)));
    EXPECT_TRUE(same(INFINITY, INFINITY));
    EXPECT_FALSE(same(NAN, 0, Tolerance::within(1e30)));
    EXPECT_FALSE(same(0, NAN, Tolerance::gpu()));
}

TEST(Compare, WithinAllowsSmallDifferencesAndAFewOutliers) {
    const Pixels expected = filled(3, 1, grey(100));
    const Pixels actual = painted(3, 1, [](int x, int) { return grey(100 + 2 * x); });
    EXPECT_TRUE(compare(expected, actual, Tolerance::within(4)));
    EXPECT_FALSE(compare(expected, actual, Tolerance::within(3)));
    EXPECT_FALSE(compare(expected, actual, Tolerance::within(1, 1)));
    const Comparison result = compare(expected, actual, Tolerance::within(2, 1));
    EXPECT_TRUE(result);
    EXPECT_EQ(result.marks, (std::vector{PixelMark::same, PixelMark::slight, PixelMark::off}));
}

}  // namespace
}  // namespace quadrille::golden_test
