// Getting bytes into, out of and between resources.
#include <array>
#include <numeric>

#include "support.hpp"

namespace quadrille {
namespace {

using Bytes = vector<uint8_t>;

/// 4×3, holding 0 to 11.
Texture2D counting(Format format = Format::r8unorm) {
    Bytes bytes(12);
    std::iota(bytes.begin(), bytes.end(), 0);
    return {{.label = "counting", .width = 4, .height = 3, .format = format}, bytes};
}

TEST(Buffers, CopiesOfAHandleShareItsElements) {
    vector<int32_t> values{1, 2, 3, 4};
    const Buffer buffer{values};
    values[0] = 100;
    Buffer<int32_t> same = buffer;
    same.write(1, {20, 30});
    EXPECT_EQ(buffer.read(), (vector<int32_t>{1, 20, 30, 4}));
    EXPECT_EQ(buffer[4], 0);
}

TEST(Buffers, SlicesAreInBytesAndMayOverlap) {
    const Buffer<uint16_t> buffer{1, 2, 3, 4, 5};
    copy(BufferSlice{buffer, 0, 6}, BufferSlice{buffer, 2});
    EXPECT_EQ(buffer.read(), (vector<uint16_t>{1, 1, 2, 3, 5}));
    copy(BufferSlice{buffer, 10}, buffer);
    EXPECT_EQ(buffer.read(), (vector<uint16_t>{1, 1, 2, 3, 5}));
}

TEST(Copies, RegionsAreWrittenAndReadAlone) {
    Texture2D texture = counting();
    texture.write(Bytes{50, 60, 70, 80}, {.x = 1, .y = 1, .width = 2});
    EXPECT_EQ(texture.read(), (Bytes{0, 1, 2, 3, 4, 50, 60, 7, 8, 70, 80, 11}));
    EXPECT_EQ(texture.read({.x = 2, .height = 2}), (Bytes{2, 3, 60, 7}));
    EXPECT_EQ(texture.read({.x = 4}), Bytes{});
}

TEST(Copies, BetweenTexturesAndBuffers) {
    const auto buffer = Buffer<uint8_t>::zeros(6);
    copy(TextureSlice{counting(), {.x = 2, .y = 1}}, BufferSlice{buffer, 1});
    EXPECT_EQ(buffer.read(), (Bytes{0, 6, 7, 10, 11, 0}));

    const Texture3D volume{
        {.width = 4, .height = 2, .depth = 6, .format = Format::r8unorm, .levels = 2}};
    copy(BufferSlice{buffer, 1, 4}, TextureSlice{volume.level(1), {.z = 1}});
    EXPECT_EQ(volume.level(1).read(), (Bytes{0, 0, 6, 7, 10, 11}));
    EXPECT_EQ(volume.read(), Bytes(48));
}

TEST(Copies, WithinOneTextureMayOverlap) {
    const Texture2D texture = counting();
    copy(TextureSlice{texture, {.width = 3, .height = 2}}, TextureSlice{texture, {.x = 1, .y = 1}});
    EXPECT_EQ(texture.read(), (Bytes{0, 1, 2, 3, 4, 0, 1, 2, 8, 4, 5, 6}));
}

TEST(Copies, LargeOnesKeepEveryByteEvenIntoSrgb) {
    const Bytes bytes = Random{9}.bytes(size_t{701} * 503 * 4);
    const Texture2D linear{{.width = 701, .height = 503}};
    const Texture2DArray srgb{
        {.width = 701, .height = 503, .layers = 2, .format = Format::rgba8unorm_srgb}};
    copy(Buffer{bytes}, linear);
    copy(linear, srgb.layer(1));
    EXPECT_TRUE(srgb.read({.z = 1}) == bytes);
    EXPECT_TRUE(srgb.layer(0).read() == Bytes(bytes.size()));
}

TEST(Copies, ThatDoNotFitChangeNothing) {
    Texture2D texture = counting();
    Buffer<uint8_t> buffer{Bytes{1, 2, 3}, "small"};
    EXPECT_REFUSED(buffer.write(2, {7, 7}), buffer_range, "\"small\"", "first is 2", "count is 2",
                   "has 3", "smaller range");
    EXPECT_REFUSED(buffer.write(SIZE_MAX, {7, 7}), buffer_range, "\"small\"");
    EXPECT_REFUSED(copy(texture, buffer), buffer_range, "\"small\"", "12 bytes", "has 3");
    EXPECT_REFUSED(copy(buffer, texture), buffer_range, "\"small\"", "12 bytes", "has 3");
    EXPECT_REFUSED(CommandList{}.copy(texture, buffer), buffer_range, "\"small\"");
    EXPECT_REFUSED(texture.write(Bytes(11)), texture_region, "\"counting\"", "11 bytes", "are 12",
                   "exactly");
    EXPECT_REFUSED(texture.write(Bytes(6), {.x = 3, .width = 2}), texture_region, "x is 3",
                   "width is 2", "width of 4");
    EXPECT_REFUSED(texture.write(Bytes(6), {.y = 1, .height = ~0U}), texture_region, "y is 1");
    EXPECT_REFUSED(copy(counting(), TextureSlice{texture, {.x = 1}}), texture_region, "3x3x1",
                   "4x3x1", "smaller region");
    EXPECT_REFUSED(copy(counting(Format::r8snorm), texture), texture_format, "r8snorm", "r8unorm",
                   "one format");
    EXPECT_REFUSED(static_cast<void>(texture.read<float>()), texture_format, "r8unorm",
                   "elements of 4");
    EXPECT_EQ(texture.read(), counting().read());
    EXPECT_EQ(buffer.read(), (Bytes{1, 2, 3}));
}

TEST(Copies, DepthAndColourAreDifferentFormatsEvenWithTheSameBits) {
    const Texture2D depth{{.format = Format::depth32float}};
    const Texture2D color{{.format = Format::r32float}};
    EXPECT_REFUSED(copy(color, depth), texture_format, "depth32float", "r32float");
}

TEST(Copies, ABufferOfLargerTexelsIsRefused) {
    EXPECT_REFUSED(copy(Buffer{red, red, red, red}, Image(2, 2)), texture_region, "64 bytes",
                   "are 16");
}

TEST(Copies, AStencilViewCannotOverwriteDepth) {
    Texture2D both{{.format = Format::depth24plus_stencil8}};
    const Texture2D other{{.format = Format::depth24plus_stencil8}};
    EXPECT_REFUSED(copy(other.stencil(), both.stencil()), texture_view, "its depth too");
    EXPECT_REFUSED(both.stencil().write(std::array{7U}), texture_view, "its depth too");
    both.write(std::array{7U});
    EXPECT_EQ(both.read<uint32_t>(), vector{7U});
}

}  // namespace
}  // namespace quadrille
