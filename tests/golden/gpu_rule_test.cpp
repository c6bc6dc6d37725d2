// What `Tolerance::gpu()` must accept and reject, on scenes that a model of a GPU draws.
#include <algorithm>
#include <cmath>

#include "support.hpp"

namespace quadrille::golden_test {
namespace {

constexpr int size = 48;

/// How one implementation differs from another.
struct Gpu {
    double subpixels = 256;  ///< Vulkan allows as few as 16.
    double rounding = 0.5;   ///< Added before truncating.
    double dx = 0, dy = 0, gain = 1;
};

/// A shaded triangle on black.
Pixels triangle(const Gpu& gpu) {
    const auto snap = [&](double v) { return std::round(v * gpu.subpixels) / gpu.subpixels; };
    const std::array xs{snap(5.31), snap(42.77), snap(19.09)},
        ys{snap(7.53), snap(13.21), snap(41.9)};
    return painted(size, size, [&](int column, int row) {
        const double x = column + 0.5 - gpu.dx, y = row + 0.5 - gpu.dy;
        for (std::size_t i = 0, j = 2; i < 3; j = i++) {
            if ((xs[i] - xs[j]) * (y - ys[j]) < (ys[i] - ys[j]) * (x - xs[j])) return black;
        }
        return grey(static_cast<int>(gpu.gain * (90 + 1.3 * x + 0.7 * y) + gpu.rounding));
    });
}

Pixels changed(const Pixels& image, const std::function<Rgba(int x, int y, Rgba)>& change) {
    return painted(image.width(), image.height(), [&](int x, int y) {
        const Value old = image.at(static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y));
        return change(x, y, grey(static_cast<int>(old[0])));
    });
}

Comparison judged(const Pixels& actual) { return compare(triangle({}), actual, Tolerance::gpu()); }

void expect_fault(const Comparison& result, const std::string& words) {
    EXPECT_FALSE(result);
    EXPECT_THAT(text_of(result), HasSubstr(words));
    EXPECT_THAT(result.marks, testing::Contains(PixelMark::off));
}

TEST(GpuTolerance, AcceptsCoarseSnappingAndOtherRounding) {
    const Comparison result = judged(triangle({.subpixels = 16, .rounding = 0}));
    EXPECT_TRUE(result) << result;
    EXPECT_THAT(result.marks, testing::IsSupersetOf({PixelMark::slight, PixelMark::off}));
}

TEST(GpuTolerance, AcceptsAFlatColourThatRoundsTheOtherWay) {
    EXPECT_TRUE(compare(filled(8, 8, grey(128)), filled(8, 8, grey(127)), Tolerance::gpu()));
    EXPECT_FALSE(compare(filled(8, 8, grey(128)), filled(8, 8, grey(126)), Tolerance::gpu()));
}

TEST(GpuTolerance, AcceptsTheOtherRuleForLevelEdges) {
    const auto box = [](int top) {
        return painted(size, size, [&](int x, int y) {
            return x > 5 && x < 40 && y >= top && y < top + 20 ? white : black;
        });
    };
    EXPECT_TRUE(compare(box(10), box(11), Tolerance::gpu()));
    EXPECT_FALSE(compare(box(10), box(13), Tolerance::gpu()));
}

TEST(GpuTolerance, OneEdgePixelDoesNotFailATinyImage) {
    const auto stairs = [](int extra) {
        return painted(4, 4,
                       [&](int x, int y) { return x < y + (y == 1 ? extra : 0) ? white : black; });
    };
    EXPECT_TRUE(compare(stairs(0), stairs(1), Tolerance::gpu()));
}

TEST(GpuTolerance, ImagesSmallerThanAWindowCanFail) {
    for (const std::uint32_t side : {1U, 2U, 3U}) {
        EXPECT_FALSE(compare(filled(side, side, white), filled(side, side, red), Tolerance::gpu()));
        EXPECT_FALSE(compare(filled(side, 1, white), filled(side, 1, grey(250)), Tolerance::gpu()));
    }
}

TEST(GpuTolerance, RejectsAMissingPatchWhereverItLies) {
    for (int left = 16; left < 20; ++left) {
        expect_fault(
            judged(changed(triangle({}),
                           [&](int x, int y, Rgba old) {
                               return x >= left && x < left + 4 && y >= left && y < left + 4 ? black
                                                                                             : old;
                           })),
            "4x4 pixels");
    }
}

TEST(GpuTolerance, RejectsAndNamesEveryOnePixelShift) {
    for (const int dy : {-1, 0, 1}) {
        for (const int dx : {-1, 0, 1}) {
            if (dx == 0 && dy == 0) continue;
            expect_fault(judged(triangle({.subpixels = 16, .dx = 1.0 * dx, .dy = 1.0 * dy})),
                         "moved by (" + std::to_string(dx) + ", " + std::to_string(dy) + ")");
        }
    }
}

TEST(GpuTolerance, RejectsACrack) {
    expect_fault(
        judged(changed(triangle({}), [](int x, int y, Rgba old) { return x == y ? black : old; })),
        "away from any edge");
}

TEST(GpuTolerance, RejectsMissingRowsThoughEveryPixelIsOnAnEdge) {
    const Pixels busy = painted(
        size, size, [](int x, int y) { return grey(100 + (x * x * 37 + y * y * 91) % 151); });
    for (const int period : {2, 4}) {
        const Pixels striped =
            changed(busy, [&](int, int y, Rgba old) { return y % period == 0 ? black : old; });
        expect_fault(compare(busy, striped, Tolerance::gpu()), "too many for edges");
    }
}

TEST(GpuTolerance, RejectsAGainThoughMostOfTheImageIsBlack) {
    expect_fault(judged(triangle({.gain = 1.03})), "too high");
    expect_fault(judged(triangle({.gain = 0.97})), "too low");
}

TEST(GpuTolerance, RejectsAFaintPatch) {
    expect_fault(
        judged(changed(triangle({}),
                       [](int x, int y, Rgba old) { return x >= 38 && y >= 38 ? grey(8) : old; })),
        "8x8 pixels from (40, 40)");
}

TEST(GpuTolerance, RejectsAFlipAWrongSrgbConversionAndWrongAlpha) {
    const Pixels image = triangle({});
    EXPECT_FALSE(judged(
        PixelView{.memory = image.samples(), .width = size, .height = size, .bottom_up = true}));
    for (const double power : {2.2, 1 / 2.2}) {
        EXPECT_FALSE(judged(changed(image, [&](int, int, Rgba old) {
            return grey(static_cast<int>(255 * std::pow(old[0] / 255.0, power)));
        })));
    }
    expect_fault(judged(changed(image,
                                [](int, int, Rgba old) {
                                    return Rgba{old[0], old[1], old[2], 250};
                                })),
                 "alpha is too low");
}

/// A ramp, with `error` added.
Pixels ramp(Format format, float low, float high, float error) {
    std::vector<float> values(format == Format::r32float ? 64 : 256);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] =
            std::lerp(low, high, static_cast<float>(i) / static_cast<float>(values.size())) + error;
    }
    return PixelView{values, 8, 8, format};
}

TEST(GpuTolerance, JudgesDepthByItsOwnRange) {
    const auto depth = [](float error) { return ramp(Format::r32float, 0.99f, 1, error); };
    EXPECT_TRUE(compare(depth(0), depth(1e-6f), Tolerance::gpu()));
    EXPECT_FALSE(compare(depth(0), depth(-1e-3f), Tolerance::gpu()));
}

TEST(GpuTolerance, JudgesBrightFloatsRelativeToTheirSize) {
    const auto light = [](float error) { return ramp(Format::rgba32float, 1000, 2000, error); };
    EXPECT_TRUE(compare(light(0), light(1), Tolerance::gpu()));
    EXPECT_FALSE(compare(light(0), light(45), Tolerance::gpu()));
}

TEST(GpuTolerance, IntegersDoNotRound) {
    const auto ids = [](std::uint32_t id) {
        return row_of(Format::r32uint, 4, std::vector(4, id));
    };
    EXPECT_FALSE(compare(ids(4'000'000'000), ids(4'000'000'001), Tolerance::gpu()));
}

}  // namespace
}  // namespace quadrille::golden_test
