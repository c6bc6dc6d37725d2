// Mip chains, and drawing into any part of a texture.
#include <algorithm>
#include <array>

#include "probes.hpp"

namespace quadrille {
namespace {

template <Dimension D>
vector<UVec3> chain_of(const Texture<D>& texture) {
    vector<UVec3> sizes;
    for (uint32_t i = 0; i < texture.levels(); ++i) {
        const Texture<D> level = texture.level(i);
        sizes.emplace_back(level.width(), level.height(), level.depth());
    }
    return sizes;
}

TEST(Mips, EachAxisHalvesDownToOneButLayersStay) {
    EXPECT_EQ(chain_of(Texture2D{{.width = 5, .height = 3, .levels = all_levels}}),
              (vector<UVec3>{{5, 3, 1}, {2, 1, 1}, {1, 1, 1}}));
    EXPECT_EQ(chain_of(Texture2D{{.width = 8, .height = 2, .levels = all_levels}}),
              (vector<UVec3>{{8, 2, 1}, {4, 1, 1}, {2, 1, 1}, {1, 1, 1}}));
    EXPECT_EQ(chain_of(Texture2D{{.levels = all_levels}}), (vector<UVec3>{{1, 1, 1}}));
    EXPECT_EQ(chain_of(Texture3D{{.width = 2, .depth = 6, .levels = all_levels}}),
              (vector<UVec3>{{2, 1, 6}, {1, 1, 3}, {1, 1, 1}}));
    EXPECT_EQ(chain_of(Texture2DArray{{.width = 2, .layers = 6, .levels = all_levels}}),
              (vector<UVec3>{{2, 1, 6}, {1, 1, 6}}));
    EXPECT_REFUSED(Texture2D({.width = 5, .height = 3, .levels = 4}), texture_levels, "levels is 4",
                   "room for 3", "all_levels");
    EXPECT_REFUSED(Texture2D({.levels = 2}), texture_levels, "levels is 2");
}

TEST(Mips, FollowFromTheTexelsThatATextureIsMadeWith) {
    const vector<uint8_t> texels{0, 40, 80, 200};
    const TextureDesc desc{
        .width = 2, .height = 2, .format = Format::r8unorm, .levels = all_levels};
    EXPECT_EQ(Texture2D(desc, texels).level(1).read(), vector<uint8_t>{80});
    const Texture<Dimension::d2, uint32_t> integers{
        {.width = 2, .height = 2, .format = Format::r8uint, .levels = all_levels}, texels};
    EXPECT_EQ(integers.level(1).read(), vector<uint8_t>{0});
}

/// The share that texel `i` of `from` has in texel `j` of `to`, where both span the same length.
double overlap(int i, int from, int j, int to) {
    const int length = std::min((i + 1) * to, (j + 1) * from) - std::max(i * to, j * from);
    return std::max(length, 0) / static_cast<double>(from);
}

reference::Color box_average(const reference::MipLevel& from, std::array<int, 3> size, IVec3 at) {
    const auto [width, height, depth] = from.size;
    reference::Color sum{};
    for (int i = 0; i < width * height * depth; ++i) {
        const IVec3 p{i % width, i / width % height, i / width / height};
        const double share = overlap(p.x, width, at.x, size[0]) *
                             overlap(p.y, height, at.y, size[1]) *
                             overlap(p.z, depth, at.z, size[2]);
        for (size_t c = 0; c < 4; ++c) sum[c] += share * from.at(p.x, p.y, p.z)[c];
    }
    return sum;
}

void expect_box_filtered(const reference::Texture& model, bool srgb, double tolerance) {
    ASSERT_GT(model.levels.size(), 1U);
    for (size_t level = 1; level < model.levels.size(); ++level) {
        const reference::MipLevel& to = model.levels[level];
        const auto [width, height, depth] = to.size;
        for (int i = 0; i < width * height * depth; ++i) {
            const IVec3 at{i % width, i / width % height, i / width / height};
            const reference::Color expected = box_average(model.levels[level - 1], to.size, at);
            for (size_t c = 0; c < 4; ++c) {
                const auto stored = [&](double x) {
                    return srgb && c < 3 ? reference::linear_to_srgb(x) : x;
                };
                ASSERT_NEAR(stored(to.at(at.x, at.y, at.z)[c]), stored(expected[c]), tolerance)
                    << "texel " << i << " of level " << level;
            }
        }
    }
}

template <Dimension D>
void check_generated(TextureDesc desc) {
    Random random{8};
    // Half a step of each format.
    for (const auto& [format, tolerance] : {std::pair{Format::rgba8unorm, 0.501 / 255},
                                            {Format::rgba8unorm_srgb, 0.501 / 255},
                                            {Format::r8snorm, 0.501 / 127},
                                            {Format::rgba16float, 0.501 * 0x1p-11},
                                            {Format::rgba32float, 1e-6}}) {
        SCOPED_TRACE(name_of(format));
        desc.format = format;
        desc.levels = all_levels;
        Texture<D> texture = random_texture<D>(desc, random);
        texture.generate_mips();
        expect_box_filtered(model_of(texture), format == Format::rgba8unorm_srgb, tolerance);
    }
}

TEST(Mips, AreBoxFilteredInLinearLight) {
    check_generated<Dimension::d1>({.width = 75});
    check_generated<Dimension::d2>({.width = 64, .height = 8});
    check_generated<Dimension::d2>({.width = 37, .height = 11});
    check_generated<Dimension::d2>({.width = 1, .height = 9});
    check_generated<Dimension::d2_array>({.width = 6, .height = 5, .layers = 2});
    check_generated<Dimension::cube>({.width = 5, .height = 5});
    check_generated<Dimension::d3>({.width = 5, .height = 6, .depth = 11});
}

TEST(Mips, AConstantSurvivesOddSizes) {
    for (const Format format : {Format::rgba8unorm, Format::rgba16float, Format::rg11b10ufloat}) {
        Texture2D texture{{.width = 191, .height = 47, .format = format, .levels = all_levels}};
        texture.fill(Vec4{0.3f, 1, 1e-6f, 1});
        texture.generate_mips();
        EXPECT_EQ(texture.level(7).read(), texture.read({.width = 1, .height = 1}))
            << name_of(format);
    }
}

Vec4 color_for(uint32_t level, uint32_t layer) { return {level + 1, layer + 1, 0, 1}; }

/// Draws into each layer of each level, and then reads them all.
template <Dimension D>
Texture<D> draw_into_every_part(const TextureDesc& desc) {
    const Texture<D> texture{desc};
    const auto for_each_part = [&](const auto& visit) {
        for (uint32_t level = 0; level < texture.levels(); ++level) {
            for (uint32_t layer = 0; layer < texture.level(level).depth(); ++layer)
                visit(texture.level(level).layer(layer), color_for(level, layer));
        }
    };
    for_each_part([](const Texture2D& part, Vec4 color) {
        render({.colors = {{part}}},
               [&](RenderPass& pass) { pass.draw(solid_pipeline(), {.count = 6}, color); });
    });
    for_each_part([](const Texture2D& part, Vec4 color) {
        const Painter show = [&](const Screen<Wide>& in, Discard /*discard*/) {
            return sample(part, Sampler{}, in.uv);
        };
        EXPECT_EQ(painted(part.width(), part.height(), show),
                  vector(size_t{part.width()} * part.height(), color));
    });
    return texture;
}

TEST(TextureViews, AnyLevelOfAnyLayerFaceOrSliceCanBeDrawnInto) {
    constexpr Format format = Format::rgba16float;
    const auto array = draw_into_every_part<Dimension::d2_array>(
        {.width = 133, .height = 70, .layers = 3, .format = format, .levels = all_levels});
    EXPECT_EQ(sample(array, Sampler{}, Vec2{0.5f}, Layer{2}, Level{3}), color_for(3, 2));

    const auto cubes = draw_into_every_part<Dimension::cube_array>(
        {.width = 9, .height = 9, .layers = 2, .format = format, .levels = all_levels});
    EXPECT_EQ(sample(cubes, Sampler{}, Vec3{0, -1, 0}, Layer{1}, Level{1}), color_for(1, 6 + 3));

    const auto volume = draw_into_every_part<Dimension::d3>(
        {.width = 5, .height = 3, .depth = 8, .format = format, .levels = all_levels});
    EXPECT_EQ(sample(volume, Sampler{}, Vec3{0.5f, 0.5f, 0.625f}, Level{1}), color_for(1, 2));
}

TEST(TextureViews, OutliveTheHandleTheyCameFrom) {
    Texture2D view = TextureCube{{.width = 512, .height = 512, .levels = 2}}.layer(5).level(1);
    EXPECT_EQ(view.read<Rgba8>(), vector<Rgba8>(size_t{256} * 256));
    view.fill(red);
    EXPECT_EQ(load(view, IVec2{255, 255}), red);
}

}  // namespace
}  // namespace quadrille
