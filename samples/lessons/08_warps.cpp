// Lesson 8. The lanes of a warp run in step. Where they disagree at a branch, it runs both sides.
#include <iostream>

#include <quadrille/inspect.hpp>
#include <quadrille/quadrille.hpp>

#include "kit/palette.hpp"
#include "kit/pictures.hpp"
#include "kit/player.hpp"

using namespace quadrille;

constexpr std::uint32_t width = 150, height = 90;
constexpr WarpSize warp_size = WarpSize::lanes32;

/// No attributes: indices 0, 1 and 2 become a triangle that covers the whole screen.
Vec4 vertex(std::uint32_t index) { return {index == 1 ? 3 : -1, index == 2 ? 3 : -1, 0, 1}; }

Wide<Vec4> fragment(const Wide<Vec4>& pixel, const Vec2& centre) {
    const Wide<bool> inside = distance(pixel.xy(), centre) < 30;
    const auto circle = [] { return amber; };
    const auto background = [] { return night; };
    return {branch(inside, circle, background), 1};
}

Inspection record_circle(const Image& image, float milliseconds) {
    const Vec2 centre{75 + 40 * sin(milliseconds / 500), 45};
    return inspect([&] { draw(image, 3, vertex, fragment, centre); });
}

/// Paints each warp by the sides that it was recorded as running. Every other one is paler.
Image warp_map(const std::vector<WarpRecord>& all) {
    const UVec2 block{all[0].block.width, all[0].block.height};
    const std::uint32_t across = (width + block.x - 1) / block.x;
    const Image map{width, height};
    draw(map, 3, vertex, [&](Vec4 pixel) {
        const UVec2 cell = to_uint(pixel.xy()) / block;
        const WarpRecord& warp = all[cell.y * across + cell.x];
        const bool then = warp.lanes_in(FlowStep::Kind::then) != 0;
        const bool otherwise = warp.lanes_in(FlowStep::Kind::otherwise) != 0;
        const Vec3 color = then && otherwise ? coral : then ? amber : night;
        return Vec4{mix(color, paper, to_float((cell.x + cell.y) % 2) / 6), 1};
    });
    return map;
}

Image frame(float milliseconds) {
    const Image circle{width, height};
    const Inspection seen = record_circle(circle, milliseconds);
    return side_by_side({circle, warp_map(warps(seen.passes[0], warp_size))}, 3);
}

int main() {
    const Inspection seen = record_circle(Image{width, height}, 0);
    save_page(seen, "08_warps.html");
    const WarpTotals totals = warp_totals(seen.passes[0], warps(seen.passes[0], warp_size), 0);
    std::cout << totals.uniform << " warps ran one side, and " << totals.diverged << " ran both\n"
              << totals.cost.active << " lanes worked, and " << totals.cost.idle << " waited\n";

    frame(0).save("08_warps.png");
    play("08_warps", frame);
}
