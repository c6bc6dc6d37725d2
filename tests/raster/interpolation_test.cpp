// What a fragment shader is given: variables, built-ins and derivatives.
#include <gtest/gtest.h>

#include <bit>

#include <quadrille/shader/storage.hpp>

#include "raster/canvas.hpp"

namespace quadrille::test {
namespace {

using Reds = std::vector<float>;

void run(const AnyTexture& target, const Pipeline<>& pipeline, const Shape2D& vertices) {
    render({.colors = {{target}}},
           [&](RenderPass& pass) { pass.draw(pipeline, call_for(vertices)); });
}

Texel texel_at(const AnyTexture& texture, std::uint32_t x, std::uint32_t y,
               std::uint32_t sample = 0) {
    return texture.read<Texel>({x, y, sample, 1, 1, 1})[0];
}

/// Each vertex's red and green are its place in pixels.
Shape2D knowing_their_place(const AnyTexture& target, const std::vector<Vec2>& pixels) {
    Shape2D vertices = at_pixels(target, pixels);
    for (std::size_t i = 0; i < pixels.size(); ++i) vertices[i].color = {pixels[i], 0, 0};
    return vertices;
}

struct EachType {
    Vec4 position;
    float perspective;
    Linear<float> linear;
    Flat<float> flat;
    Centroid<float> centroid;
};

Pipeline<> each_type(const PipelineDesc& desc = {}) {
    return {[](const Painted& in) {
                return EachType{in.position, in.color.x, in.color.x, in.color.x, in.color.x};
            },
            [](const EachType& in) {
                return Vec4{in.perspective, in.linear.value, in.flat.value, in.centroid.value};
            },
            desc};
}

Pipeline<> positions(const PipelineDesc& desc = {}) {
    return {pass_through, [](const Painted& in) { return in.position; }, desc};
}

/// The centre of pixel (1, 1) of 4×4 has the screen weights 1/2, 1/4 and 1/4; w is 1, 2 and 4.
Shape2D receding(const AnyTexture& target) {
    Shape2D corners = at_pixels(target, {{0.5f, 0.5f}, {4.5f, 0.5f}, {0.5f, 4.5f}});
    for (std::size_t k = 0; k < 3; ++k) {
        corners[k].position.z = 0.25f * to_float(static_cast<std::uint32_t>(k));
        corners[k].position *= to_float(1U << k);
        corners[k].color.x = std::array{2.0f, 6.0f, 14.0f}[k];
    }
    return corners;
}

TEST(Interpolation, FollowsEachTypesFormula) {
    const Texture2D target = floats(4, 4);
    run(target, each_type(), receding(target));
    const Texel texel = texel_at(target, 1, 1);
    EXPECT_FLOAT_EQ(texel[0], (1 + 0.75f + 0.875f) / (0.5f + 0.125f + 0.0625f));
    EXPECT_FLOAT_EQ(texel[1], 1 + 1.5f + 3.5f);
    EXPECT_EQ(texel[2], 2);
    EXPECT_EQ(texel[3], texel[0]);
}

TEST(Interpolation, GivesThePixelCentreDepthAndInverseW) {
    const Texture2D target = floats(4, 4);
    run(target, positions(), receding(target));
    EXPECT_EQ(texel_at(target, 1, 1), (Texel{1.5f, 1.5f, 0.1875f, 0.6875f}));
}

TEST(Interpolation, MapsDepthToTheViewportButDoesNotClampIt) {
    const Texture2D target = floats(70, 67);
    render({.colors = {{target}}, .viewport = Viewport{0, 0, 70, 67, 0.25f, 0.75f}},
           [](RenderPass& pass) {
               pass.draw(positions({.unclipped_depth = true}), call_for(whole_view({}, 3)));
           });
    EXPECT_EQ(texel_at(target, 69, 65), (Texel{69.5f, 65.5f, 1.75f, 1}));
}

TEST(Interpolation, ReproducesAConstantExactlyEvenWhenClipped) {
    const Texture2D target = floats(9, 9);
    const Vec4 color{0.1f, 0, 0, 0};
    run(target, each_type(),
        {{{-9, -2, 0.1f, 1}, color}, {{30, -5, 0.3f, 3}, color}, {{0, 9, -0.01f, 0.7f}, color}});
    EXPECT_EQ(target.read<float>(), Reds(std::size_t{4} * 9 * 9, 0.1f));
}

TEST(Interpolation, KeepsLinearValuesLinearOnTheScreenWhenClipped) {
    const Texture2D target = floats(4, 4);
    Shape2D corners = receding(target);
    corners[2].position.z = -2;
    corners[0].position.z = 0.5f;
    run(target, each_type(), corners);
    EXPECT_NEAR(texel_at(target, 1, 1)[1], 6, 0.01);
}

TEST(Interpolation, CopiesTheBitsOfFlatValues) {
    const Texture2D target = floats(1, 1);
    run(target, each_type(), whole_view({-0.0f, 0, 0, 0}));
    EXPECT_EQ(std::bit_cast<std::uint32_t>(texel_at(target, 0, 0)[2]), 0x8000'0000U);
}

TEST(Interpolation, TakesALinesValueAtTheNearestPoint) {
    // For pixel (1, 1), t = (1, 1)·(4, 3) / 25.
    const Texture2D target = floats(8, 8);
    Shape2D ends = at_pixels(target, {{0.5f, 0.5f}, {4.5f, 3.5f}}, {});
    ends[1].color.x = 25;
    ends[1].position *= 2.0f;
    run(target, each_type({.topology = Topology::lines}), ends);
    EXPECT_FLOAT_EQ(texel_at(target, 1, 1)[1], 7);
    EXPECT_FLOAT_EQ(texel_at(target, 1, 1)[0], 3.5f / (0.72f + 0.14f));
}

TEST(Interpolation, MovesACentroidToTheFirstCoveredSample) {
    // Of pixel 0, only samples 1 and 3 are covered. The variables hold x.
    const auto target = multisampled(2, 1);
    const Shape2D shape = knowing_their_place(target, {{0.5625f, -4}, {0.5625f, 4}, {8.5625f, 0}});
    run(target, each_type(), shape);
    EXPECT_EQ(texel_at(target, 0, 0, 3), (Texel{0.5f, 0.5f, 0.5625f, 0.875f}));
    EXPECT_EQ(texel_at(target, 1, 0, 3)[3], 1.5f);

    run(target, each_type({.sample_mask = 0b1100}), shape);
    EXPECT_EQ(texel_at(target, 0, 0, 3)[3], 0.625f);
    EXPECT_EQ(texel_at(target, 1, 0, 3)[3], 1.125f);
}

TEST(Interpolation, ShadesEachSampleForAPerSampleVariable) {
    struct Varyings {
        Vec4 position;
        PerSample<Vec2> place;
    };
    const auto target = multisampled(1, 1);
    run(target,
        {[](const Painted& in) {
             return Varyings{in.position, in.color.xy()};
         },
         [](const Varyings& in) {
             return Vec4{in.place.value, in.position.xy()};
         }},
        knowing_their_place(target, {{0, 0}, {4, 0}, {0, 4}}));
    EXPECT_EQ(target.read<Texel>(), (std::vector<Texel>{{0.375f, 0.125f, 0.375f, 0.125f},
                                                        {0.875f, 0.375f, 0.875f, 0.375f},
                                                        {0.125f, 0.625f, 0.125f, 0.625f},
                                                        {0.625f, 0.875f, 0.625f, 0.875f}}));
}

TEST(BuiltIns, SampleMaskHoldsTheCoveredSamples) {
    const auto target = multisampled(1, 1);
    const Shape2D left_half = at_pixels(target, {{0.5f, -4}, {0.5f, 4}, {-4, 0}});
    run(target,
        {pass_through,
         [](SampleMask mask) {
             return Vec4{to_float(mask.value), 0, 0, 0};
         }},
        left_half);
    EXPECT_EQ(reds_of(target), (Reds{5, 0, 5, 0}));

    run(target,
        {pass_through,
         [](SampleMask mask, SampleIndex index) {
             return Vec4{to_float(10 * index.value + mask.value), 0, 0, 0};
         }},
        left_half);
    EXPECT_EQ(reds_of(target), (Reds{1, 0, 24, 0}));
}

struct WidePainted {
    Wide<Vec4> position, color;
};

TEST(Derivatives, SubtractWithinAQuadOnEvenCoordinates) {
    // Only pixel (3, 5) is covered, so the quad spans x = 2.5 to 3.5 and y = 4.5 to 5.5, and its
    // other lanes are helpers with extrapolated inputs.
    const auto product = [](const WidePainted& in) {
        const Wide<float> xy = in.color.x * in.color.y;
        return std::array{Wide<Vec4>{dpdx_fine(xy), dpdy_fine(xy), fwidth_fine(xy), 0},
                          Wide<Vec4>{dpdx_coarse(xy), dpdy_coarse(xy), fwidth(xy), dpdx(xy)}};
    };
    const Texture2D fine = floats(8, 8);
    const Texture2D coarse = floats(8, 8);
    render({.colors = {{fine}, {coarse}}}, [&](RenderPass& pass) {
        pass.draw(Pipeline{pass_through, product},
                  call_for(knowing_their_place(fine, {{3, 5}, {5, 5}, {3, 7}})));
    });
    EXPECT_EQ(texel_at(fine, 3, 5), (Texel{5.5f, 3.5f, 9, 0}));
    EXPECT_EQ(texel_at(coarse, 3, 5), (Texel{4.5f, 2.5f, 7, 4.5f}));
}

TEST(Derivatives, ReachPlainShadersAndLines) {
    const auto slopes = [](const Painted& /*in*/, const Derivatives<Painted>& d) {
        return Vec4{d.dx.color.x, d.dy.color.x, d.dx.color.y, d.dy.color.y};
    };
    const Texture2D target = floats(8, 8);
    run(target, {pass_through, slopes}, knowing_their_place(target, {{3, 5}, {5, 5}, {3, 7}}));
    EXPECT_EQ(texel_at(target, 3, 5), (Texel{1, 0, 0, 1}));

    run(target, {pass_through, slopes, {.topology = Topology::lines}},
        knowing_their_place(target, {{0.5f, 0.5f}, {4.5f, 4.5f}}));
    EXPECT_EQ(texel_at(target, 1, 1), (Texel{0.5f, 0.5f, 0.5f, 0.5f}));
}

TEST(Discard, LeavesAHelperThatWritesNothingMore) {
    struct Counters {
        Storage<std::uint32_t> counts;
    };
    const auto odd_columns = [](const WidePainted& in, const Counters& b, Discard discard) {
        const Wide<std::uint32_t> one = 1U;
        b.counts.atomic_add(0U, one);
        discard((to_uint(in.position.x) & 1U) == 0U);
        b.counts.atomic_add(1U, one);
        return Wide<Vec4>{dpdx(in.position.x * in.position.x), 0, 0, 0};
    };
    const Texture2D target = floats(4, 1);
    const Texture2D depth{{.width = 4, .height = 1, .format = Format::depth32float}};
    const auto counts = Buffer<std::uint32_t>::zeros(2);
    DrawCall call = call_for(whole_view({}));
    call.occlusion.emplace();
    render({.colors = {{target}}, .depth = DepthAttachment{depth}}, [&](RenderPass& pass) {
        pass.draw(Pipeline{pass_through, odd_columns}, call, {counts});
    });
    EXPECT_EQ(reds_of(target), (Reds{0, 2, 0, 6}));
    EXPECT_EQ(depth.read<float>(), (Reds{1, 0.5f, 1, 0.5f}));
    EXPECT_EQ(counts.read(), (std::vector<std::uint32_t>{4, 2}));
    EXPECT_EQ(call.occlusion->result(), 2U);

    // A shader that stores runs even where it is hidden.
    render({.colors = {{target}}, .depth = DepthAttachment{.clear = 0.0f}}, [&](RenderPass& pass) {
        pass.draw(Pipeline{pass_through, odd_columns}, call, {counts});
    });
    EXPECT_EQ(counts.read(), (std::vector<std::uint32_t>{8, 4}));
    EXPECT_EQ(call.occlusion->result(), 0U);
}

}  // namespace
}  // namespace quadrille::test
