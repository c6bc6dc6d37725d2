// draw() calls a shader `count` times, and the shader gets its data in six ways.
#include <array>
#include <atomic>

#include "support.hpp"

namespace quadrille {
namespace {

TEST_IN_BOTH_SPELLINGS(Draw, ReturnsWhatTheShaderReturns) {
    const auto twice = [](S<uint32_t> v) { return v * 2; };
    EXPECT_EQ(draw(4, twice), (vector<uint32_t>{0, 2, 4, 6}));

    // Counts around the sizes of a warp, a batch and a thread's share.
    for (const uint32_t count : {0U, 1U, 15U, 17U, 33U, 256U, 257U, 70'001U}) {
        vector<uint32_t> expected(count);
        for (uint32_t v = 0; v < count; ++v) expected[v] = v + v;
        EXPECT_EQ(draw(count, twice), expected);
    }
}

TEST_IN_BOTH_SPELLINGS(Draw, Uniforms) {
    struct Uniforms {
        float multiplier;
    };
    const auto scale = [](S<uint32_t> v, const Uniforms& u) { return to_float(v) * u.multiplier; };
    EXPECT_EQ(draw(4, scale, Uniforms{3}), (vector<float>{0, 3, 6, 9}));
    EXPECT_EQ(draw(4, scale, Uniforms{5}), (vector<float>{0, 5, 10, 15}));
}

TEST_IN_BOTH_SPELLINGS(Draw, AttributesOrBuffers) {
    const Buffer<float> pairs{0, 1, 2, 3, 4, 5, 6, 7};
    const Buffer<float> factors{11, 22, 33, 44};
    const vector<float> expected{11, 110, 297, 572};

    struct Input {
        S<float> a, b, c;
    };
    const auto from_attributes = [](const Input& in) { return (in.a + in.b) * in.c; };
    EXPECT_EQ(draw(4, from_attributes, Attribute{.source = pairs, .offset = 0, .stride = 8},
                   Attribute{.source = pairs, .offset = 4, .stride = 8}, factors),
              expected);

    struct Buffers {
        Buffer<float> pairs, factors;
    };
    const auto by_index = [](S<uint32_t> v, const Buffers& b) {
        return (b.pairs[v * 2] + b.pairs[v * 2 + 1]) * b.factors[v];
    };
    EXPECT_EQ(draw(4, by_index, Buffers{pairs, factors}), expected);
}

TEST_IN_BOTH_SPELLINGS(Draw, TextureInTheVertexStage) {
    const Texture1D ramp{{.width = 8, .format = Format::r32float},
                         std::array<float, 8>{10, 20, 30, 40, 50, 60, 70, 80}};
    const auto read = [](S<uint32_t> v, const Texture1D& texture) {
        return sample(texture, Sampler{}, (1.75f * to_float(v) + 0.5f) / 8.0f, Level{0}).x;
    };
    EXPECT_EQ(draw(4, read, ramp), (vector<float>{10, 27.5f, 45, 62.5f}));
}

TEST_IN_BOTH_SPELLINGS(Draw, StructsAreReadAtAnyIndexAndAreZeroOutOfRange) {
    struct Item {
        Vec3 position;
        int32_t id;
        Vec2 uv;
    };
    struct Loaded {
        S<Vec3> position;
        S<int32_t> id;
        S<Vec2> uv;
    };
    const Buffer<Item> items{{{1, 2, 3}, -4, {5, 6}}, {{7, 8, 9}, -10, {11, 12}}};
    const auto from_minus_one = [](S<int32_t> v, const Buffer<Item>& buffer) {
        return buffer.template load<Loaded>(v - 1);
    };
    const vector<Item> loaded = draw<Item>(4, from_minus_one, items);
    const vector<Item> expected{{}, items[0], items[1], {}};
    for (size_t i = 0; i < 4; ++i) {
        EXPECT_EQ(loaded[i].position, expected[i].position);
        EXPECT_EQ(loaded[i].id, expected[i].id);
        EXPECT_EQ(loaded[i].uv, expected[i].uv);
    }
    EXPECT_EQ(draw<Item>(2, from_minus_one, Buffer<Item>::zeros(0))[1].id, 0);
}

template <int32_t Factor>
int32_t times(int32_t v) {
    return v * Factor;
}

TEST(Draw, ConstantsAreTemplateArguments) {
    EXPECT_EQ(draw(3, times<-7>), (vector<int32_t>{0, -7, -14}));
}

TEST(Draw, AContainerOfVerticesNeedsNoBuffer) {
    struct Vertex {
        Vec2 position;
        Vec3 color;
    };
    struct Varyings {
        Vec4 position;
        Vec3 color;
    };
    const std::array<Vertex, 3> corners{
        {{{-1, 1}, {1, 0, 0}}, {{3, 1}, {0, 1, 0}}, {{-1, -3}, {0, 0, 1}}}};
    const Image image{1, 1};
    draw(
        image, 3,
        [](const Vertex& in) {
            return Varyings{{in.position, 0, 1}, in.color};
        },
        [](const Varyings& in) {
            return Vec4{in.color, 1};
        },
        corners);
    // The pixel's centre has the weights 1/2, 1/4 and 1/4.
    EXPECT_EQ(image.at(0, 0), (Rgba8{128, 64, 64, 255}));
}

TEST(Draw, TakesBracedDescriptorsAndAnImageAsATexture) {
    const auto read = [](int32_t v, const Texture2D& texture) {
        return load(texture, IVec2{v, 0});
    };
    const Image image{2, 1};
    draw({.colors = {{image, blue}}}, {.count = 3}, fill_screen<Wide>, [] { return red; });
    EXPECT_EQ(draw({.count = 2}, read, image), (vector{blue, red}));
}

TEST(Draw, WideBoolsAndArraysComeBackPlain) {
    const auto tests = [](Wide<uint32_t> v) { return std::array{v > 1, v == 0}; };
    EXPECT_EQ(draw(3, tests),
              (vector<std::array<bool, 2>>{{false, true}, {false, false}, {true, false}}));
}

struct Counted {
    vector<uint32_t> by_shaders;
    Statistics statistics;
};

/// Draws triangles whose corners are given in pixels, counting the calls of each shader.
template <template <class> class S>
Counted count_invocations(const Buffer<Vec2>& corners) {
    const auto vertex = [](const S<Vec2>& pixel, const Storage<uint32_t>& counts) {
        counts.atomic_add(0, S<uint32_t>{1});
        return S<Vec4>{pixel.x / 480.0f - 1.0f, 1.0f - pixel.y / 200.0f, 0, 1};
    };
    const auto fragment = [](const S<Vec4>& /*position*/, const Storage<uint32_t>& counts) {
        counts.atomic_add(1, S<uint32_t>{1});
        return red;
    };
    const auto counts = Buffer<uint32_t>::zeros(2);
    const StatisticsQuery query;
    draw(PassDesc{.colors = {{Image{960, 400}}}, .statistics = query}, corners.size(), vertex,
         fragment, corners, Storage{counts});
    return {counts.read(), query.result()};
}

TEST_IN_BOTH_SPELLINGS(Draw, TwoTrianglesShadeEveryPixelOnce) {
    const Counted counted =
        count_invocations<S>({{0, 0}, {960, 0}, {0, 400}, {960, 0}, {960, 400}, {0, 400}});
    EXPECT_EQ(counted.by_shaders, (vector<uint32_t>{6, 960 * 400}));
    EXPECT_EQ(counted.statistics.vertex_invocations, 6U);
    EXPECT_EQ(counted.statistics.fragment_invocations, 960U * 400);
}

TEST_IN_BOTH_SPELLINGS(Draw, OnePixelCostsAWholeQuad) {
    const Counted counted = count_invocations<S>({{7, 5}, {8.25f, 5}, {7, 6.25f}});
    EXPECT_EQ(counted.by_shaders, (vector<uint32_t>{3, 1}));
    EXPECT_EQ(counted.statistics.fragment_invocations, 1U);
    EXPECT_EQ(counted.statistics.helper_lanes, 3U);
}

TEST(Draw, APlainShaderMayCountItsOwnCalls) {
    std::atomic<int> vertices = 0;
    std::atomic<int> fragments = 0;
    const auto vertex = [&](uint32_t v) {
        ++vertices;
        return fill_screen<Plain>(v);
    };
    draw(Image{960, 400}, 6, vertex, [&] {
        ++fragments;
        return red;
    });
    EXPECT_EQ(vertices, 6);
    EXPECT_EQ(fragments, 960 * 400);
}

TEST_IN_BOTH_SPELLINGS(Draw, FragmentBuiltins) {
    const Texture<Dimension::d2, uint32_t> target{
        {.width = 4, .height = 4, .format = Format::rgba32uint}};
    const auto fragment = [](const Screen<S>& in, S<PrimitiveIndex> primitive,
                             S<FrontFacing> front) {
        return S<UVec4>{to_uint(in.position.xy() * 2.0f), primitive.value, to_uint(front.value)};
    };
    // Both triangles run clockwise.
    for (const FrontFace face : {FrontFace::cw, FrontFace::ccw}) {
        draw(target, 6, fill_screen<Wide>, fragment, PipelineDesc{.front_face = face});
        const vector<UVec4> pixels = target.read<UVec4>();
        const uint32_t front = face == FrontFace::cw ? 1 : 0;
        EXPECT_EQ(pixels[1], (UVec4{3, 1, 0, front}));
        EXPECT_EQ(pixels[14], (UVec4{5, 7, 1, front}));
    }
}

}  // namespace
}  // namespace quadrille
