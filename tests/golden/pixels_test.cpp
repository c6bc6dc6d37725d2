// Views of other people's memory.
#include <cfenv>
#include <cmath>

#include "support.hpp"

namespace quadrille::golden_test {
namespace {

using Bytes = std::vector<std::uint8_t>;

TEST(PixelView, TakesPaddedBottomUpBgraRows) {
    // The last row needs no padding.
    const Bytes memory{1, 2, 3, 4, 5, 6, 7, 8, 99, 99, 99, 11, 12, 13, 14, 15, 16, 17, 18};
    const Pixels image = PixelView{.memory = {memory.data(), memory.size()},
                                   .width = 2,
                                   .height = 2,
                                   .format = Format::bgra8unorm_srgb,
                                   .row_pitch = 11,
                                   .bottom_up = true};
    EXPECT_EQ(Bytes(image.samples().begin(), image.samples().end()),
              (Bytes{13, 12, 11, 14, 17, 16, 15, 18, 3, 2, 1, 4, 7, 6, 5, 8}));
}

TEST(PixelView, AlphaMayBeMeaninglessOrAbsent) {
    const Bytes memory{1, 2, 3, 4, 5, 6, 7, 8};
    const auto second = [&](AlphaChannel alpha) {
        return Pixels{{.memory = memory, .width = 2, .height = 1, .alpha = alpha}}.at(1, 0);
    };
    EXPECT_EQ(second(AlphaChannel::stored), (Value{5, 6, 7, 8}));
    EXPECT_EQ(second(AlphaChannel::ignored), (Value{5, 6, 7, 255}));
    EXPECT_EQ(second(AlphaChannel::absent), (Value{4, 5, 6, 255}));
}

TEST(PixelView, FloatsWhoseAlphaIsIgnoredAreOpaque) {
    const std::vector<float> opaque{0.5f, 2, 3, 1}, swap_chain{0.5f, 2, 3, 0};
    const PixelView readback{.memory = swap_chain,
                             .width = 1,
                             .height = 1,
                             .format = Format::rgba32float,
                             .alpha = AlphaChannel::ignored};
    const Comparison result = compare(row_of(Format::rgba32float, 1, opaque), readback);
    EXPECT_TRUE(result) << result;
}

TEST(PixelView, MustDescribeItsMemory) {
    const Bytes memory(16);
    for (const PixelView& view : {
             PixelView{memory, 0, 1},
             PixelView{memory, 5, 1},
             PixelView{memory, 2, 3},
             PixelView{memory, 2, 2, Format::rgba16float},
             PixelView{memory, 2, 2, Format::rgba8unorm, 2},
             PixelView{memory, 2, 2, Format::rgba8unorm, 9},
             PixelView{memory, 1, 3, Format::rgba8unorm, std::size_t{1} << 63U},
             PixelView{memory, 1, 1, Format::rgb10a2unorm, 0, false, AlphaChannel::absent},
         }) {
        EXPECT_THROW(Pixels{view}, ValidationError) << view.width << "x" << view.height;
    }
    EXPECT_THROW((void)filled(2, 2, red).at(2, 0), ValidationError);
}

TEST(Pixels, HoldEachFormatsValues) {
    const auto value = [](Format format, std::uint64_t texel) {
        return row_of(format, 1, std::vector{texel}).at(0, 0);
    };
    EXPECT_EQ(value(Format::r8unorm, 7), (Value{7, 7, 7, 255}));
    EXPECT_EQ(value(Format::rg16unorm, 0x0002'0001), (Value{1, 2, 0, 65535}));
    EXPECT_EQ(value(Format::rg8snorm, 0x7f80), (Value{-128, 127}));
    EXPECT_EQ(value(Format::rg32uint, 0xffff'ffff'0000'0005), (Value{5, 4294967295}));
    EXPECT_EQ(value(Format::r32sint, 0xffff'fffe), Value{-2});
    // 65535 / 1023 is 64.06, and 65535 / 3 is 21845.
    EXPECT_EQ(value(Format::rgb10a2unorm, 1U << 30U | 1023U << 10U | 1),
              (Value{64, 65535, 0, 21845}));
    EXPECT_EQ(value(Format::rgba16float, 0x7c00'7bff'0001'c100),
              (Value{-2.5, 0x1p-24, 65504, HUGE_VAL}));
    EXPECT_EQ(value(Format::rg11b10ufloat, 14U << 27U | 16U << 17U | 15U << 6U | 32),
              (Value{1.5, 2, 0.5}));
    EXPECT_EQ(value(Format::rgb9e5ufloat, 16U << 27U | 1U << 18U | 128U << 9U | 256),
              (Value{1, 0.5, 0x1p-8}));
    EXPECT_EQ(value(Format::depth16unorm, 13107), Value{double{0.2f}});
    EXPECT_EQ(value(Format::depth24plus, 0xabff'ffff), Value{1});
    EXPECT_EQ(value(Format::depth24plus_stencil8, 0x09ff'ffff), (Value{1, 9}));
    EXPECT_EQ(value(Format::depth32float_stencil8, 0xabcd'ef09'3f00'0000), (Value{0.5, 9}));
}

TEST(Pixels, LoseNoBitOfAnyFormat) {
    for (std::size_t f = 0; f < format_count; ++f) {
        const auto format = static_cast<Format>(f);
        // The lowest 8 bits are part of a channel in every format.
        for (unsigned bit = 0; bit < 8; ++bit) {
            Bytes texel(16, 0x11);
            const Pixels before = row_of(format, 1, texel);
            texel[0] ^= static_cast<std::uint8_t>(1U << bit);
            EXPECT_FALSE(compare(before, row_of(format, 1, texel)))
                << "format " << f << ", bit " << bit;
        }
    }
}

TEST(Pixels, DoNotDependOnTheRoundingMode) {
    const std::vector<std::uint32_t> depths{1, 0x55'5555, 0x80'0000, 0xff'fffe};
    const Pixels nearest = row_of(Format::depth24plus, 4, depths);
    std::fesetround(FE_DOWNWARD);
    const Pixels downward = row_of(Format::depth24plus, 4, depths);
    std::fesetround(FE_TONEAREST);
    EXPECT_TRUE(compare(nearest, downward));
}

}  // namespace
}  // namespace quadrille::golden_test
