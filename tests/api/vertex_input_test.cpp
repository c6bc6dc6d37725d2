// From buffers and indices to a vertex shader's input.
#include <algorithm>
#include <array>

#include "reference_formats.hpp"
#include "support.hpp"

namespace quadrille {
namespace {

/// What a four-component input receives.
template <class T>
vector<Vec<T, 4>> fetched(const DrawCall& call) {
    return draw(call, [](const Wide<Vec<T, 4>>& in) { return in; });
}

template <class T>
void expect_decoded(VertexFormat format, const reference::Layout& layout) {
    constexpr uint32_t count = 301;
    const size_t size = layout.bytes();
    // Packed tightly, and then at an offset and stride that align with nothing.
    for (const size_t gap : {0U, 3U}) {
        const vector<uint8_t> bytes = Random{1}.bytes(count * (gap + size));
        const auto stride = gap == 0 ? std::nullopt : std::optional{gap + size};
        const auto results =
            fetched<T>({.attributes = Attribute{Buffer{bytes}, format, gap, stride}});
        ASSERT_EQ(results.size(), count);
        for (size_t v = 0; v < count; ++v) {
            const reference::Color exact = decode(layout, &bytes[gap + v * (gap + size)]);
            for (size_t c = 0; c < 4; ++c) {
                ASSERT_PRED2(reference::within_one_ulp, results[v][c], exact[c]);
            }
        }
    }
}

TEST(VertexInput, EveryFormatDecodes) {
#define ONE(name) \
    std::pair { VertexFormat::name, #name }
#define SIZES(name) ONE(name), ONE(name##x2), ONE(name##x4)
    for (const auto& [format, name] :
         {SIZES(uint8), SIZES(sint8), SIZES(unorm8), SIZES(snorm8), SIZES(uint16), SIZES(sint16),
          SIZES(unorm16), SIZES(snorm16), SIZES(float16), SIZES(float32), SIZES(uint32),
          SIZES(sint32), ONE(float32x3), ONE(uint32x3), ONE(sint32x3), ONE(unorm10_10_10_2),
          ONE(snorm10_10_10_2), ONE(unorm8x4_bgra)}) {
#undef SIZES
#undef ONE
        SCOPED_TRACE(name);
        const reference::Layout layout = reference::vertex_layout(name);
        switch (layout.kind) {
            case reference::Kind::uint: expect_decoded<uint32_t>(format, layout); break;
            case reference::Kind::sint: expect_decoded<int32_t>(format, layout); break;
            default: expect_decoded<float>(format, layout);
        }
    }
}

TEST(VertexInput, AnyByteButZeroIsTrue) {
    using Bools = Vec<bool, 4>;
    const Buffer<uint8_t> bytes{0, 1, 128, 0};
    const auto first = [&](VertexFormat format) {
        return fetched<bool>({.count = 1, .attributes = Attribute{bytes, format}})[0];
    };
    EXPECT_EQ(first(VertexFormat::bool8), (Bools{false, false, false, true}));
    EXPECT_EQ(first(VertexFormat::bool8x2), (Bools{false, true, false, true}));
    EXPECT_EQ(first(VertexFormat::bool8x3), (Bools{false, true, true, true}));
    EXPECT_EQ(first(VertexFormat::bool8x4), (Bools{false, true, true, false}));
}

template <template <class> class S>
struct Mixed {
    S<bool> flip;
    S<Mat2> matrix;
    S<Vec2> point;
    S<int32_t> shift;
};

TEST_IN_BOTH_SPELLINGS(VertexInput, BoolsAndMatricesInterleavedOrSeparate) {
    const auto shader = [](const Mixed<S>& in) {
        const S<Vec2> moved = in.matrix * in.point + to_float(in.shift);
        return select(in.flip, -moved, moved);
    };
    const Mat2 a{{1, 2}, {3, 4}};
    const Mat2 b{{0, 1}, {-1, 0}};
    const vector<Vec2> expected{{1 * 5 + 3 * 6 + 100, 2 * 5 + 4 * 6 + 100}, {8 + 1, -7 + 1}};
    EXPECT_EQ(draw(2, shader, Buffer<Mixed<Plain>>{{false, a, {5, 6}, 100}, {true, b, {7, 8}, -1}}),
              expected);

    // The points have extra components, which are dropped.
    const Buffer<Vec4> points{{5, 6, -1, -1}, {7, 8, -1, -1}};
    EXPECT_EQ(draw(2, shader, Buffer{false, true}, Buffer{a, b},
                   Attribute{points, VertexFormat::float32x4}, Buffer{100, -1}),
              expected);
}

/// Two attributes, then the vertex index and the instance index.
vector<UVec4> trace(const DrawCall& call) {
    struct Input {
        Wide<uint32_t> a, b;
    };
    return draw(call, [](const Input& in, Wide<VertexIndex> vertex, Wide<InstanceIndex> instance) {
        return Wide<UVec4>{in.a, in.b, vertex.value, instance.value};
    });
}

const Buffer<uint32_t> tens{10, 11, 12, 13};
const Buffer<uint32_t> twenties{20, 21, 22};

TEST(VertexInput, AStrideOfZeroRepeatsOneElement) {
    const Attribute constant{.source = twenties, .offset = 4, .stride = 0};
    EXPECT_EQ(trace({.attributes = {tens, constant}, .first = 2}),
              (vector<UVec4>{{12, 21, 2, 0}, {13, 21, 3, 0}}));
}

TEST(VertexInput, InstancesCountFromTheFirstInstance) {
    EXPECT_EQ(
        trace({.count = 2, .attributes = {tens, per_instance(twenties)}, .first_instance = 1}),
        (vector<UVec4>{{10, 21, 0, 1}, {11, 21, 1, 1}, {10, 22, 0, 2}, {11, 22, 1, 2}}));
}

TEST(VertexInput, InstancesRunOnAcrossBatches) {
    const vector<UVec4> results =
        trace({.count = 3, .attributes = {tens, twenties}, .instances = 700});
    ASSERT_EQ(results.size(), 2100U);
    for (uint32_t i = 0; i < 2100; ++i) {
        ASSERT_EQ(results[i], (UVec4{10 + i % 3, 20 + i % 3, i % 3, i / 3}));
    }
}

TEST(VertexInput, TheBaseVertexIsAddedToIndicesOfEitherWidth) {
    for (const Indices& indices :
         {Indices{Buffer<uint16_t>{9, 7, 5, 6}}, Indices{Buffer<uint32_t>{9, 7, 5, 6}},
          Indices{Buffer<uint16_t>{0, 9, 0, 7, 0, 5, 0, 6}, 1, 2}}) {
        EXPECT_EQ(trace({.attributes = {tens, twenties},
                         .indices = indices,
                         .first = 1,
                         .base_vertex = -5}),
                  (vector<UVec4>{{12, 22, 2, 0}, {10, 20, 0, 0}, {11, 21, 1, 0}}));
    }
}

TEST(VertexInput, AVertexIndexWrapsAndOutOfBoundsReadsZero) {
    // 2^30 elements of four bytes would wrap to offset 0.
    const Buffer<uint32_t> indices{0xffff'ffff, 2, (1U << 30U) - 1, 0xffff'fffe};
    EXPECT_EQ(trace({.attributes = {tens, twenties}, .indices = indices, .base_vertex = 1}),
              (vector<UVec4>{{10, 20, 0, 0}, {13, 0, 3, 0}, {0, 0, 1U << 30U, 0}, {0, 0, ~0U, 0}}));
}

TEST(VertexInput, OutOfBoundsIsPaddedLikeAnyElement) {
    const Buffer<float> floats{1, 2, 3, 4, 5};
    const auto beyond = [&](VertexFormat format, size_t offset) {
        return fetched<float>(
            {.attributes = Attribute{floats, format, offset}, .indices = Buffer<uint16_t>{2}})[0];
    };
    EXPECT_EQ(beyond(VertexFormat::float32x2, 0), (Vec4{0, 0, 0, 1}));  // Half of it exists.
    EXPECT_EQ(beyond(VertexFormat::float32x4, 0), (Vec4{0, 0, 0, 0}));
    EXPECT_EQ(beyond(VertexFormat::unorm8, 1000), (Vec4{0, 0, 0, 1}));
}

TEST(VertexInput, AnAttributeMayHaveIndicesOfItsOwn) {
    const Attributes attributes{indexed(tens, Buffer<uint16_t>{3, 0, 9}), twenties};
    EXPECT_EQ(trace({.attributes = attributes}),
              (vector<UVec4>{{13, 20, 0, 0}, {10, 21, 1, 0}, {0, 22, 2, 0}}));
}

TEST(VertexInput, BeyondItsOwnIndicesAnAttributeReadsZero) {
    EXPECT_EQ(trace({.attributes = {indexed(tens, Buffer<uint16_t>{3, 2}), twenties},
                     .indices = Buffer<uint32_t>{1, 2}}),
              (vector<UVec4>{{12, 21, 1, 0}, {0, 22, 2, 0}}));
}

TEST(VertexInput, IndirectArgumentsReplaceTheCalls) {
    const Buffer<DrawArguments> arguments{
        {.count = 2, .instances = 1, .first = 1, .base_vertex = 1, .first_instance = 2},
        {.count = 3, .first = 1}};
    DrawCall call{.attributes = {tens, per_instance(twenties)},
                  .indices = Buffer<uint16_t>{0, 2, 1},
                  .indirect = Indirect{arguments}};
    EXPECT_EQ(trace(call), (vector<UVec4>{{13, 22, 3, 2}, {12, 22, 2, 2}}));
    call.indirect = Indirect{arguments, 1};
    EXPECT_EQ(trace(call), vector<UVec4>{});  // It overruns its indices.
}

struct Corner {
    Vec3 position, normal;
    uint32_t color;
    Vec2 uv;
};

vector<Rgba8> draw_box(const DrawCall& call) {
    struct Input {
        Wide<Vec3> position, normal;
        Wide<Vec4> color;
        Wide<Vec2> uv;
    };
    struct Lit {
        Wide<Vec4> position, color;
    };
    const auto vertex = [](const Input& in, const Mat4& camera) {
        return Lit{camera * Wide<Vec4>{in.position, 1},
                   {in.color.rgb() * (0.5f + dot(in.normal, Vec3{0.1f, 0.4f, 0.25f})) +
                        0.1f * Wide<Vec3>{in.uv, 0},
                    1}};
    };
    const Image image{96, 96};
    draw(
        PassDesc{.colors = {{image}}, .depth = DepthAttachment{}}, call, vertex,
        [](const Lit& in) { return in.color; },
        perspective(0.8f, 1.0f, 1.0f, 20.0f) * look_at({3, 2.5f, 4}, {0, 0, 0}, {0, 1, 0}),
        PipelineDesc{.topology = Topology::quads});
    return image.pixels();
}

Attributes interleaved(const Buffer<Corner>& corners) {
    const auto field = [&](VertexFormat format, size_t offset) {
        return Attribute{corners, format, offset, sizeof(Corner)};
    };
    return {field(VertexFormat::float32x3, offsetof(Corner, position)),
            field(VertexFormat::float32x3, offsetof(Corner, normal)),
            field(VertexFormat::unorm8x4, offsetof(Corner, color)),
            field(VertexFormat::float32x2, offsetof(Corner, uv))};
}

TEST(VertexInput, ABoxIsTheSameHoweverItIsIndexed) {
    const Buffer<Vec3> positions{{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                 {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
    const Buffer<Vec3> normals{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    const Buffer<uint32_t> colors{0xff20'40e0, 0xffe0'8020};
    const Buffer<Vec2> uvs{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const Buffer<uint32_t> quads{1, 3, 7, 5, 0, 4, 6, 2, 2, 6, 7, 3,
                                 0, 1, 5, 4, 4, 5, 7, 6, 0, 2, 3, 1};

    vector<uint32_t> parts;
    vector<Corner> corners;
    vector<uint32_t> backwards;
    for (uint32_t i = 0; i < 24; ++i) {
        parts.insert(parts.end(), {quads[i], i / 4, i / 8 % 2, i % 4});
        corners.push_back({positions[quads[i]], normals[i / 4], colors[i / 8 % 2], uvs[i % 4]});
        backwards.push_back(23 - i);
    }

    const Buffer unindexed{corners};
    EXPECT_EQ(unindexed.size_bytes(), 864U);
    const vector<Rgba8> expected = draw_box({.attributes = interleaved(unindexed)});
    EXPECT_GT(std::count_if(expected.begin(), expected.end(), [](Rgba8 p) { return p.a != 0; }),
              2000);

    const Buffer reversed{vector<Corner>(corners.rbegin(), corners.rend())};
    const Buffer single_index{backwards};
    EXPECT_EQ(reversed.size_bytes() + single_index.size_bytes(), 960U);
    EXPECT_EQ(draw_box({.attributes = interleaved(reversed), .indices = single_index}), expected);

    const Buffer four_part{parts};
    EXPECT_EQ(positions.size_bytes() + normals.size_bytes() + colors.size_bytes() +
                  uvs.size_bytes() + four_part.size_bytes(),
              592U);
    const Attribute color{
        .source = colors, .format = VertexFormat::unorm8x4, .indices = {four_part, 2, 4}};
    EXPECT_EQ(draw_box({.attributes = {indexed(positions, {four_part, 0, 4}),
                                       indexed(normals, {four_part, 1, 4}), color,
                                       indexed(uvs, {four_part, 3, 4})}}),
              expected);
    EXPECT_EQ(draw_box({.attributes = {indexed(positions, quads), per_face(normals), color,
                                       indexed(uvs, {four_part, 3, 4})}}),
              expected);
}

TEST(VertexInput, FacesThatShareVerticesKeepTheirOwnAttributes) {
    struct Input {
        Wide<Vec2> position;
        Wide<Vec4> color;
        Wide<float> shift;
    };
    struct Colored {
        Wide<Vec4> position, color;
    };
    const auto vertex = [](const Input& in) {
        return Colored{{in.position.x + in.shift, in.position.y, 0, 1}, in.color};
    };
    const auto fragment = [](const Colored& in) { return in.color; };
    const Attributes attributes{Buffer<Vec2>{{-1, 1}, {0, 1}, {-1, -1}, {0, -1}},
                                per_face(Buffer{red, green}), per_instance(Buffer{0.0f, 1.0f})};
    const std::array<std::pair<Topology, Indices>, 3> squares{
        {{Topology::triangles, Buffer<uint16_t>{0, 1, 2, 1, 3, 2}},
         {Topology::triangle_strip, {}},
         {Topology::triangle_strip, Buffer<uint16_t>{0, 1, 2, 0xffff, 1, 3, 2}}}};
    for (const auto& [topology, indices] : squares) {
        const Image image{8, 4};
        draw(image, DrawCall{.attributes = attributes, .indices = indices}, vertex, fragment,
             PipelineDesc{.topology = topology});
        EXPECT_EQ((vector{image.at(0, 0), image.at(3, 3), image.at(4, 0), image.at(7, 3)}),
                  (vector{red8, green8, red8, green8}));
    }
}

}  // namespace
}  // namespace quadrille
