// Scenes that take the engine's shortcuts, against the same scenes drawn without them.
#include <cstdint>
#include <random>
#include <vector>

#include <gtest/gtest.h>

#include <quadrille/quadrille.hpp>

namespace quadrille::test {
namespace {

struct Corner {
    Vec4 position, color;
};

/// Large, tilted triangles, many deep. Their depths are multiples of 1/16, so that some are equal.
std::vector<Corner> overlapping_triangles() {
    std::minstd_rand random{5};
    const auto next = [&](std::uint32_t steps) {
        return to_float(static_cast<std::uint32_t>(random() % steps)) / to_float(steps);
    };
    std::vector<Corner> corners;
    for (int triangle = 0; triangle < 300; ++triangle) {
        const Vec4 color{next(256), next(256), next(256), 1};
        const float z = next(16);
        for (int k = 0; k < 3; ++k)
            corners.push_back({{3 * next(999) - 1.5f, 3 * next(999) - 1.5f,
                                z + (triangle % 2 == 0 ? next(4) / 4 : 0), 1},
                               color});
    }
    return corners;
}

TEST(Shortcuts, CoarseDepthHidesOnlyWhatFailsAnyway) {
    const std::vector<Corner> corners = overlapping_triangles();
    for (const std::uint32_t samples : {1U, 4U}) {
        for (const Compare compare :
             {Compare::less, Compare::less_equal, Compare::greater, Compare::greater_equal}) {
            const auto picture = [&](const std::optional<StatisticsQuery>& statistics) {
                const Image image{150, 128};
                draw(
                    PassDesc{.colors = {{image, Vec4{0}}},
                             .depth = DepthAttachment{.clear = 0.5f},
                             .samples = samples,
                             .statistics = statistics},
                    corners.size(), [](const Corner& in) { return in; },
                    [](const Corner& in) { return in.color; }, corners,
                    PipelineDesc{.depth = {compare}});
                return image.read<std::uint32_t>();
            };
            // With statistics, every covered sample is tested.
            EXPECT_EQ(picture(std::nullopt), picture(StatisticsQuery{}))
                << samples << " samples, comparison " << static_cast<int>(compare);
        }
    }
}

TEST(Shortcuts, BlocksOfHalfFloatsFilterAsSingleTexelsDo) {
    std::minstd_rand random{7};
    std::vector<std::uint16_t> halves(std::size_t{4} * 40 * 40);
    for (std::uint16_t& half : halves) half = static_cast<std::uint16_t>(random() % 0x7c00);
    const Texture2D texture{{.width = 40, .height = 40, .format = Format::rgba16float}, halves};
    const Sampler sampler{{}};
    // Each pixel moves on by a little more than a texel, so no two have the same weights.
    const auto read = [&](const auto& pixel) {
        return sample(texture, sampler,
                      (pixel.xy() * 1.01f + pixel.template swizzle<"yx">() * 0.007f + 0.1f) / 40.0f,
                      Level{0});
    };
    const auto picture = [](auto fragment) {
        const Texture2D image{{.width = 32, .height = 32, .format = Format::rgba32float}};
        draw(
            image, 3,
            [](std::uint32_t v) {
                return Vec4{v == 1 ? 3 : -1, v == 2 ? 3 : -1, 0, 1};
            },
            fragment);
        return image.read<std::uint32_t>();
    };
    EXPECT_EQ(picture([&](const Wide<Vec4>& pixel) { return read(pixel); }),
              picture([&](const Vec4& pixel) { return read(pixel); }));
}

}  // namespace
}  // namespace quadrille::test
