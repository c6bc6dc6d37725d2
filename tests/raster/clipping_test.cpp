// Clipping, on cases small enough to work out on paper.
#include <gtest/gtest.h>

#include <algorithm>

#include "raster/canvas.hpp"
#include "raster/scene.hpp"

namespace quadrille::test {
namespace {

Scene scene_of(std::uint32_t size, const std::vector<Vertex>& vertices,
               const PipelineDesc& state = {}) {
    const SceneDraw draw{.state = state,
                         .vertices = vertices,
                         .viewport = {0, 0, to_float(size), to_float(size)},
                         .scissor = {0, 0, size, size}};
    return {.width = size, .height = size, .draws = {draw}};
}

Picture covered(const Scene& scene) {
    Picture rows(scene.height);
    std::size_t place = 0;
    for (const Sample& sample : draw_with_engine(scene).samples)
        rows[place++ / scene.width] += ".#"[sample.identity[0] != 0];
    return rows;
}

std::vector<Vertex> through_the_near_plane() {
    return {{{-1, -1, 0.5f, 1}, {7.0f / 255, 0, 0, 0}, 0},
            {{1, -1, 0.5f, 1}, {8.0f / 255, 0, 0, 0}, 0},
            {{0, 1, -0.5f, 1}, {9.0f / 255, 0, 0, 0}, 1}};
}

TEST(Clipping, KeepsThePartBeyondTheNearPlane) {
    const Scene scene = scene_of(8, through_the_near_plane());
    EXPECT_EQ(covered(scene), (Picture{"........", "........", "........", "........",  //
                                       "..####..", ".######.", ".######.", "########"}));
    const Sample sample = draw_with_engine(scene).samples[scene.place(3, 4, 0)];
    EXPECT_NEAR(sample.values[0], 0.4375, 1e-6);
    EXPECT_NEAR(sample.depth, 0.0625, 1e-6);
}

TEST(Clipping, KeepsTheProvokingVertex) {
    struct Numbered {
        Vec4 position;
        std::uint32_t tag;
    };
    const Pipeline pipeline{[](const Painted& in) {
                                return Numbered{in.position, to_uint(in.color.x)};
                            },
                            [](const Numbered& in) { return to_float(in.tag); }};
    Shape2D corners{{{-1, -1, 0.5f, 1}, {7, 0, 0, 0}},
                    {{1, -1, 0.5f, 1}, {8, 0, 0, 0}},
                    {{0, 1, -0.5f, 1}, {9, 0, 0, 0}}};
    for (const float first : {7.0f, 8.0f, 9.0f}) {
        const Texture2D target{{.width = 8, .height = 8, .format = Format::r32float}};
        render({.colors = {{target}}},
               [&](RenderPass& pass) { pass.draw(pipeline, call_for(corners)); });
        EXPECT_EQ(std::ranges::count(target.read<float>(), first), 24);
        std::rotate(corners.begin(), corners.begin() + 1, corners.end());
    }
}

TEST(Clipping, IncludesBothDepthPlanes) {
    const auto shows = [](float depth, bool unclipped) {
        const Image image{1, 1};
        paint({.colors = {{image}}}, whole_view({1, 1, 1, 1}, depth),
              {.unclipped_depth = unclipped});
        return image.at(0, 0).r == 255;
    };
    for (const float depth : {0.0f, -0.0f, 1.0f}) EXPECT_TRUE(shows(depth, false)) << depth;
    for (const float depth : {-1e-40f, 1 + 0x1p-23f}) {
        EXPECT_FALSE(shows(depth, false)) << depth;
        EXPECT_TRUE(shows(depth, true)) << depth;
    }
}

TEST(Clipping, CutsWhereAClipDistanceIsNegative) {
    // The first distance is x, and the second is y + 0.5.
    EXPECT_EQ(covered(scene_of(4, {{.position = {-1, -1, 0, 1}, .distances = {-1, -0.5f}},
                                   {.position = {3, -1, 0, 1}, .distances = {3, -0.5f}},
                                   {.position = {-1, 3, 0, 1}, .distances = {-1, 3.5f}}})),
              (Picture{"..##", "..##", "..##", "...."}));
}

TEST(Clipping, DropsWhatIsBehindTheEyeEvenWithUnclippedDepth) {
    EXPECT_EQ(covered(scene_of(2, {{{1, 1, 0, -1}}, {{-3, 1, 0, -1}}, {{1, -3, 0, -1}}},
                               {.unclipped_depth = true})),
              Picture(2, ".."));
}

TEST(Clipping, CoversEachPixelOnceWithAHugeTriangle) {
    for (const float far : {1e9f, 1e20f, 3.4e34f}) {
        const Scene scene =
            scene_of(4, {{{-far, -far, 0.5f, 1}}, {{far, -far, 0.5f, 1}}, {{0, far, 0.5f, 1}}},
                     {.stencil = StencilState{{.fail = StencilOp::increment_wrap,
                                               .depth_fail = StencilOp::increment_wrap,
                                               .pass = StencilOp::increment_wrap}}});
        for (const Sample& sample : draw_with_engine(scene).samples) {
            EXPECT_EQ(sample.stencil, 1U) << far;
            EXPECT_EQ(sample.depth, 0.5f) << far;
        }
    }
}

TEST(Clipping, KeepsAnEdgeInPlaceWhenBothEndsAreHuge) {
    for (const float far : {1e9f, 1e20f, 3e34f}) {
        // Both run along y = x / 2.
        const Vertex start{{-far, -far / 2, 0.5f, 1}};
        const Vertex end{{far, far / 2, 0.5f, 1}};
        EXPECT_EQ(covered(scene_of(4, {start, end}, {.topology = Topology::lines})),
                  (Picture{"....", "..##", "##..", "...."}))
            << far;
        EXPECT_EQ(covered(scene_of(4, {start, end, {{far, -far, 0.5f, 1}}})),
                  (Picture{"....", "...#", ".###", "####"}))
            << far;
    }
}

TEST(Clipping, CutsNextToASmallVertexWhenTheOthersAreHuge) {
    // Scaling a vertex does not move it.
    std::vector<Vertex> corners = through_the_near_plane();
    const Picture expected = covered(scene_of(8, corners));
    corners[0].position *= 0x1p100f;
    corners[1].position *= 0x1p100f;
    EXPECT_EQ(covered(scene_of(8, corners)), expected);
}

TEST(Clipping, AddsNoVertexWhereOneLiesOnThePlane) {
    const StatisticsQuery query;
    paint({.colors = {{Image{8, 8}}}, .statistics = query},
          {{{-1, -1, 0, 1}}, {{1, -1, 0.5f, 1}}, {{0, 1, -0.5f, 1}}});
    EXPECT_EQ(query.result().clipper_primitives, 1U);
}

}  // namespace
}  // namespace quadrille::test
