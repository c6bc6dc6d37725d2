// The engine against the reference rasterizer, on seeded random scenes.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "raster/random_scenes.hpp"
#include "raster/reference.hpp"

namespace quadrille::test {
namespace {

using testing::PrintToString;

bool is_within(double actual, Bounded expected) {
    return std::isinf(expected.error) || std::abs(actual - expected.value) <= expected.error;
}

bool agrees(const Sample& actual, const ExpectedSample& expected) {
    return actual.color == expected.color && actual.identity == expected.identity &&
           actual.stencil == expected.stencil && is_within(actual.depth, expected.depth) &&
           std::equal(actual.values.begin(), actual.values.end(), expected.values.begin(),
                      is_within);
}

void explain(const Sample& actual, const ExpectedSample& expected) {
    EXPECT_EQ(actual.identity, expected.identity);
    EXPECT_EQ(actual.color, expected.color);
    EXPECT_EQ(actual.stencil, expected.stencil);
    EXPECT_NEAR(actual.depth, expected.depth.value, expected.depth.error);
    for (std::size_t k = 0; k < 4; ++k) {
        EXPECT_NEAR(actual.values[k], expected.values[k].value, expected.values[k].error)
            << "value " << k << " of " << PrintToString(expected.identity);
    }
}

class Agreement : public testing::Test {
protected:
    void check(const Scene& scene, std::uint32_t seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed << ", " << scene.width << "x"
                                        << scene.height << "x" << scene.samples);
        const Frame actual = draw_with_engine(scene);
        const ExpectedFrame expected = draw_with_reference(scene);
        for (std::size_t i = 0; i < expected.samples.size(); ++i) {
            const ExpectedSample& wanted = expected.samples[i];
            drawn_ += wanted.identity[0] != 0 ? 1U : 0U;
            undecided_ += wanted.undecided ? 1U : 0U;
            loose_ += wanted.values[0].error > 1e-3 ? 1U : 0U;
            if (wanted.undecided || agrees(actual.samples[i], wanted)) continue;
            explain(actual.samples[i], wanted);
            FAIL() << "at pixel (" << i % scene.width << ", " << i / scene.width % scene.height
                   << "), sample " << i / scene.width / scene.height;
        }
        for (std::size_t i = 0; i < scene.draws.size(); ++i) {
            if (!scene.draws[i].counted) continue;
            EXPECT_NEAR(static_cast<double>(actual.passed[i]), expected.passed[i].value,
                        expected.passed[i].error)
                << "samples passed in draw " << i + 1;
        }
    }

    void check_coverage(Topology topology, bool wireframe = false) {
        const std::uint32_t first = 1000 * (static_cast<std::uint32_t>(topology) + 1);
        for (std::uint32_t seed = first; seed < first + 36 * shape_count; ++seed) {
            const auto shape = static_cast<Shape>(seed / 3 % shape_count);
            check(coverage_scene(seed, shape, topology, wireframe), seed);
        }
    }

    /// Agreement would mean little if the scenes were empty, or the bounds allowed anything.
    void TearDown() override {
        EXPECT_GT(drawn_, 3000U);
        EXPECT_LT(undecided_, drawn_ / 20);
        EXPECT_LT(loose_, drawn_ / 10);
    }

private:
    std::size_t drawn_ = 0, undecided_ = 0, loose_ = 0;
};

TEST_F(Agreement, Points) { check_coverage(Topology::points); }
TEST_F(Agreement, Lines) { check_coverage(Topology::lines); }
TEST_F(Agreement, LineStrips) { check_coverage(Topology::line_strip); }
TEST_F(Agreement, Triangles) { check_coverage(Topology::triangles); }
TEST_F(Agreement, TriangleStrips) { check_coverage(Topology::triangle_strip); }
TEST_F(Agreement, Quads) { check_coverage(Topology::quads); }
TEST_F(Agreement, WireframeStrips) { check_coverage(Topology::triangle_strip, true); }
TEST_F(Agreement, WireframeQuads) { check_coverage(Topology::quads, true); }

TEST_F(Agreement, ManyDrawsUnderRandomState) {
    for (std::uint32_t seed = 0; seed < 150; ++seed) check(state_scene(seed), seed);
}

TEST_F(Agreement, ThousandsOfPrimitivesInOneTile) {
    for (std::uint32_t seed = 0; seed < 4; ++seed) check(crowded_scene(seed, 9000), seed);
}

TEST_F(Agreement, ThousandsOfDrawsInOneTile) {
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        const Scene whole = crowded_scene(seed, 2500);
        Scene scene = whole;
        scene.draws.clear();
        for (SceneDraw part : whole.draws) {
            const std::vector<Vertex> vertices = std::exchange(part.vertices, {});
            part.counted = false;
            for (auto first = vertices.begin(); first != vertices.end(); first += 3) {
                part.vertices.assign(first, first + 3);
                part.keeps_state = first != vertices.begin();
                scene.draws.push_back(part);
            }
        }
        check(scene, seed);
    }
}

/// Every pair of ends on a quarter-pixel grid, so that each tie in the rules for lines comes up.
TEST_F(Agreement, EveryShortLine) {
    constexpr std::uint32_t starts = 4, ends = 17, cell = 7, size = starts * ends * cell;
    SceneDraw draw{.state = {.topology = Topology::lines},
                   .viewport = {0, 0, 512, 512},
                   .scissor = {0, 0, size, size}};
    const auto add = [&](Vec2 pixel) {
        draw.vertices.push_back({{pixel.x / 256 - 1, 1 - pixel.y / 256, 0.5f, 1}});
    };
    for (std::uint32_t y = 0; y < starts * ends; ++y) {
        for (std::uint32_t x = 0; x < starts * ends; ++x) {
            const UVec2 place{x, y};
            const Vec2 start = to_float(place * cell + 3U) + to_float(place % starts) / 4.0f;
            add(start);
            add(start + to_float(place / starts) / 4.0f - 2.0f);
        }
    }
    check({.width = size, .height = size, .samples = 1, .draws = {draw}}, 0);
    check({.width = size, .height = size, .samples = 4, .draws = {draw}}, 0);
}

/// Restarts, winding and primitive indices must carry over the cuts between chunks.
TEST_F(Agreement, LongInstancedStrips) {
    for (const Topology topology : {Topology::line_strip, Topology::triangle_strip}) {
        Scene scene = crowded_scene(1, 1500);
        scene.draws.resize(1);
        SceneDraw& draw = scene.draws[0];
        draw.state.topology = topology;
        draw.instances = 2;
        for (std::uint32_t i = 0; i < draw.vertices.size(); ++i) {
            if (i % 12 == 0 || i % 41 == 0) draw.indices.push_back(restart);
            draw.indices.push_back(i);
        }
        check(scene, 1);
    }
}

}  // namespace
}  // namespace quadrille::test
