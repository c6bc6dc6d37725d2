#include "cli/showcase/lens.hpp"

#include <quadrille/quadrille.hpp>

#include "cli/cover.hpp"
#include "cli/showcase/spiral.hpp"

namespace quadrille::cli::showcase {
namespace {

struct Lens {
    Texture2D sharp;
    Sampler bilinear;
    float focus;
    Vec2 widest_blur;  ///< A radius, in texture coordinates.
    std::array<Vec2, 16> taps;
};

/// From 0 near the plane of focus to 1 far from it.
Wide<float> blur_at(const Wide<float>& distance, const Lens& lens) {
    return saturate(2.6f * abs(1.0f - lens.focus / distance) - 0.3f);
}

constexpr auto develop = [](const Pixel& in, const Lens& lens) {
    const Wide<Vec4> centre = sample(lens.sharp, lens.bilinear, in.uv, Level{0});
    // On a sharp object's outline the distance is a mix, so the sharpest neighbour decides.
    Wide<float> blur = blur_at(centre.w, lens);
    for (const Offset side : {Offset{-1, 0}, Offset{1, 0}, Offset{0, -1}, Offset{0, 1}})
        blur = min(blur, blur_at(sample(lens.sharp, lens.bilinear, in.uv, Level{0}, side).w, lens));
    Wide<Vec4> sum{centre.rgb(), 1};
    branch(blur > 0.0f, [&] {
        for (const Vec2 tap : lens.taps) {
            const Wide<Vec4> other =
                sample(lens.sharp, lens.bilinear, in.uv + tap * lens.widest_blur * blur, Level{0});
            // Sharper neighbours count for less, or they would bleed into what lies behind them.
            sum += Wide<Vec4>{other.rgb(), 1} * saturate(blur_at(other.w, lens) / blur);
        }
    });
    const Wide<Vec2> off_centre = in.uv - 0.5f;
    return Wide<Vec4>{sum.rgb() / sum.w * (1.0f - 1.1f * dot(off_centre, off_centre)), 1};
};

}  // namespace

void apply_lens(const Frame& frame, const Texture2D& sharp, float focus) {
    const Vec2 size = frame.size();
    const float widest_pixels = 0.006f * min(size.x, size.y);
    draw(frame.pass({.label = "lens", .colors = {{frame.picture}}}), 3, cover, develop,
         Lens{sharp, Sampler{}, focus, widest_pixels / size, spiral<16>()},
         PipelineDesc{.label = "depth of field"});
}

}  // namespace quadrille::cli::showcase
