// The depth and stencil tests, and the masks that come before them.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>

#include <quadrille/error.hpp>

#include "raster/canvas.hpp"

namespace quadrille::test {
namespace {

constexpr Vec4 white{1, 1, 1, 1};
constexpr std::array depth_formats{Format::depth16unorm, Format::depth24plus,
                                   Format::depth24plus_stencil8, Format::depth32float,
                                   Format::depth32float_stencil8};
constexpr std::array stencil_formats{Format::stencil8, Format::depth24plus_stencil8,
                                     Format::depth32float_stencil8};

/// For each comparison, whether it passes a new value that is less, equal and greater.
constexpr std::array<std::pair<Compare, const char*>, 8> truth_table{
    {{Compare::never, "..."},
     {Compare::less, "#.."},
     {Compare::equal, ".#."},
     {Compare::less_equal, "##."},
     {Compare::greater, "..#"},
     {Compare::not_equal, "#.#"},
     {Compare::greater_equal, ".##"},
     {Compare::always, "###"}}};

AnyTexture one_texel(Format format) {
    if (format == Format::stencil8)
        return Texture<Dimension::d2, std::uint32_t>{{.format = format}};
    return Texture2D{{.format = format}};
}

/// The first texel's depth: a float, or a unorm's code.
double depth_in(const AnyTexture& texture) {
    if (texture.format() == Format::depth16unorm) return texture.read<std::uint16_t>()[0];
    if (texture.format() >= Format::depth32float) return texture.read<float>()[0];
    return texture.read<std::uint32_t>()[0] & 0xff'ffffU;
}

int stencil_in(const AnyTexture& texture) {
    const Format format = texture.format();
    return texture.read()[format == Format::stencil8               ? 0
                          : format == Format::depth24plus_stencil8 ? 3
                                                                   : 4];
}

char mark_of(PassDesc pass, const Shape2D& shape, const PipelineDesc& desc) {
    const Image image{1, 1};
    pass.colors = {{image}};
    paint(pass, shape, desc);
    return picture_of(image)[0][0];
}

/// A pass and a pipeline that have no colour.
double depth_after(Format format, const Shape2D& shape, DepthState state,
                   const Viewport& viewport = {0, 0, 1, 1}) {
    const AnyTexture depth = one_texel(format);
    state.compare = Compare::always;
    const Pipeline pipeline{pass_through, PipelineDesc{.unclipped_depth = true, .depth = state}};
    render({.depth = DepthAttachment{depth}, .viewport = viewport},
           [&](RenderPass& pass) { pass.draw(pipeline, call_for(shape)); });
    return depth_in(depth);
}

TEST(Depth, ComparesNewWithStoredInEveryFormat) {
    for (const Format format : depth_formats) {
        for (const auto& [compare, expected] : truth_table) {
            std::string marks;
            for (const float z : {0.0f, 0.7f, 1.0f}) {
                marks += mark_of({.depth = DepthAttachment{one_texel(format), 0.7f}},
                                 whole_view(white, z), {.depth = {compare}});
            }
            EXPECT_EQ(marks, expected) << name_of(format);
        }
    }
}

TEST(Depth, RoundsToItsFormat) {
    for (const float z : {0.0f, 1e-7f, 0.1f, 0.3f, 0.4999999f, 0.6f, 0.9999999f, 1.0f}) {
        const Shape2D shape = whole_view(white, z);
        EXPECT_EQ(depth_after(Format::depth16unorm, shape, {}), std::rint(z * 65535.0));
        EXPECT_EQ(depth_after(Format::depth24plus, shape, {}), std::rint(z * 16777215.0));
        EXPECT_EQ(depth_after(Format::depth32float, shape, {}), z);
    }
}

TEST(Depth, IsRoundedBeforeItIsCompared) {
    const auto mark = [](Format format) {
        return mark_of({.depth = DepthAttachment{one_texel(format), 0.25f}},
                       whole_view(white, 0.249999f), {});
    };
    EXPECT_EQ(mark(Format::depth16unorm), '.');
    EXPECT_EQ(mark(Format::depth24plus), '#');
}

TEST(Depth, IsWrittenOnlyIfItPassesAndWritingIsOn) {
    const AnyTexture depth = one_texel(Format::depth32float);
    const PassDesc pass{.depth = DepthAttachment{depth, 0.5f}};
    EXPECT_EQ(mark_of(pass, whole_view(white, 0.25f), {.depth = {.write = false}}), '#');
    EXPECT_EQ(depth_in(depth), 0.5);
    EXPECT_EQ(mark_of(pass, whole_view(white, 0.75f), {}), '.');
    EXPECT_EQ(depth_in(depth), 0.5);
}

TEST(Depth, PassesWhenThereIsNoneUnlessATestWasAskedFor) {
    const PassDesc only_stencil{.depth = DepthAttachment{one_texel(Format::stencil8)}};
    // Against a cleared depth, the far plane would fail the default test.
    EXPECT_EQ(mark_of({}, whole_view(white, 1), {}), '#');
    EXPECT_EQ(mark_of(only_stencil, whole_view(white, 1), {}), '#');
    const PipelineDesc reversed{.depth = {Compare::greater}};
    EXPECT_THROW(mark_of({}, whole_view(white), reversed), ValidationError);
    EXPECT_THROW(mark_of(only_stencil, whole_view(white), reversed), ValidationError);
}

TEST(Depth, IsClampedToTheViewportsRange) {
    const Viewport viewport{0, 0, 1, 1, 0.25f, 0.75f};
    EXPECT_EQ(depth_after(Format::depth32float, whole_view(white, -3), {}, viewport), 0.25);
    EXPECT_EQ(depth_after(Format::depth32float, whole_view(white, 0.25f), {}, viewport), 0.375);
    EXPECT_EQ(depth_after(Format::depth32float, whole_view(white, 3e34f), {}, viewport), 0.75);
}

TEST(Depth, DoesNotOverflowWhenUnclippedAndHuge) {
    Shape2D slope = whole_view(white, 1e34f);
    slope[1].position.z = 2e34f;
    slope[2].position.z = 3e34f;
    EXPECT_EQ(depth_after(Format::depth32float, slope, {}, {0, 0, 4096, 4096}), 1);
}

TEST(Depth, ComesFromTheShaderIfItReturnsOne) {
    struct Output {
        Vec4 color;
        FragDepth depth;
    };
    const Pipeline pipeline{pass_through, [](const Painted& in, const float& depth) {
                                return Output{in.color, depth};
                            }};
    const auto stored = [&](float depth, float min_depth) {
        const AnyTexture texture = one_texel(Format::depth32float);
        // The triangle's own depth would fail.
        render({.colors = {{Image{1, 1}}},
                .depth = DepthAttachment{texture, 0.75f},
                .viewport = Viewport{0, 0, 1, 1, min_depth, 1}},
               [&](RenderPass& pass) { pass.draw(pipeline, call_for(whole_view({}, 1)), depth); });
        return texture.read<std::uint32_t>()[0];
    };
    const auto bits = [](float x) { return std::bit_cast<std::uint32_t>(x); };
    EXPECT_EQ(stored(0.5f, 0.25f), bits(0.5f));
    EXPECT_EQ(stored(0.9f, 0.25f), bits(0.75f));
    EXPECT_EQ(stored(-1, 0.25f), bits(0.25f));
    EXPECT_EQ(stored(std::nanf(""), 0.25f), bits(0.25f));
    EXPECT_EQ(stored(-0.0f, 0), 0U);
}

TEST(DepthBias, CountsTheFormatsSmallestSteps) {
    const Shape2D level = whole_view(white, 0.25f);
    EXPECT_EQ(depth_after(Format::depth16unorm, level, {.bias = 3}), 16384 + 3);
    EXPECT_EQ(depth_after(Format::depth24plus, level, {.bias = -3}), 4194304 - 3);
    EXPECT_EQ(depth_after(Format::depth32float, level, {.bias = 1}), 0.25 + 0x1p-25);
    EXPECT_EQ(depth_after(Format::depth32float, level, {.bias = 1 << 23}), 0.5);
}

TEST(DepthBias, AddsTheSteeperSlopeAndIsClamped) {
    // Per pixel, depth rises by 1/16 along x and by 1/8 up the image. At the centre it is 11/32.
    Shape2D slope = whole_view(white, 0.25f);
    slope[1].position.z = 0.375f;
    slope[2].position.z = 0.5f;
    const auto bias = [&](const DepthState& state) {
        return depth_after(Format::depth32float, slope, state) - 11.0 / 32;
    };
    EXPECT_EQ(bias({.bias_slope_scale = 2}), 0.25);
    EXPECT_EQ(bias({.bias = 1 << 20, .bias_slope_scale = 1}), 0.0625 + 0.125);
    EXPECT_EQ(bias({.bias_slope_scale = 2, .bias_clamp = 0.125f}), 0.125);
    EXPECT_EQ(bias({.bias_slope_scale = 2, .bias_clamp = -0.125f}), 0.25);
    EXPECT_EQ(bias({.bias_slope_scale = -2, .bias_clamp = -0.125f}), -0.125);
}

TEST(Stencil, ComparesReferenceWithStoredUnderTheReadMask) {
    for (const Format format : stencil_formats) {
        for (const auto& [compare, expected] : truth_table) {
            std::string marks;
            for (const std::uint8_t reference : std::array<std::uint8_t, 3>{0xf4, 0x05, 0x06}) {
                marks += mark_of({.depth = DepthAttachment{one_texel(format), 1.0f, 0x85},
                                  .stencil_reference = reference},
                                 whole_view(white),
                                 {.stencil = StencilState{.front = {compare}, .read_mask = 0x0f}});
            }
            EXPECT_EQ(marks, expected) << name_of(format);
        }
    }
}

int stencil_after(Format format, std::uint8_t stored, const StencilState& stencil,
                  PipelineDesc desc = {}) {
    const AnyTexture texture = one_texel(format);
    desc.stencil = stencil;
    mark_of({.depth = DepthAttachment{texture, 1.0f, stored}, .stencil_reference = 42},
            whole_view(white), desc);
    return stencil_in(texture);
}

TEST(Stencil, AppliesEveryOperationInEveryFormat) {
    using Results = std::array<int, 3>;
    const std::array<std::pair<StencilOp, Results>, 8> from_0_7_255{
        {{StencilOp::keep, {0, 7, 255}},
         {StencilOp::zero, {0, 0, 0}},
         {StencilOp::replace, {42, 42, 42}},
         {StencilOp::invert, {255, 248, 0}},
         {StencilOp::increment_clamp, {1, 8, 255}},
         {StencilOp::decrement_clamp, {0, 6, 254}},
         {StencilOp::increment_wrap, {1, 8, 0}},
         {StencilOp::decrement_wrap, {255, 6, 254}}}};
    for (const Format format : stencil_formats) {
        for (const auto& [op, expected] : from_0_7_255) {
            const StencilState state{{.pass = op}};
            EXPECT_EQ((Results{stencil_after(format, 0, state), stencil_after(format, 7, state),
                               stencil_after(format, 255, state)}),
                      expected)
                << name_of(format);
        }
    }
}

TEST(Stencil, ChoosesItsOperationByOutcomeAndFacing) {
    constexpr Format format = Format::depth24plus_stencil8;
    StencilState state{
        .front = {Compare::equal, StencilOp::zero, StencilOp::increment_wrap, StencilOp::invert},
        .back = {.pass = StencilOp::decrement_wrap}};
    EXPECT_EQ(stencil_after(format, 7, state, {.depth = {Compare::never}}), 0);
    EXPECT_EQ(stencil_after(format, 42, state, {.depth = {Compare::never}}), 43);
    EXPECT_EQ(stencil_after(format, 42, state), 213);
    EXPECT_EQ(stencil_after(format, 42, state, {.front_face = FrontFace::cw}), 41);
    EXPECT_EQ(stencil_after(format, 7, state, {.sample_mask = 0}), 7);
    state.write_mask = 0x0f;
    EXPECT_EQ(stencil_after(format, 0x2a, state), 0x25);
}

/// Which samples of one pixel got colour, depth and stencil, as a mask. The three must agree.
template <class Record>
std::uint32_t samples_written(Record record) {
    const auto color = multisampled(1, 1);
    const auto depth = multisampled(1, 1, Format::depth24plus_stencil8);
    render({.colors = {{color}}, .depth = DepthAttachment{depth}}, record);
    std::uint32_t mask = 0;
    for (std::uint32_t s = 0; s < 4; ++s) {
        const bool written = reds_of(color)[s] != 0;
        EXPECT_EQ(depth.read<std::uint32_t>()[s], written ? 0xff00'0000U : 0x00ff'ffffU);
        mask |= written ? 1U << s : 0;
    }
    return mask;
}

constexpr StencilState invert_always{
    {Compare::always, StencilOp::invert, StencilOp::invert, StencilOp::invert}};

TEST(SampleMasks, OfThePipelineAndTheShaderBothApply) {
    struct Output {
        Vec4 color;
        SampleMask mask;
    };
    const auto written = [](std::uint32_t of_pipeline, std::uint32_t of_shader) {
        const Pipeline pipeline{pass_through,
                                [](const Painted& in, const std::uint32_t& mask) {
                                    return Output{in.color, mask};
                                },
                                {.stencil = invert_always, .sample_mask = of_pipeline}};
        return samples_written([&](RenderPass& pass) {
            pass.draw(pipeline, call_for(whole_view(white, 0)), of_shader);
        });
    };
    EXPECT_EQ(written(0b0110, ~0U), 0b0110U);
    EXPECT_EQ(written(~0U, 0b1'1001), 0b1001U);
    EXPECT_EQ(written(0b0110, 0b1100), 0b0100U);
}

TEST(SampleMasks, FollowAlphaUnderAlphaToCoverage) {
    const auto written = [](float alpha) {
        return samples_written([&](RenderPass& pass) {
            pass.draw(painter({.stencil = invert_always, .alpha_to_coverage = true}),
                      call_for(whole_view({1, 1, 1, alpha}, 0)));
        });
    };
    for (const float alpha : {-1.0f, std::nanf(""), 0.0f, 0.12f}) EXPECT_EQ(written(alpha), 0U);
    EXPECT_EQ(written(0.125f), 0b0001U);
    EXPECT_EQ(written(0.5f), 0b0011U);
    EXPECT_EQ(written(0.87f), 0b0111U);
    for (const float alpha : {0.875f, 1.0f, 9.0f}) EXPECT_EQ(written(alpha), 0b1111U);

    const auto target = multisampled(1, 1);
    paint({.colors = {{target}}}, whole_view({1, 1, 1, 0.3f}), {.alpha_to_coverage = true});
    EXPECT_EQ(target.read<Texel>()[0][3], 0.3f);
}

}  // namespace
}  // namespace quadrille::test
