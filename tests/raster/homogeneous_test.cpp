// Clipped triangles against homogeneous rasterization, which never clips or snaps, and so follows
// none of the clipper's choices.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "raster/random_scenes.hpp"
#include "raster/reference.hpp"

namespace quadrille::test {
namespace {

using Real = long double;

/// Where the ray through a place on the screen meets a triangle's plane.
struct Hit {
    /// All are positive where the triangle shows: its three weights, the distances from the depth
    /// planes, and the clip distances.
    std::array<Real, 7> margins{};
    Real value = 0;

    Hit(const SceneDraw& draw, Real pixel_x, Real pixel_y) {
        const Real x = 2 * (pixel_x - draw.viewport.x) / draw.viewport.width - 1;
        const Real y = 1 - 2 * (pixel_y - draw.viewport.y) / draw.viewport.height;
        Real determinant = 0;
        for (std::size_t k = 0; k < 3; ++k) {
            const Vec4& a = draw.vertices[(k + 1) % 3].position;
            const Vec4& b = draw.vertices[(k + 2) % 3].position;
            const Real at_centre = Real{a.x} * b.y - Real{b.x} * a.y;
            margins[k] = x * (Real{a.y} * b.w - Real{b.y} * a.w) +
                         y * (Real{a.w} * b.x - Real{b.w} * a.x) + at_centre;
            determinant += at_centre * draw.vertices[k].position.w;
        }
        for (std::size_t k = 0; k < 3; ++k) {
            const Vertex& v = draw.vertices[k];
            const Real weight = margins[k] /= determinant;
            margins[3] += weight * v.position.z;
            margins[4] += weight * (Real{v.position.w} - v.position.z);
            margins[5] += weight * v.distances.x;
            margins[6] += weight * v.distances.y;
            value += weight * v.value;
        }
        if (draw.state.unclipped_depth) margins[3] = margins[4] = 1;
        value /= margins[0] + margins[1] + margins[2];
    }
};

/// Judges a pixel by the corners of a small square around its centre, if they agree. Returns
/// whether the triangle is sure to show there.
bool check_pixel(const SceneDraw& draw, const Sample& sample, Vec2 centre, Real tolerance) {
    const Real x = centre.x;
    const Real y = centre.y;
    constexpr Real reach = 1.0L / 32;
    const std::array<Hit, 4> hits{{{draw, x - reach, y - reach},
                                   {draw, x + reach, y - reach},
                                   {draw, x - reach, y + reach},
                                   {draw, x + reach, y + reach}}};
    bool inside = true;
    for (std::size_t m = 0; m < hits[0].margins.size(); ++m) {
        const auto count =
            std::ranges::count_if(hits, [m](const Hit& h) { return h.margins[m] > 0; });
        inside = inside && count == 4;
        if (count != 0) continue;
        EXPECT_EQ(sample.stencil, 0U);
        return false;
    }
    if (!inside) return false;
    const auto [low, high] = std::ranges::minmax(hits, {}, &Hit::value);
    EXPECT_EQ(sample.stencil, 1U);
    EXPECT_GE(sample.values[0], low.value - tolerance);
    EXPECT_LE(sample.values[0], high.value + tolerance);
    return true;
}

constexpr std::uint32_t size = 32;

Scene one_triangle(std::uint32_t seed) {
    const Shape shape = seed % 2 == 0 ? Shape::behind_eye : Shape::huge;
    const SceneDraw random = coverage_scene(seed, shape, Topology::triangles).draws[0];
    const SceneDraw draw{.state = {.unclipped_depth = random.state.unclipped_depth,
                                   .depth = random.state.depth,
                                   .stencil = random.state.stencil},
                         .vertices = {random.vertices.begin(), random.vertices.begin() + 3},
                         .viewport = {0, 0, size, size},
                         .scissor = {0, 0, size, size}};
    return {.width = size, .height = size, .draws = {draw}};
}

bool is_finite(const Vertex& v) {
    return std::isfinite(v.position.x + v.position.y + v.position.z + v.position.w);
}

TEST(Clipping, AgreesWithHomogeneousRasterization) {
    std::size_t shown = 0;
    for (std::uint32_t seed = 0; seed < 2000; ++seed) {
        const Scene scene = one_triangle(seed);
        if (!std::ranges::all_of(scene.draws[0].vertices, is_finite)) continue;
        const Frame frame = draw_with_engine(scene);
        // The reference supplies only the documented bound on rounding.
        const ExpectedFrame bounds = draw_with_reference(scene);
        for (std::uint32_t i = 0; i < size * size; ++i) {
            const UVec2 pixel{i % size, i / size};
            shown += check_pixel(scene.draws[0], frame.samples[i], to_float(pixel) + 0.5f,
                                 bounds.samples[i].values[0].error);
            ASSERT_FALSE(HasFailure()) << "seed " << seed << ", at " << pixel.x << ", " << pixel.y;
        }
    }
    EXPECT_GT(shown, 50'000U);
}

}  // namespace
}  // namespace quadrille::test
