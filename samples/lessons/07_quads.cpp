// Lesson 7. Fragments are shaded in 2×2 quads, so that a shader can subtract from its neighbour.
#include <quadrille/inspect.hpp>
#include <quadrille/quadrille.hpp>

#include "kit/palette.hpp"
#include "kit/pictures.hpp"
#include "lessons/07_helpers.hpp"

using namespace quadrille;

/// A wide value holds one number for each of many fragments, which run in step.
struct Varyings {
    Wide<Vec4> position;
    Wide<Vec2> uv;
};

/// A floor whose horizon is near the top of the picture.
Varyings vertex(const Wide<Vec2>& xz) {
    const Wide<float> distance = xz.y;
    return {{xz.x, 0.9f * distance - 2, 0, distance}, xz * 2.0f};
}

Wide<Vec4> fragment(const Varyings& in, const Texture2D& texture) {
    probe("texels per pixel", dpdy(in.uv) * 64.0f);
    return sample(texture, Sampler{{.wrap_u = Wrap::repeat, .wrap_v = Wrap::repeat}}, in.uv);
}

Texture2D make_checks() {
    const auto texel = [](std::uint32_t i) {
        const bool left = i % 64 < 32, top = i / 64 < 32;
        return pack4x8unorm(Vec4{left == top ? paper : night, 1});
    };
    return {{.width = 64, .height = 64, .levels = all_levels}, draw(64 * 64, texel)};
}

int main() {
    const auto paint = [](const Texture2D& texture) {
        const Image image{320, 240, Vec4{night, 1}};
        draw(image, 3, vertex, fragment, Buffer<Vec2>{{-2, 1}, {2, 1}, {0, 30}}, texture);
        return image;
    };
    const Texture2D checks = make_checks();
    const Inspection seen = inspect("07_quads.html", [&] { paint(checks); });
    const Texture2D without_mips = checks.level(0);
    side_by_side({paint(without_mips), paint(checks)}).save("07_quads.png");
    overlay(seen.passes[0], OverlayKind::mip_level).image_with_legend().save("07_levels.png");

    helpers::print_quad(seen.passes[0], 48, 100);
    for (const std::uint32_t side : {64U, 16U, 4U, 2U, 1U}) helpers::print_waste(side);
}
