// Which pixels a primitive covers, on cases small enough to work out on paper.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "raster/canvas.hpp"

namespace quadrille::test {
namespace {

constexpr Vec4 quarter{0.25f, 0.25f, 0.25f, 0.25f};

std::ptrdiff_t count_red(const Image& image, std::uint8_t red) {
    const std::vector<Rgba8> pixels = image.pixels();
    return std::count_if(pixels.begin(), pixels.end(), [red](Rgba8 p) { return p.r == red; });
}

Picture drawn(std::uint32_t width, std::uint32_t height, const std::vector<Vec2>& pixels,
              const PipelineDesc& desc = {}) {
    const Image image{width, height};
    paint({.colors = {{image}}}, at_pixels(image, pixels), desc);
    return picture_of(image);
}

Picture line(Vec2 start, Vec2 end) {
    return drawn(4, 4, {start, end}, {.topology = Topology::lines});
}

/// Adds each triangle in turn, in both windings, and expects each pixel to be covered once.
void expect_tiling(std::uint32_t size, std::vector<std::vector<Vec2>> triangles,
                   const std::vector<std::ptrdiff_t>& counts) {
    for (int winding = 0; winding < 2; ++winding) {
        const Image image{size, size};
        std::ptrdiff_t total = 0;
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            std::reverse(triangles[i].begin(), triangles[i].end());
            paint({.colors = {{image}}}, at_pixels(image, triangles[i], quarter),
                  {.blend = additive_blend});
            total += counts[i];
            EXPECT_EQ(count_red(image, 64), total);
        }
        EXPECT_EQ(total, size * size);
    }
}

TEST(Triangles, SharingADiagonalCoverEachPixelOnce) {
    expect_tiling(4, {{{0, 0}, {4, 0}, {4, 4}}, {{0, 0}, {4, 4}, {0, 4}}}, {10, 6});
}

TEST(Triangles, SharingAVertexCoverEachPixelOnce) {
    const Vec2 hub{3.3f, 4.7f};
    expect_tiling(8,
                  {{hub, {0, 0}, {8, 0}},
                   {hub, {8, 0}, {8, 8}},
                   {hub, {8, 8}, {0, 8}},
                   {hub, {0, 8}, {0, 0}}},
                  {17, 22, 14, 11});
}

TEST(Triangles, OwnTheirTopAndLeftEdges) {
    EXPECT_EQ(drawn(4, 4, {{0.5f, 0.5f}, {2.5f, 0.5f}, {2.5f, 2.5f}, {0.5f, 2.5f}},
                    {.topology = Topology::quads}),
              (Picture{"##..", "##..", "....", "...."}));
}

TEST(Triangles, WithNoAreaCoverNothing) {
    EXPECT_EQ(drawn(2, 2, {{0.5f, 0.5f}, {1, 1}, {1.5f, 1.5f}}), (Picture{"..", ".."}));
}

TEST(Triangles, SnapToEightBitsWithTiesToEven) {
    const auto right_edge_at = [](float steps) {
        const float x = steps / 256;
        return drawn(1, 1, {{x, -1}, {x, 2}, {-2, 0.5f}})[0];
    };
    EXPECT_EQ(right_edge_at(128.25f), ".");
    EXPECT_EQ(right_edge_at(128.5f), ".");
    EXPECT_EQ(right_edge_at(128.75f), "#");
}

TEST(Triangles, AreCulledByTheirWindingInTheImage) {
    const std::vector<Vec2> anticlockwise_then_clockwise{{0, 0}, {0, 1},    {1.5f, 0},
                                                         {1, 0}, {2.5f, 0}, {1, 1}};
    const auto left = [&](FrontFace front, Cull cull) {
        return drawn(2, 1, anticlockwise_then_clockwise, {.front_face = front, .cull = cull})[0];
    };
    EXPECT_EQ(left(FrontFace::ccw, Cull::none), "##");
    EXPECT_EQ(left(FrontFace::ccw, Cull::back), "#.");
    EXPECT_EQ(left(FrontFace::ccw, Cull::front), ".#");
    EXPECT_EQ(left(FrontFace::cw, Cull::back), ".#");
}

TEST(Triangles, DoNotOverflowOnALargeTarget) {
    const Texture2D target{{.width = 8192, .height = 8192, .format = Format::r8unorm}};
    DrawCall call = call_for(at_pixels(target, {{0, 0}, {8192, 0}, {8192, 8192}}));
    call.occlusion.emplace();
    render({.colors = {{target}}}, [&](RenderPass& pass) { pass.draw(painter(), call); });
    EXPECT_EQ(call.occlusion->result(), 8192U * 8193U / 2);
    const auto corner = target.read({.x = 8190, .y = 8190});
    EXPECT_EQ(corner, (std::vector<std::uint8_t>{255, 255, 0, 255}));
}

TEST(Triangles, WithANonFinitePositionAreDroppedAlone) {
    for (const float wild : {std::nanf(""), std::numeric_limits<float>::infinity()}) {
        for (std::size_t component = 0; component < 4; ++component) {
            const Image image{8, 2};
            Shape2D list = at_pixels(
                image, {{0, 0}, {3, 0}, {0, 3}, {3, 0}, {6, 0}, {3, 3}, {6, 0}, {9, 0}, {6, 3}});
            list[4].position[component] = wild;
            paint({.colors = {{image}}}, list);
            EXPECT_EQ(picture_of(image), (Picture{"##....##", "#.....#."}));
        }
    }
}

TEST(Viewports, BoundSamplesHalfOpenAndMeetTheScissor) {
    const Image image{5, 4};
    paint({.colors = {{image}},
           .viewport = Viewport{0.5f, 0.75f, 3, 3},
           .scissor = Scissor{0, 0, 5, 3}},
          whole_view(quarter));
    EXPECT_EQ(picture_of(image), (Picture{".....", "###..", "###..", "....."}));
}

TEST(Viewports, WithNoSizeDrawNothing) {
    const Image image{2, 1};
    paint({.colors = {{image}}, .viewport = Viewport{0.5f, 0, 0, 1}}, whole_view(quarter));
    EXPECT_EQ(picture_of(image), Picture{".."});
}

TEST(Points, OnABorderGoLeftAndUp) {
    EXPECT_EQ(drawn(4, 2, {{1, 1}, {2.01f, 1.01f}, {4, 2}, {0, 1.5f}, {4.01f, 0.5f}},
                    {.topology = Topology::points, .cull = Cull::front}),
              (Picture{"#...", "..##"}));
}

TEST(Points, CoverEverySampleOfTheirPixel) {
    const auto target = multisampled(2, 1);
    paint({.colors = {{target}}}, at_pixels(target, {{1.1f, 0.1f}}),
          {.topology = Topology::points});
    EXPECT_EQ(reds_of(target), (std::vector<float>{0, 1, 0, 1, 0, 1, 0, 1}));
}

TEST(Lines, LeaveOutTheirLastPixel) {
    EXPECT_EQ(line({0.5f, 0.5f}, {3.5f, 0.5f})[0], "###.");
    EXPECT_EQ(line({3.5f, 0.5f}, {0.5f, 0.5f})[0], ".###");
    EXPECT_EQ(line({1.5f, 0.5f}, {1.5f, 0.5f})[0], "....");

    Picture diagonal(16, std::string(16, '.'));
    for (const std::size_t i : {10U, 11U, 12U}) diagonal[i][i] = '#';
    EXPECT_EQ(drawn(16, 16, {{10.5f, 10.5f}, {13.5f, 13.5f}}, {.topology = Topology::lines}),
              diagonal);
}

TEST(Lines, OnABorderGoLeftAndUp) {
    EXPECT_EQ(line({0, 2}, {4, 2}), (Picture{"....", "####", "....", "...."}));
    EXPECT_EQ(line({2, 0}, {2, 4}), Picture(4, ".#.."));
}

TEST(Lines, InterpolateAlongTheirLength) {
    const Texture2D target = floats(30, 5);
    Shape2D ends = at_pixels(target, {{5.5f, 0.5f}, {25.5f, 4.5f}});
    ends[0].color.x = 9;
    ends[1].color.x = 3;
    paint({.colors = {{target}}}, ends, {.topology = Topology::lines});
    Picture digits(5);
    std::size_t place = 0;
    for (const float value : reds_of(target))
        digits[place++ / 30] += ".123456789"[static_cast<std::size_t>(value + 1.0f / 32)];
    EXPECT_EQ(digits, (Picture{".....988......................",  //
                               "........87776.................",  //
                               ".............66655............",  //
                               "..................54443.......",  //
                               ".......................33....."}));
}

TEST(Lines, AreRectanglesWhenMultisampled) {
    // It spans y = 0.5 to 1.5 and x = 0 to 0.75, which holds sample 0 of the lower pixel and
    // samples 2 and 3 of the upper.
    const auto target = multisampled(1, 2);
    paint({.colors = {{target}}}, at_pixels(target, {{0, 1}, {0.75f, 1}}),
          {.topology = Topology::lines});
    EXPECT_EQ(reds_of(target), (std::vector<float>{0, 1, 0, 0, 1, 0, 1, 0}));
}

TEST(Wireframe, LeavesOutAQuadsDiagonal) {
    EXPECT_EQ(drawn(4, 4, {{0.5f, 0.5f}, {3.5f, 0.5f}, {3.5f, 3.5f}, {0.5f, 3.5f}},
                    {.topology = Topology::quads, .wireframe = true}),
              (Picture{"####", "#..#", "#..#", "####"}));
}

TEST(Wireframe, WithNoAreaFacesTheFrontWhetherClippedOrNot) {
    for (const float depth : {0.5f, -0.5f}) {
        const Image image{4, 1};
        Shape2D corners = at_pixels(image, {{0.5f, 0.5f}, {0.5f, 0.5f}, {4.5f, 0.5f}});
        corners[2].position.z = depth;
        paint({.colors = {{image}}}, corners, {.cull = Cull::back, .wireframe = true});
        EXPECT_EQ(image.at(1, 0).r, 255) << depth;
    }
}

TEST(Samples, LieInTheStandardPattern) {
    const std::array<Vec2, 4> places{
        {{0.375f, 0.125f}, {0.875f, 0.375f}, {0.125f, 0.625f}, {0.625f, 0.875f}}};
    for (std::size_t sample = 0; sample < 4; ++sample) {
        const auto target = multisampled(1, 1);
        const Vec2 p = places[sample];
        constexpr float step = 1.0f / 256;
        paint({.colors = {{target}}}, at_pixels(target, {p, p + Vec2{step, 0}, p + Vec2{0, step}}));
        std::vector<float> expected(4);
        expected[sample] = 1;
        EXPECT_EQ(reds_of(target), expected);
    }
}

}  // namespace
}  // namespace quadrille::test
