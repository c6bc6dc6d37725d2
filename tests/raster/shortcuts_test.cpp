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
    Vec2 step;
    Vec2 shift;
    const auto read = [&](const auto& pixel) {
        const auto texel = pixel.xy() * step.x + pixel.template swizzle<"yx">() * step.y + shift;
        return sample(texture, sampler, texel / 40.0f, Level{0});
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
    // With the second step, the texels form blocks but no two pixels have the same weights.
    for (const Vec2 each_step : {Vec2{1, 0}, Vec2{1.01f, 0.007f}}) {
        for (const Vec2 each_shift :
             {Vec2{0, 0}, Vec2{0.25f, 1}, Vec2{2, 0.5f}, Vec2{0.1f, 0.7f}}) {
            step = each_step;
            shift = each_shift;
            EXPECT_EQ(picture([&](const Wide<Vec4>& pixel) { return read(pixel); }),
                      picture([&](const Vec4& pixel) { return read(pixel); }));
        }
    }
}

TEST(Shortcuts, LongPrimitivesReachEveryTileThatTheyTouch) {
    std::minstd_rand random{9};
    const auto next = [&](std::uint32_t steps) {
        return to_float(static_cast<std::uint32_t>(random() % steps)) / to_float(steps);
    };
    // Many ends lie on the borders of tiles, and the third of each three makes a sliver.
    std::vector<Corner> corners;
    for (std::uint32_t i = 0; i < 600; ++i) {
        const std::uint32_t steps = i % 5 < 2 ? 16 : 9973;
        const Vec2 anywhere{4 * next(steps) - 2, 4 * next(steps) - 2};
        const Vec2 place = i % 3 == 2 ? corners.back().position.xy() + 0.01f * anywhere : anywhere;
        corners.push_back({{place, 0, 1}, Vec4{1.0f / 255}});
    }
    for (const Topology topology : {Topology::triangles, Topology::lines}) {
        const Pipeline counting{[](const Corner& in) { return in; },
                                [](const Corner& in) { return in.color; },
                                {.topology = topology, .blend = additive_blend}};
        for (const std::uint32_t samples : {1U, 4U}) {
            const auto picture = [&](std::uint32_t side) {
                Image image{512, 512};
                render({.colors = {{image, Vec4{0}}}, .samples = samples}, [&](RenderPass& pass) {
                    for (std::uint32_t y = 0; y < 512; y += side) {
                        for (std::uint32_t x = 0; x < 512; x += side) {
                            pass.set_scissor({x, y, side, side});
                            pass.draw(counting, {.attributes = Buffer{corners}});
                        }
                    }
                });
                return image;
            };
            // Within a small scissor, no primitive is long.
            EXPECT_TRUE(picture(512) == picture(128)) << samples << " samples";
            EXPECT_FALSE(picture(512) == Image(512, 512));
        }
    }
}

}  // namespace
}  // namespace quadrille::test
