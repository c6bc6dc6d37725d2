// Blending and write masks.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>

#include "raster/canvas.hpp"

namespace quadrille::test {
namespace {

using Bytes = std::vector<std::uint8_t>;
using enum BlendFactor;

struct Sources {
    Vec4 first;
    SecondSource second;
};

/// Short binary fractions, so that every result is exact.
struct Inputs {
    Vec4 source{0.5f, 0.25f, 0.75f, 0.375f};
    Vec4 destination{0.125f, 0.625f, 1.5f, 0.875f};
    Vec4 constant{0.0625f, 0.1875f, 0.3125f, 0.4375f};
    Vec4 second_source{0.5625f, 0.6875f, 0.8125f, 0.9375f};
};

Texture2D blended(const Blend& blend, const Inputs& in = {}, Format format = Format::rgba32float) {
    Texture2D target{{.format = format}};
    const Pipeline pipeline{
        pass_through, [](const Painted&, const Sources& both) { return both; }, {.blend = blend}};
    render({.colors = {{target, in.destination}}, .blend_constant = in.constant},
           [&](RenderPass& pass) {
               pass.draw(pipeline, call_for(whole_view({})), {in.source, in.second_source});
           });
    return target;
}

Texel result_of(const Blend& blend, const Inputs& in = {}) {
    return blended(blend, in).read<Texel>()[0];
}

Texel texel(Vec4 v) { return {v.x, v.y, v.z, v.w}; }
Vec4 all(float x) { return {x, x, x, x}; }

TEST(Blending, WeighsEitherSideByEveryFactor) {
    const Inputs in;
    const std::vector<std::pair<BlendFactor, Vec4>> factors{
        {zero, all(0)},
        {one, all(1)},
        {src, in.source},
        {one_minus_src, 1.0f - in.source},
        {src_alpha, all(0.375f)},
        {one_minus_src_alpha, all(0.625f)},
        {dst, in.destination},
        {one_minus_dst, 1.0f - in.destination},
        {dst_alpha, all(0.875f)},
        {one_minus_dst_alpha, all(0.125f)},
        {constant, in.constant},
        {one_minus_constant, 1.0f - in.constant},
        {src1, in.second_source},
        {one_minus_src1, 1.0f - in.second_source},
        {src1_alpha, all(0.9375f)},
        {one_minus_src1_alpha, all(0.0625f)},
        {src_alpha_saturated, {0.125f, 0.125f, 0.125f, 1}}};
    for (const auto& [factor, weight] : factors) {
        SCOPED_TRACE(static_cast<int>(factor));
        EXPECT_EQ(result_of({{factor, zero}}), texel(in.source * weight));
        EXPECT_EQ(result_of({{zero, factor}}), texel(in.destination * weight));
    }
}

TEST(Blending, AppliesEveryOperation) {
    const Inputs in;
    const Vec4 s = in.source * 0.375f;
    const Vec4 d = in.destination * in.constant;
    EXPECT_EQ(result_of({{src_alpha, constant, BlendOp::add}}), texel(s + d));
    EXPECT_EQ(result_of({{src_alpha, constant, BlendOp::subtract}}), texel(s - d));
    EXPECT_EQ(result_of({{src_alpha, constant, BlendOp::reverse_subtract}}), texel(d - s));
    EXPECT_EQ(result_of({{one, one, BlendOp::min}}), (Texel{0.125f, 0.25f, 0.75f, 0.375f}));
    EXPECT_EQ(result_of({{one, one, BlendOp::max}}), (Texel{0.5f, 0.625f, 1.5f, 0.875f}));
}

TEST(Blending, TreatsColourAndAlphaSeparately) {
    EXPECT_EQ(result_of({{one, one}, {one, one, BlendOp::subtract}}),
              (Texel{0.625f, 0.875f, 2.25f, -0.5f}));
}

TEST(Blending, FusesTheSourcesProductIntoTheSum) {
    // Rounded on its own, a·a would be 1 + 2^−11 and the sum would be 0.
    const Vec4 a = all(1 + 0x1p-12f);
    EXPECT_EQ(result_of({{constant, one}}, {a, all(-1 - 0x1p-11f), a}), texel(all(0x1p-24f)));
}

TEST(Blending, StoresOneNaN) {
    const Vec4 infinite = all(std::numeric_limits<float>::infinity());
    const auto stored = [](const Blend& blend, const Inputs& in) {
        return blended(blend, in).read<std::uint32_t>()[0];
    };
    EXPECT_EQ(stored({{one, one, BlendOp::subtract}}, {infinite, infinite}), 0x7fc0'0000U);
    EXPECT_EQ(stored({}, {all(std::bit_cast<float>(0xffc1'2345U))}), 0x7fc0'0000U);
    EXPECT_EQ(stored({{zero, one}}, {infinite, all(0)}), 0U);
}

TEST(Blending, TakesAMissingDestinationAlphaAsOne) {
    EXPECT_EQ(blended({{dst_alpha, one_minus_dst_alpha}}, {}, Format::rg32float).read<float>(),
              (std::vector{0.5f, 0.25f}));
}

TEST(Blending, ClampsItsInputsOnlyForNormalisedTargets) {
    const Inputs in{{2, -1, 0.2f, 1}, all(0.4f), {0.2f, 0.2f, 2, 1}};
    const Blend blend{{constant, one}};
    EXPECT_EQ(blended(blend, in, Format::rgba8unorm).read(), (Bytes{153, 102, 153, 255}));
    // 0.4 is stored as 51/127.
    EXPECT_EQ(blended(blend, in, Format::rgba8snorm).read(), (Bytes{76, 26, 76, 127}));
    EXPECT_EQ(result_of(blend, in), (Texel{0.8f, 0.2f, 0.8f, 1.4f}));
}

TEST(Blending, MixesSrgbInLinearSpace) {
    const Inputs half_black_over_white{{0, 0, 0, 0.5f}, all(1)};
    EXPECT_EQ(blended(alpha_blend, half_black_over_white, Format::rgba8unorm_srgb).read(),
              (Bytes{188, 188, 188, 255}));
    // Code 188 is 0.5029 when decoded, and half of that encodes as 137.
    EXPECT_EQ(blended({{zero, constant}}, {{}, all(0.5f), all(0.5f)}, Format::bgra8unorm_srgb)
                  .read<Rgba8>()[0],
              (Rgba8{137, 137, 137, 64}));
}

TEST(Blending, RoundsAfterEveryFragment) {
    const Image image{1, 1};
    DrawCall call = call_for(whole_view({0.4f / 255, 0.6f / 255, 0, 0}));
    call.instances = 10;
    render({.colors = {{image}}},
           [&](RenderPass& pass) { pass.draw(painter({.blend = additive_blend}), call); });
    EXPECT_EQ(image.at(0, 0), (Rgba8{0, 10, 0, 0}));
}

TEST(WriteMasks, ProtectEachChannelWhereverTheFormatKeepsIt) {
    for (const Format format : {Format::rgba8unorm, Format::bgra8unorm, Format::rgb10a2unorm,
                                Format::rgba16float, Format::rgba32float}) {
        for (std::uint32_t bits = 0; bits < 16; ++bits) {
            const auto has = [bits](std::uint32_t c) { return (bits >> c & 1U) != 0; };
            const Texture2D masked{{.format = format}};
            paint({.colors = {{masked, all(1)}}}, whole_view(all(0)),
                  {.write_mask = {has(0), has(1), has(2), has(3)}});
            Texture2D expected{{.format = format}};
            expected.fill((UVec4{~bits} >> UVec4{0U, 1U, 2U, 3U}) & 1U);
            EXPECT_EQ(masked.read(), expected.read()) << name_of(format) << ", mask " << bits;
        }
    }
}

TEST(Blending, WhiteOverWhiteNeverWrapsRoundToBlack) {
    for (const Format format : {Format::rgba8unorm, Format::rgb10a2unorm}) {
        const Texture2D target{{.format = format}};
        for (int step = -10; step <= 1010; ++step) {
            paint({.colors = {{target, all(1)}}}, whole_view({2, 1, 1, to_float(step) / 999}),
                  {.blend = alpha_blend});
            ASSERT_EQ(target.read(), Bytes(4, 255)) << name_of(format) << ", step " << step;
        }
    }
}

TEST(Targets, EachOfEightHasItsOwnOutputAndState) {
    const auto multiples = [](const Painted& in) {
        std::array<Vec4, 8> colors;
        for (std::uint32_t i = 0; i < 8; ++i) colors[i] = in.color * to_float(i + 1);
        return colors;
    };
    PassDesc desc;
    PipelineDesc state{.targets = std::vector<ColorTarget>(8)};
    for (int i = 0; i < 7; ++i) desc.colors.push_back({floats(1, 1), all(100)});
    desc.colors.push_back({Image{1, 1}});
    state.targets[2].blend = additive_blend;
    state.targets[5].write_mask = write_nothing;
    render(desc, [&](RenderPass& pass) {
        pass.draw(Pipeline{pass_through, multiples, state}, call_for(whole_view(all(0.0625f))));
    });
    const std::array expected{0.0625f, 0.125f, 100.1875f, 0.25f, 0.3125f, 100.0f, 0.4375f};
    for (std::size_t i = 0; i < 7; ++i)
        EXPECT_EQ(desc.colors[i].texture.read<Texel>()[0], texel(all(expected[i]))) << i;
    EXPECT_EQ(desc.colors[7].texture.read(), Bytes(4, 128));
}

}  // namespace
}  // namespace quadrille::test
