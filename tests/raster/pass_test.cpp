// What happens at the two ends of a pass: loading, resolving, storing and counting.
#include <gtest/gtest.h>

#include "raster/canvas.hpp"

namespace quadrille::test {
namespace {

using Bytes = std::vector<std::uint8_t>;
constexpr Vec4 black{0, 0, 0, 1}, white{1, 1, 1, 1};

Shape2D left_half() { return {{{0, -3, 0.5f, 1}}, {{0, 3, 0.5f, 1}}, {{-4, 0, 0.5f, 1}}}; }

TEST(Resolve, AveragesInLinearSpace) {
    for (const auto& [format, grey] :
         {std::pair{Format::rgba8unorm_srgb, 188}, std::pair{Format::rgba8unorm, 128}}) {
        const auto samples = multisampled(1, 1, format);
        const Texture2D resolved{{.format = format}};
        paint({.colors = {{samples, black, resolved}}}, left_half());
        const Rgba8 on{255, 255, 255, 255}, off{0, 0, 0, 255};
        EXPECT_EQ(samples.read<Rgba8>(), (std::vector{on, off, on, off}));
        EXPECT_EQ(resolved.read()[0], grey);
    }
}

TEST(Resolve, RunsWithNoDrawsAndBeforeADiscard) {
    const auto samples = multisampled(1, 1, Format::rgba8unorm_srgb);
    const Texture2D resolved{{.format = Format::rgba8unorm_srgb}};
    render({.colors = {{samples, Vec4{0.25f, 0.25f, 0.25f, 1}, resolved, StoreOp::discard}}});
    EXPECT_EQ(resolved.read(), (Bytes{137, 137, 137, 255}));
    EXPECT_EQ(samples.read(), Bytes(16, 0));
}

TEST(Resolve, AddsInPairs) {
    // From left to right, each 1 would be lost in turn and the sum would be 2^24.
    TextureMultisampled samples = multisampled(1, 1, Format::r32float);
    samples.write(std::array{0x1p24f, 0.0f, 1.0f, 1.0f});
    const Texture2D resolved{{.format = Format::r32float}};
    render({.colors = {{.texture = samples, .resolve = resolved}}});
    EXPECT_EQ(resolved.read<float>()[0], 0x1p22f + 0.5f);
}

TEST(Resolve, GivesAnOrdinaryTextureTemporarySamples) {
    const Image image{1, 1, {0, 0.4f, 0, 1}};
    paint({.colors = {{image}}, .samples = 4}, left_half());
    EXPECT_EQ(image.at(0, 0).r, 128);
    EXPECT_NEAR(image.at(0, 0).g, (255 + 102) / 2.0, 0.5);
}

TEST(Attachments, AreClearedWholeWhateverTheScissor) {
    const Image image{3, 1, white};
    paint({.colors = {{image, black}}, .scissor = Scissor{1, 0, 1, 1}}, whole_view(white));
    EXPECT_EQ(picture_of(image), Picture{".#."});
}

TEST(Attachments, KeepWhatIsNotDrawnOver) {
    for (const Format format : {Format::r8unorm, Format::rg8unorm, Format::rgba8unorm,
                                Format::rgba16unorm, Format::rgba32float}) {
        constexpr std::uint32_t width = 131, height = 67;
        const std::size_t size = bytes_per_texel(format);
        Bytes bytes(size * width * height);
        for (std::size_t i = 0; i < bytes.size(); ++i)
            bytes[i] = static_cast<std::uint8_t>(i % 251);
        const Texture2D target{{.width = width, .height = height, .format = format}, bytes};
        paint({.colors = {{target}}, .scissor = Scissor{63, 64, 67, 1}}, whole_view({}));
        std::fill_n(&bytes[size * (64 * width + 63)], 67 * size, 0);
        EXPECT_TRUE(target.read() == bytes) << name_of(format);
    }
}

TEST(Attachments, LoadDepthAndStencilSeparately) {
    const Texture2D depth{{.format = Format::depth24plus_stencil8}};
    const auto after = [&](const DepthAttachment& attachment) {
        render({.depth = attachment});
        return depth.read<std::uint32_t>()[0];
    };
    EXPECT_EQ(after({depth, 1.0f, 0x12}), 0x12ff'ffffU);
    EXPECT_EQ(after({depth, std::nullopt, 0x34}), 0x34ff'ffffU);
    EXPECT_EQ(after({depth, 0.25f, std::nullopt}), 0x3440'0000U);
    EXPECT_EQ(after({depth, std::nullopt, std::nullopt}), 0x3440'0000U);
    EXPECT_EQ(after({depth, std::nullopt, std::nullopt, StoreOp::discard}), 0U);
}

TEST(Attachments, CarryDepthIntoTheNextPass) {
    for (const Format format : {Format::depth16unorm, Format::depth24plus, Format::depth32float}) {
        const Texture2D depth{{.width = 2, .height = 1, .format = format}};
        paint({.depth = DepthAttachment{depth}}, left_half());
        const Image image{2, 1};
        paint({.colors = {{image}}, .depth = DepthAttachment{depth, std::nullopt}},
              whole_view(white, 0.75f));
        EXPECT_EQ(picture_of(image), Picture{".#"}) << name_of(format);
    }
}

TEST(Occlusion, CountsSamplesThatPassWhateverTheWriteMask) {
    const OcclusionQuery query;
    DrawCall near = call_for(left_half());
    DrawCall far = call_for(whole_view(white, 0.75f));
    DrawCall nearest = call_for(whole_view(white, 0.25f));
    far.occlusion = query;
    nearest.occlusion = query;
    for (const std::uint32_t samples : {1U, 4U}) {
        render({.colors = {{Image{100, 70}}}, .depth = DepthAttachment{}, .samples = samples},
               [&](RenderPass& pass) {
                   pass.draw(painter(), near);
                   pass.draw(painter({.write_mask = write_nothing}), far);
                   pass.draw(painter(), nearest);
               });
        EXPECT_EQ(query.result(), (3500 + 7000) * samples);
    }
}

Statistics statistics_of(const Image& image, const DrawCall& call, const PipelineDesc& desc = {},
                         std::uint32_t samples = 1) {
    const StatisticsQuery query;
    render(
        {.colors = {{image}}, .depth = DepthAttachment{}, .samples = samples, .statistics = query},
        [&](RenderPass& pass) { pass.draw(painter(desc), call); });
    return query.result();
}

TEST(Statistics, CountAStrip) {
    // Each of the two diagonals runs through two quads, and leaves 4 helper lanes in each.
    const Image image{8, 4};
    const Shape2D strip = at_pixels(image, {{0, 0}, {0, 4}, {4, 0}, {4, 4}, {8, 0}, {8, 4}});
    EXPECT_EQ(statistics_of(image, call_for(strip), {.topology = Topology::triangle_strip}),
              (Statistics{6, 4, 6, 4, 32, 16, 32}));
}

TEST(Statistics, CountHelperLanesApart) {
    const Image image{4, 4};
    const DrawCall one_pixel = call_for(at_pixels(image, {{1, 1}, {2.2f, 1}, {1, 2.2f}}));
    EXPECT_EQ(statistics_of(image, one_pixel), (Statistics{3, 1, 3, 1, 1, 3, 1}));
}

TEST(Statistics, CountSharedVerticesInstancesAndHiddenFragments) {
    const Image image{2, 2};
    DrawCall call = call_for(whole_view(white));
    call.indices = Buffer<std::uint16_t>{0, 1, 2, 2, 1, 0};
    call.instances = 3;
    EXPECT_EQ(statistics_of(image, call, {.cull = Cull::back}, 4),
              (Statistics{18, 6, 9, 6, 12, 0, 16}));
}

TEST(Statistics, CountWhatLeavesTheClipper) {
    Shape2D list = whole_view(white, -1);
    list.insert(list.end(), {{{-1, -1, 0.5f, 1}}, {{1, -1, 0.5f, 1}}, {{0, 1, -0.5f, 1}}});
    const Statistics counted = statistics_of(Image{8, 8}, call_for(list));
    EXPECT_EQ(counted.primitives, 2U);
    EXPECT_EQ(counted.clipper_primitives, 2U);
    EXPECT_EQ(counted.fragment_invocations, 24U);
}

/// The geometry of a pass this large does not fit in memory at once, so the tiles run several
/// times, and everything that they hold must survive in between.
class LargePass : public testing::TestWithParam<std::uint32_t> {
protected:
    /// Leaves red where the left half's depth and stencil were still in place at the end, and
    /// counts the points in the green of the right half.
    static void draw_into(PassDesc desc) {
        desc.samples = GetParam();
        desc.stencil_reference = 9;
        const Image shape{1, 1};
        DrawCall points = call_for(at_pixels(shape, {{0.99f, 0.5f}}, {0, 1, 0, 0}, 0.75f));
        points.instances = point_count;
        render(desc, [&](RenderPass& pass) {
            pass.draw(painter({.stencil = StencilState{{.pass = StencilOp::replace}},
                               .write_mask = write_nothing}),
                      call_for(left_half()));
            pass.draw(painter({.topology = Topology::points,
                               .depth = {.write = false},
                               .blend = additive_blend}),
                      points);
            pass.draw(painter({.depth = {Compare::equal},
                               .stencil = StencilState{{Compare::equal}},
                               .blend = additive_blend}),
                      call_for(whole_view({1, 0, 0, 0})));
        });
    }

    /// The left half ends in the middle of the second of three pixels.
    static void expect_result(const AnyTexture& texture) {
        const float middle = GetParam() == 4 ? 0.5f : 0.0f;
        EXPECT_EQ(texture.read<Texel>(),
                  (std::vector<Texel>{{1, 0, 0, 1}, {middle, 0, 0, 1}, {0, point_count, 0, 1}}));
    }

    static AnyTexture attachment(Format format) {
        if (GetParam() == 4) return multisampled(3, 1, format);
        return Texture2D{{.width = 3, .height = 1, .format = format}};
    }

    /// At 52 bytes each, they fill the 40 MiB of a batch twice over.
    static constexpr std::uint32_t point_count = 2'200'000;
};

TEST_P(LargePass, KeepsTemporaryAttachmentsBetweenBatches) {
    const Texture2D target = floats(3, 1);
    draw_into({.colors = {{target, black}}, .depth = DepthAttachment{}});
    expect_result(target);
}

TEST_P(LargePass, DiscardsOnlyAtTheEnd) {
    const AnyTexture depth = attachment(Format::depth24plus_stencil8);
    const AnyTexture color = attachment(Format::rgba32float);
    const Texture2D resolved = floats(3, 1);
    const bool resolves = GetParam() == 4;
    draw_into({.colors = {resolves ? ColorAttachment{color, black, resolved, StoreOp::discard}
                                   : ColorAttachment{resolved, black}},
               .depth = DepthAttachment{.texture = depth, .store = StoreOp::discard}});
    expect_result(resolved);
    EXPECT_EQ(depth.read(), Bytes(3 * 4 * GetParam(), 0));
    EXPECT_EQ(color.read(), Bytes(3 * 16 * GetParam(), 0));
}

TEST_P(LargePass, StoresAndCountsEveryBatch) {
    const AnyTexture depth = attachment(Format::depth24plus_stencil8);
    Texture2D target = floats(3, 1);
    target.fill(black);
    const StatisticsQuery query;
    draw_into({.colors = {{target}}, .depth = DepthAttachment{depth}, .statistics = query});
    expect_result(target);
    EXPECT_EQ(depth.read<std::uint32_t>()[0], 0x0980'0000U);
    EXPECT_EQ(depth.read<std::uint32_t>()[2], 0x00ff'ffffU);
    EXPECT_EQ(query.result().primitives, point_count + 2);
}

INSTANTIATE_TEST_SUITE_P(Samples, LargePass, testing::Values(1U, 4U));

}  // namespace
}  // namespace quadrille::test
