// A repeating texture's last texels mix with its first, however those came to be written.
#include <array>
#include <vector>

#include "support.hpp"

namespace quadrille {
namespace {

/// Larger than a tile both ways, and no multiple of one.
constexpr uint32_t width = 70;
constexpr uint32_t height = 66;

class Repeating : public testing::Test {
protected:
    /// All round the border, linear filtering must give the mean of the texels on either side.
    static void expect_seamless(const Texture2D& texture) {
        const Sampler sampler{{.wrap_u = Wrap::repeat, .wrap_v = Wrap::repeat}};
        const std::vector<float> texels = texture.read<float>();
        const uint32_t w = texture.width();
        const uint32_t h = texture.height();
        const auto expect_corner = [&](uint32_t x, uint32_t y) {
            const auto at = [&](uint32_t i, uint32_t j) { return texels[j % h * w + i % w]; };
            const float mean =
                (at(x, y) + at(x + w - 1, y) + at(x, y + h - 1) + at(x + w - 1, y + h - 1)) / 4;
            const Vec2 uv = to_float(UVec2{x, y}) / to_float(UVec2{w, h});
            EXPECT_GT(mean, 0);
            EXPECT_NEAR(sample(texture, sampler, uv, Level{0}).x, mean, 1e-2) << x << ", " << y;
        };
        for (uint32_t x = 0; x < w; ++x) expect_corner(x, 0);
        for (uint32_t y = 0; y < h; ++y) expect_corner(0, y);
    }

    static std::vector<float> ramp() {
        std::vector<float> texels(width * height);
        for (std::size_t i = 0; i < texels.size(); ++i) texels[i] = static_cast<float>(1 + i % 101);
        return texels;
    }

    static constexpr auto paint = [](const auto& x, const auto& y) {
        return to_float(1U + x + 3U * y) * Vec4{1};
    };

    Texture2D texture{{.width = width, .height = height, .format = Format::r32float, .levels = 2}};
};

TEST_F(Repeating, AfterWritesAndMips) {
    texture.write(ramp());
    texture.write(std::array{500.0f}, {.x = 0, .y = 9, .width = 1, .height = 1});
    texture.write(std::array{700.0f}, {.x = 9, .y = 0, .width = 1, .height = 1});
    expect_seamless(texture);
    texture.generate_mips();
    expect_seamless(texture.level(1));
}

TEST_F(Repeating, AfterFillsAndCopies) {
    texture.fill(Vec4{7});
    expect_seamless(texture);
    copy(Buffer{ramp()}, texture);
    expect_seamless(texture);
}

TEST_F(Repeating, AfterDrawing) {
    const std::array<Vec4, 3> corners{{{-1, -1, 0, 1}, {3, -1, 0, 1}, {-1, 3, 0, 1}}};
    draw(
        texture, 3, [](const Vec4& corner) { return corner; },
        [](const Vec4& position) { return paint(to_uint(position.x), to_uint(position.y)); },
        corners);
    expect_seamless(texture);
}

TEST_F(Repeating, AfterStoresOfRows) {
    dispatch(
        {width, height},
        [](const Wide<UVec2>& id, const StorageTexture2D& out) {
            out.store(id, paint(id.x, id.y));
        },
        StorageTexture2D{texture});
    expect_seamless(texture);
}

TEST_F(Repeating, AfterStoresOfSingleTexels) {
    dispatch(
        {width, height},
        [](UVec2 id, const StorageTexture2D& out) { out.store(id, paint(id.x, id.y)); },
        StorageTexture2D{texture});
    expect_seamless(texture);
}

}  // namespace
}  // namespace quadrille
