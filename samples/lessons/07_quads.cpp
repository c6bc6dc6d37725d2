// Lesson 7. Fragments are shaded in 2×2 quads, so that a shader can subtract from its neighbour.
#include <algorithm>
#include <iomanip>
#include <iostream>

#include <quadrille/inspect.hpp>
#include <quadrille/quadrille.hpp>

#include "kit/palette.hpp"
#include "kit/pictures.hpp"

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
        return pack4x8unorm(Vec4{(i % 64 < 32) == (i / 64 < 32) ? paper : night, 1});
    };
    return {{.width = 64, .height = 64, .levels = all_levels}, draw(64 * 64, texel)};
}

/// Prints the leftmost quad of a row. A lane's inputs are the position's four numbers, then uv.
void print_quad(const PassRecord& pass, std::uint32_t y) {
    const QuadRecord& quad = std::ranges::min(pass.quads, {}, [&](const QuadRecord& other) {
        return other.y == y ? other.x : pass.width;
    });
    for (const LaneRecord& lane : quad.lanes) {
        std::cout << std::fixed << std::setprecision(1) << '(' << lane.inputs[0] << ", "
                  << lane.inputs[1] << (lane.is_helper() ? ") helper " : ") covered")
                  << std::setprecision(3) << "  uv " << lane.inputs[4] << ' ' << lane.inputs[5]
                  << std::setprecision(1) << "  level " << lane.probes.back().values[0] << '\n';
    }
}

/// Fills 64×64 pixels with squares of two triangles each, and counts the lanes that this takes.
void print_waste(std::uint32_t side) {
    const std::uint32_t across = 64 / side;
    const auto grid = [&](Vec2 corner, InstanceIndex square) {
        const Vec2 cell = to_float(UVec2{square.value % across, square.value / across});
        return Vec4{(cell + corner) * (2 / to_float(across)) - 1.0f, 0, 1};
    };
    const StatisticsQuery query;
    const DrawCall squares{
        .attributes = Buffer<Vec2>{{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}},
        .instances = across * across};
    draw({.colors = {{Image{64, 64}}}, .statistics = query}, squares, grid,
         [](Vec4) { return Vec4{1}; });
    std::cout << "Side " << std::setw(2) << side << ": " << query.result().fragment_invocations
              << " fragments, " << query.result().helper_lanes << " helpers\n";
}

int main() {
    const auto paint = [](const Texture2D& texture) {
        const Image image{320, 240, Vec4{night, 1}};
        draw(image, 3, vertex, fragment, Buffer<Vec2>{{-2, 1}, {2, 1}, {0, 30}}, texture);
        return image;
    };
    const Texture2D checks = make_checks();
    const Inspection seen = inspect("07_quads.html", [&] { paint(checks); });
    side_by_side({paint(checks.level(0)), paint(checks)}).save("07_quads.png");
    overlay(seen.passes[0], OverlayKind::mip_level).image_with_legend().save("07_levels.png");

    print_quad(seen.passes[0], 100);
    for (const std::uint32_t side : {64U, 16U, 4U, 2U, 1U}) print_waste(side);
}
