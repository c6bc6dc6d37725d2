// Every texture format: reading it, writing it, and drawing into it.
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "reference_formats.hpp"
#include "support.hpp"

namespace quadrille {
namespace {

using reference::Color, reference::Kind, reference::Layout;

template <class T>
using Flat2D = Texture<Dimension::d2, T>;

struct NamedFormat {
    Format format;
    const char* name;
};

void PrintTo(const NamedFormat& format, std::ostream* out) { *out << format.name; }

template <class T>
Color as_color(const Vec<T, 4>& v) {
    return ClearColor{v}.rgba;
}

/// Draws each texel of one texture into the same place of another.
template <class T>
void convert(const Flat2D<T>& source, const Flat2D<T>& target) {
    const auto fragment = [](const Screen<Wide>& in, const Flat2D<T>& texture) {
        return load(texture, to_int(in.position.xy()));
    };
    draw(target, 6, fill_screen<Wide>, fragment, source);
}

template <class T>
void check_codes(Format format, const Layout& layout) {
    // Each channel of up to 16 bits runs through all its codes, in an order of its own.
    const uint32_t rows = layout.channels[0].bits == 16 ? 256 : 8;
    const size_t size = layout.bytes();
    vector<uint8_t> bytes = Random{3}.bytes(size * 256 * rows);
    for (uint32_t i = 0; i < 256 * rows; ++i) {
        uint32_t odd = 1;
        for (const reference::Field field : layout.channels) {
            if (field.bits < 32) set_code(&bytes[i * size], field, i * (odd += 14));
        }
    }
    const TextureDesc desc{.width = 256, .height = rows, .format = format};
    const Flat2D<T> texture{desc, bytes};
    const Flat2D<T> redrawn{desc};
    convert(texture, redrawn);
    const vector<uint8_t> again = redrawn.read();

    for (uint32_t i = 0; i < 256 * rows; ++i) {
        const Color exact = decode(layout, &bytes[i * size]);
        const Color loaded = as_color(load(texture, UVec2{i % 256, i / 256}));
        for (size_t c = 0; c < 4; ++c) ASSERT_PRED2(reference::within_one_ulp, loaded[c], exact[c]);
        if (std::memcmp(&again[i * size], &bytes[i * size], size) == 0) continue;
        // Some values have several codes: NaN, −1 in snorm, and those that share an exponent.
        const Color kept = decode(layout, &again[i * size]);
        for (size_t c = 0; c < 4; ++c) {
            ASSERT_TRUE(kept[c] == exact[c] || (std::isnan(kept[c]) && std::isnan(exact[c])))
                << exact[c] << " came back as " << kept[c];
        }
    }
}

template <class T>
T awkward_value(Random& random) {
    if constexpr (std::is_same_v<T, float>) {
        using Limits = std::numeric_limits<float>;
        constexpr std::array special{
            0.0f, 0.5f, 1.0f, 65520.0f, 1e30f, 1e-40f, Limits::infinity(), Limits::quiet_NaN()};
        const float unit = to_float(random.bits()) * 0x1p-32f;
        const int32_t choice = random.between(0, 7);
        const float size = choice == 0  ? special[random.bits() % special.size()]
                           : choice < 4 ? std::ldexp(unit, random.between(-26, 18))
                                        : unit;
        return random.between(0, 3) == 0 ? -size : size;
    } else {
        const T word = std::bit_cast<T>(random.bits());
        return word >> random.between(0, 31);
    }
}

template <class T>
void check_encoding(Format format, const Layout& layout, Format widest) {
    constexpr uint32_t count = 2001;
    Random random{4};
    vector<Vec<T, 4>> colors(count);
    for (Vec<T, 4>& color : colors) {
        for (size_t c = 0; c < 4; ++c) color[c] = awkward_value<T>(random);
    }
    const TextureDesc desc{.width = count, .format = format};
    const Flat2D<T> drawn{desc};
    convert(Flat2D<T>{{.width = count, .format = widest}, colors}, drawn);
    const vector<uint8_t> bytes = drawn.read();

    const Flat2D<T> stored{desc};
    const StorageTexture<Dimension::d2, T> storage{stored};
    Flat2D<T> filled{{.format = format}};
    const Flat2D<T> cleared{{.format = format}};
    for (uint32_t i = 0; i < count; ++i) {
        const uint8_t* texel = &bytes[i * layout.bytes()];
        ASSERT_TRUE(is_encoding_of(layout, texel, as_color(colors[i])))
            << testing::PrintToString(colors[i]) << " became "
            << testing::PrintToString(decode(layout, texel));
        storage.store(UVec2{i, 0}, colors[i]);
        if (i >= 100) continue;
        filled.fill(colors[i]);
        render({.colors = {{cleared, colors[i]}}});
        ASSERT_EQ(filled.read(), vector(texel, texel + layout.bytes()));
        ASSERT_EQ(cleared.read(), filled.read());
    }
    EXPECT_EQ(stored.read(), bytes);
}

class ColorFormat : public testing::TestWithParam<NamedFormat> {};

TEST_P(ColorFormat, EveryCodeDecodesAndSurvivesBeingDrawn) {
    const auto [format, name] = GetParam();
    const Layout layout = reference::texel_layout(name);
    EXPECT_EQ(name_of(format), name);
    ASSERT_EQ(bytes_per_texel(format), layout.bytes());
    switch (layout.kind) {
        case Kind::uint: return check_codes<uint32_t>(format, layout);
        case Kind::sint: return check_codes<int32_t>(format, layout);
        default: return check_codes<float>(format, layout);
    }
}

TEST_P(ColorFormat, DrawsStoresFillsAndClearsEncodeByTheRule) {
    const auto [format, name] = GetParam();
    const Layout layout = reference::texel_layout(name);
    switch (layout.kind) {
        case Kind::uint: return check_encoding<uint32_t>(format, layout, Format::rgba32uint);
        case Kind::sint: return check_encoding<int32_t>(format, layout, Format::rgba32sint);
        default: return check_encoding<float>(format, layout, Format::rgba32float);
    }
}

#define ONE(name) \
    NamedFormat { Format::name, #name }
#define WIDTHS(suffix) ONE(r##suffix), ONE(rg##suffix), ONE(rgba##suffix)
constexpr std::array color_formats{
    WIDTHS(8unorm),       WIDTHS(8snorm),     WIDTHS(8uint),        WIDTHS(8sint),
    WIDTHS(16unorm),      WIDTHS(16snorm),    WIDTHS(16uint),       WIDTHS(16sint),
    WIDTHS(16float),      WIDTHS(32uint),     WIDTHS(32sint),       WIDTHS(32float),
    ONE(rgba8unorm_srgb), ONE(bgra8unorm),    ONE(bgra8unorm_srgb), ONE(rgb10a2unorm),
    ONE(rgb10a2uint),     ONE(rg11b10ufloat), ONE(rgb9e5ufloat)};
#undef WIDTHS
#undef ONE
static_assert(color_formats.size() == static_cast<size_t>(Format::stencil8));

INSTANTIATE_TEST_SUITE_P(All, ColorFormat, testing::ValuesIn(color_formats),
                         testing::PrintToStringParamName());

TEST(Formats, TiesRoundAsDirect3DSays) {
    const auto code_of = [](Format format, float value) {
        Texture2D texture{{.format = format}};
        texture.fill(Vec4{value});
        return texture.read()[0];
    };
    EXPECT_EQ(code_of(Format::r8unorm, 0.5f), 128);
    EXPECT_EQ(code_of(Format::rgba8unorm_srgb, 0.5f), 188);
    EXPECT_EQ(code_of(Format::r8snorm, 0.5f), 64);
    EXPECT_EQ(code_of(Format::r8snorm, -0.5f), 256 - 64);
}

TEST(Formats, DepthIsDrawnAndThenLoaded) {
    const Pipeline depth_only{fill_screen<Wide>, PipelineDesc{}};
    for (const auto& [format, expected] : {std::pair{Format::depth16unorm, 16384.0 / 65535},
                                           {Format::depth24plus, 4194304.0 / 16777215},
                                           {Format::depth24plus_stencil8, 4194304.0 / 16777215},
                                           {Format::depth32float, 0.25},
                                           {Format::depth32float_stencil8, 0.25}}) {
        const Texture2D depth{{.width = 2, .format = format}};
        render({.depth = DepthAttachment{depth, 1.0f, 200}, .scissor = Scissor{0, 0, 1, 1}},
               [&](RenderPass& pass) { pass.draw(depth_only, {.count = 6}); });
        EXPECT_PRED2(reference::within_one_ulp, load(depth, IVec2{0, 0}).x, expected);
        EXPECT_EQ(load(depth, IVec2{1, 0}), (Vec4{1, 0, 0, 1})) << name_of(format);
    }
}

TEST(Formats, DepthAndStencilShareATexelButNotAView) {
    for (const Format format : {Format::depth24plus_stencil8, Format::depth32float_stencil8}) {
        Texture2D depth{{.format = format}};
        render({.depth = DepthAttachment{depth, 1.0f, 200}});
        EXPECT_EQ(load(depth.stencil(), IVec2{0, 0}), (UVec4{200, 0, 0, 1}));
        depth.stencil().fill(UVec4{7});
        EXPECT_EQ(load(depth, IVec2{0, 0}).x, 1);
        depth.fill(Vec4{0});
        EXPECT_EQ(load(depth, IVec2{0, 0}).x, 0);
        EXPECT_EQ(load(depth.stencil(), IVec2{0, 0}).x, 7U);
    }
    const Flat2D<uint32_t> stencil{{.format = Format::stencil8}};
    render({.depth = DepthAttachment{.texture = stencil, .clear_stencil = 9}});
    EXPECT_EQ(load(stencil, IVec2{0, 0}), (UVec4{9, 0, 0, 1}));
}

}  // namespace
}  // namespace quadrille
