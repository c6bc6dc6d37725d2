// Sampling where renderers tend to go wrong: edges, rounding, mip choice and wild coordinates.
#include <array>
#include <cmath>
#include <limits>

#include "probes.hpp"

namespace quadrille {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float endless = std::numeric_limits<float>::infinity();

Sampler sampler_with(Filter filter, Wrap wrap) {
    return Sampler{{{}, filter, filter, filter, wrap, wrap, wrap}};
}

TEST(SamplingCases, RepeatWorksBelowZero) {
    const Texture2D texture{{.width = 3, .format = Format::r8unorm},
                            std::array<uint8_t, 3>{30, 90, 210}};
    const auto read = [&](Filter filter, float u) {
        return sample(texture, sampler_with(filter, Wrap::repeat), Vec2{u, 0.5f}, Level{0}).x;
    };
    EXPECT_NEAR(read(Filter::nearest, -0.1f), 210.0 / 255, 0x1p-14);
    EXPECT_NEAR(read(Filter::nearest, -1.5f), 90.0 / 255, 0x1p-14);
    EXPECT_NEAR(read(Filter::nearest, -1e-30f), 210.0 / 255, 0x1p-14);
    EXPECT_NEAR(read(Filter::linear, 0), 120.0 / 255, 0x1p-14);
}

TEST(SamplingCases, AFilteredColourIsRoundedNotTruncated) {
    const Texture2D texture{{.width = 2}, std::array{red8, green8}};
    const Image image{1, 1};
    paint(image, [&](const auto&...) {
        return sample(texture, Sampler{}, Wide<Vec2>{0.375f, 0.5f});
    });
    EXPECT_EQ(image.at(0, 0), (Rgba8{191, 64, 0, 255}));
}

/// 256×256, and each of its nine levels holds its own number.
Texture2D numbered_levels() {
    const Texture2D texture{
        {.width = 256, .height = 256, .format = Format::r32float, .levels = all_levels}};
    for (uint32_t i = 0; i < 9; ++i) texture.level(i).fill(Vec4{i});
    return texture;
}

TEST_IN_BOTH_SPELLINGS(SamplingCases, EveryPixelChoosesTheLevelThatFitsIt) {
    const Texture2D texture = numbered_levels();
    const Sampler sampler{{.mip_filter = Filter::nearest}};
    const auto expect_level = [&](uint32_t width, uint32_t height, float spread, float level) {
        const auto vertex = [&](uint32_t v) {
            const Screen<Plain> corner = fill_screen<Plain>(v);
            return Screen<Plain>{corner.position, corner.uv * spread + 0.3f};
        };
        const Texture2D target{{.width = width, .height = height, .format = Format::r32float}};
        if constexpr (std::is_same_v<S<float>, float>) {
            draw(target, 6, vertex, [&](const Screen<S>& in, const Derivatives<Screen<S>>& d) {
                return sample(texture, sampler, in.uv, Gradient{d.dx.uv, d.dy.uv}).x;
            });
        } else {
            draw(target, 6, vertex,
                 [&](const Screen<S>& in) { return sample(texture, sampler, in.uv).x; });
        }
        EXPECT_EQ(target.read<float>(), vector(size_t{width} * height, level));
    };
    expect_level(64, 64, 1, 2);
    expect_level(64, 16, 1, 4);
    expect_level(512, 512, 1, 0);
    expect_level(64, 64, 0, 0);
}

TEST(SamplingCases, BiasIsAddedBeforeTheSamplersClamp) {
    const Texture2D texture = numbered_levels();
    const auto level = [&](float bias, const SamplerDesc& desc, float spread = 1) {
        return painted(16, 16,
                       [&](const Screen<Wide>& in, Discard /*discard*/) {
                           return sample(texture, Sampler{desc}, in.uv * spread, Bias{bias});
                       })[100]
            .x;
    };
    EXPECT_EQ(level(0, {}), 4);
    EXPECT_EQ(level(1.5f, {}), 5.5f);
    EXPECT_EQ(level(0.5f, {.mip_filter = Filter::nearest}), 5);
    EXPECT_EQ(level(-3, {.min_lod = 2}), 2);
    EXPECT_EQ(level(3, {.max_lod = 6}), 6);
    EXPECT_EQ(level(1, {.max_anisotropy = 4}), 5);
    EXPECT_EQ(level(-100, {}, 0x1p15f), 4 + 15 - 16);  // The bias stops at −16.
}

TEST(SamplingCases, AConstantTextureReturnsExactlyItsConstant) {
    Random random{5};
    Probes probes(500);
    for (Probe<Plain>& p : probes) {
        p.at = Vec3{random.number(-2, 2), random.number(-2, 2), random.number(-2, 2)} / 3.0f;
        p.dx = {random.number(-1, 1), 0.01f, 0};
        p.dy = {0, random.number(-1, 1) / 8, 0.1f};
    }
    for (const Format format :
         {Format::rgba8unorm, Format::rgba8unorm_srgb, Format::rgba16float, Format::rgba32float}) {
        const TextureCube cube{{.width = 7, .height = 7, .format = format, .levels = all_levels}};
        for (uint32_t i = 0; i < 3; ++i) cube.level(i).fill(Vec4{0.1f, 0.37f, 0.9f, 1});
        const Texture2D face = cube.layer(3);
        const vector constant(probes.size(), load(face, IVec2{0, 0}));
        const Sampler sampler{{.wrap_u = Wrap::repeat, .max_anisotropy = 16}};
        const auto on_cube = [&](const auto& p) {
            return sample(cube, sampler, p.at, Gradient{p.dx, p.dy});
        };
        const auto on_face = [&](const auto& p) {
            return sample(face, sampler, p.at.xy(), Gradient{p.dx.xy(), p.dy.xy()});
        };
        EXPECT_EQ(look_at_all(probes, on_cube), constant) << name_of(format);
        EXPECT_EQ(look_at_all(probes, on_face), constant) << name_of(format);
    }
}

TEST(SamplingCases, Every8BitCodeReadsAsTheNearestFloat) {
    for (int code = 0; code < 256; ++code) {
        const auto byte = static_cast<uint8_t>(code);
        const Texture2D texture{{.width = 1}, std::array{byte, byte, byte, byte}};
        const Vec4 nearest(static_cast<float>(code / 255.0));
        EXPECT_EQ(load(texture, IVec2{0, 0}), nearest);
        EXPECT_EQ(
            sample(texture, sampler_with(Filter::linear, Wrap::repeat), Vec2{0.3f, 0.8f}, Level{0}),
            nearest);
    }
}

TEST(SamplingCases, NanCountsAsZeroAndHugeCoordinatesStillWrap) {
    Random random{6};
    const auto texture = random_texture<Dimension::d2>({.width = 5, .height = 3}, random);
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        for (const Wrap wrap : {Wrap::clamp, Wrap::repeat, Wrap::mirror}) {
            for (const Offset offset : {Offset{}, Offset{2, -1}}) {
                const auto read = [&](float u, float v) {
                    return look_at_all({{{u, v, 0}, {}, {}, 0, 0, 0}}, [&](const auto& p) {
                        return sample(texture, sampler_with(filter, wrap), p.at.xy(), Level{0},
                                      offset);
                    })[0];
                };
                EXPECT_EQ(read(not_a_number, 0.5f), read(0, 0.5f));
                EXPECT_EQ(read(0.5f, not_a_number), read(0.5f, 0));
                // Each of these is an even number of whole periods from the other.
                EXPECT_EQ(read(1e30f, -3e38f), read(4, -4));
                EXPECT_EQ(read(1'000'000.25f, -65535.5f), read(4.25f, -3.5f));
                EXPECT_EQ(read(endless, -endless), read(4, -4));
            }
        }
    }
}

TEST(SamplingCases, WildArgumentsReadOnlyTheViewsOwnTexels) {
    constexpr std::array wild{not_a_number, endless, -endless, 3e38f, -3e38f, 1e-42f, 0.0f, 0.6f};
    Random random{7};
    const auto pick = [&] { return wild[random.bits() % wild.size()]; };
    Probes probes(2000);
    for (Probe<Plain>& p : probes) {
        p = {{pick(), pick(), pick()},
             {pick(), pick(), pick()},
             {pick(), pick(), pick()},
             pick(),
             pick(),
             to_int(pick())};
    }
    const vector all_green(probes.size(), green);
    const auto green_view = [](const auto& texture) {
        for (uint32_t i = 0; i < 4; ++i) texture.level(i).fill(i == 1 || i == 2 ? green : red);
        return texture.level(1, 2);
    };
    const auto cubes =
        green_view(TextureCubeArray{{.width = 11, .height = 11, .layers = 2, .levels = 4}});
    const auto volume = green_view(Texture3D{{.width = 11, .height = 6, .depth = 7, .levels = 4}});
    const Texture2D face = cubes.layer(7);
    for (const Sampler& sampler :
         {sampler_with(Filter::nearest, Wrap::repeat), sampler_with(Filter::linear, Wrap::mirror),
          sampler_with(Filter::linear, Wrap::repeat), Sampler{{.max_anisotropy = 16}}}) {
        const auto in_cubes = [&](const auto& p) {
            return sample(cubes, sampler, p.at, Layer{p.layer}, Gradient{p.dx, p.dy});
        };
        const auto in_volume = [&](const auto& p) {
            return sample(volume, sampler, p.at, Level{p.level}, Offset{-8, 7, 3});
        };
        const auto in_face = [&](const auto& p) {
            return sample(face, sampler, p.at.xy(), Gradient{p.dx.xy(), p.dy.xy()});
        };
        EXPECT_EQ(look_at_all(probes, in_cubes), all_green);
        EXPECT_EQ(look_at_all(probes, in_volume), all_green);
        EXPECT_EQ(look_at_all(probes, in_face), all_green);
    }
}

TEST(SamplingCases, OnlyUnormDepthClampsTheReference) {
    const ComparisonSampler sampler{Compare::less_equal};
    for (const Format format : {Format::depth16unorm, Format::depth24plus, Format::depth32float}) {
        Texture2D depth{{.format = format}};
        depth.fill(Vec4{1});
        EXPECT_EQ(sample_compare(depth, sampler, Vec2{0.5f}, 1.5f, Level{0}),
                  format == Format::depth32float ? 0 : 1);
    }
}

TEST(SamplingCases, IntegersAreGatheredUnchanged) {
    // The first has the bits of a signalling NaN.
    const Texture<Dimension::d2, int32_t> texture{
        {.width = 2, .height = 2, .format = Format::r32sint},
        std::array<int32_t, 4>{0x7f80'0001, -2, 3, INT32_MIN}};
    EXPECT_EQ(gather(texture, Sampler{}, Vec2{0.5f}), (IVec4{3, INT32_MIN, -2, 0x7f80'0001}));
    EXPECT_EQ(gather<1>(texture, Sampler{}, Vec2{0.5f}), IVec4{0});
    EXPECT_EQ(gather<3>(texture, Sampler{}, Vec2{0.5f}), IVec4{1});
}

TEST(SamplingCases, EachSampleOfAMultisampledTextureCanBeLoaded) {
    const TextureMultisampled texture{{.width = 2, .height = 2}};
    render({.colors = {{texture, blue}}}, [](RenderPass& pass) {
        pass.draw(solid_pipeline({.sample_mask = 0b0100}), {.count = 6}, red);
    });
    EXPECT_EQ(load(texture, IVec2{1, 0}, Layer{1}), blue);
    EXPECT_EQ(load(texture, IVec2{1, 0}, Layer{2}), red);
    EXPECT_EQ(load(texture, IVec2{1, 0}, Layer{4}), Vec4{});
}

TEST(SamplingCases, MistakesThatOnlyShowAtRunTime) {
    const Texture2D texture{{.label = "bricks"}};
    EXPECT_REFUSED(sample(texture, Sampler{}, Vec2{}, Level{0}, Offset{8, 0}), sample_offset,
                   "\"bricks\"", "offset is (8, 0, 0)", "from -8 to 7");
    EXPECT_REFUSED(
        sample_compare(texture, ComparisonSampler{Compare::less}, Vec2{}, 0.5f, Level{0}),
        texture_format, "\"bricks\"", "no depth to compare", "depth32float");
    const auto implicit_level = [&](const Probe<Wide>& p) {
        return sample(texture, Sampler{}, p.at.xy());
    };
    EXPECT_REFUSED(look_wide(Probes(1), implicit_level), shader_stage, "fragment shader",
                   "Level{0}");
    const auto derivative = [](const Probe<Wide>& p) { return Wide<Vec4>{dpdx(p.at), 1}; };
    EXPECT_REFUSED(look_wide(Probes(1), derivative), shader_stage, "derivatives");
}

}  // namespace
}  // namespace quadrille
