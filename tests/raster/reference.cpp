#include "raster/reference.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "raster/reference_geometry.hpp"
#include "raster/reference_output.hpp"

namespace quadrille::test {
namespace {

using Corners = std::vector<ScreenVertex>;
using Weights = std::array<double, 3>;

/// The interpolation bound of docs/rules.md, for each unit of thinness and of value.
constexpr double unit_error = 0x1p-21;

double ratio(std::int64_t a, std::int64_t b) {
    return static_cast<double>(a) / static_cast<double>(b);
}

Weights weights_at(const Corners& c, Point p) {
    if (c.size() == 1) return {1, 0, 0};
    if (c.size() == 2) {
        const Point along = c[1].at - c[0].at;
        const double t = ratio(dot(p - c[0].at, along), dot(along, along));
        return {1 - t, t, 0};
    }
    const std::int64_t whole = area(c[0].at, c[1].at, c[2].at);
    return {ratio(area(p, c[1].at, c[2].at), whole), ratio(area(c[0].at, p, c[2].at), whole),
            ratio(area(c[0].at, c[1].at, p), whole)};
}

/// One plus the most that a weight changes across the bounding box, grown by a pixel.
double thinness(const Corners& c) {
    Point size;
    for (const ScreenVertex& a : c) {
        for (const ScreenVertex& b : c)
            size = {std::max(size.x, a.at.x - b.at.x), std::max(size.y, a.at.y - b.at.y)};
    }
    const Weights here = weights_at(c, c[0].at);
    const Weights right = weights_at(c, c[0].at + Point{size.x + 256, 0});
    const Weights below = weights_at(c, c[0].at + Point{0, size.y + 256});
    double most = 0;
    for (std::size_t k = 0; k < 3; ++k)
        most = std::max(most, std::abs(right[k] - here[k]) + std::abs(below[k] - here[k]));
    return 1 + most;
}

struct Interpolator {
    const Corners& corners;
    double relative_error;
    Weights weights;

    [[nodiscard]] Bounded linear(double ScreenVertex::*field) const {
        Bounded sum;
        for (std::size_t k = 0; k < corners.size(); ++k) {
            sum.value += weights[k] * corners[k].*field;
            sum.error = std::max(sum.error, relative_error * std::abs(corners[k].*field));
        }
        return sum;
    }

    [[nodiscard]] Bounded depth() const {
        const bool level = std::all_of(corners.begin(), corners.end(),
                                       [&](const ScreenVertex& v) { return v.z == corners[0].z; });
        return level ? Bounded{corners[0].z, 0} : linear(&ScreenVertex::z);
    }

    [[nodiscard]] Bounded perspective() const {
        const Bounded inverse_w = linear(&ScreenVertex::inverse_w);
        Interpolator corrected{corners, inverse_w.error / std::abs(inverse_w.value), weights};
        // So near the horizon, 1/w may have lost every bit.
        if (corrected.relative_error > 0.5) return {0, std::numeric_limits<double>::infinity()};
        for (std::size_t k = 0; k < corners.size(); ++k)
            corrected.weights[k] *= corners[k].inverse_w / inverse_w.value;
        Bounded result = corrected.linear(&ScreenVertex::perspective);
        result.error = std::max(result.error, corrected.relative_error * std::abs(result.value));
        return result;
    }
};

class Rasterizer {
public:
    explicit Rasterizer(const Scene& scene) : scene_{scene} {
        frame.samples.assign(scene.place(0, 0, scene.samples),
                             {.depth = as_stored({scene.clear_depth, 0})});
    }

    void add(const SceneDraw& draw) {
        draw_ = &draw;
        frame.passed.emplace_back();
        for (const ScreenPrimitive& primitive : screen_primitives(draw)) add(primitive);
    }

    ExpectedFrame frame;

private:
    void add(const ScreenPrimitive& primitive) {
        const Corners& c = primitive.corners;
        const double error = unit_error * thinness(c);
        const Scissor& scissor = draw_->scissor;
        Point low = c[0].at;
        Point high = low;
        for (const ScreenVertex& v : c) {
            low = {std::min(low.x, v.at.x), std::min(low.y, v.at.y)};
            high = {std::max(high.x, v.at.x), std::max(high.y, v.at.y)};
        }
        const auto within = [](std::int64_t pixel, std::uint32_t first, std::uint32_t count) {
            return static_cast<std::uint32_t>(
                std::clamp<std::int64_t>(pixel, first, first + count));
        };
        const std::uint32_t left = within(low.x / 256 - 2, scissor.x, scissor.width);
        const std::uint32_t right = within(high.x / 256 + 3, scissor.x, scissor.width);
        const std::uint32_t top = within(low.y / 256 - 2, scissor.y, scissor.height);
        const std::uint32_t bottom = within(high.y / 256 + 3, scissor.y, scissor.height);
        for (std::uint32_t y = top; y < bottom; ++y) {
            for (std::uint32_t x = left; x < right; ++x) add_pixel(primitive, error, x, y);
        }
    }

    void add_pixel(const ScreenPrimitive& primitive, double error, std::uint32_t x,
                   std::uint32_t y) {
        static constexpr std::array<Point, 4> pattern{{{-32, -96}, {96, -32}, {-96, 32}, {32, 96}}};
        const auto number = static_cast<std::uint32_t>(frame.passed.size());
        if (draw_->program == Program::discarding && is_hole(x, y, number)) return;
        const Corners& c = primitive.corners;
        const Point centre{256 * x + 128, 256 * y + 128};
        for (std::uint32_t s = 0; s < scene_.samples; ++s) {
            const Point sample = scene_.samples == 1 ? centre : centre + pattern[s];
            if (!covers(c, centre, sample) || !in_viewport(sample) ||
                (draw_->state.sample_mask >> s & 1U) == 0)
                continue;
            ExpectedSample& stored = frame.samples[scene_.place(x, y, s)];
            const Bounded depth = Interpolator{c, error, weights_at(c, sample)}.depth();
            if (!passes_tests(stored, depth, primitive.front_facing)) continue;

            const Interpolator at{c, error, weights_at(c, centre)};
            const bool has_linear = draw_->program != Program::simple;
            stored.values = {at.perspective(),
                             has_linear ? at.linear(&ScreenVertex::linear) : Bounded{}, at.depth(),
                             at.linear(&ScreenVertex::inverse_w)};
            stored.identity = {number, source_of(primitive.provoking_vertex, primitive.instance),
                               primitive.index, primitive.front_facing ? 1U : 0U};
            blend(stored.color, draw_->vertices[primitive.provoking_vertex].color);
        }
    }

    [[nodiscard]] bool covers(const Corners& c, Point centre, Point sample) const {
        if (c.size() == 3) return triangle_covers(c[0].at, c[1].at, c[2].at, sample);
        if (c.size() == 1) return point_covers(c[0].at, centre);
        return scene_.samples == 1 ? line_exits_diamond(c[0].at, c[1].at, centre)
                                   : rectangle_covers(c[0].at, c[1].at, sample);
    }

    [[nodiscard]] bool in_viewport(Point sample) const {
        const auto within = [](std::int64_t at, double start, double length) {
            return at >= std::llrint(256 * start) && at < std::llrint(256 * (start + length));
        };
        const Viewport& v = draw_->viewport;
        return within(sample.x, v.x, v.width) && within(sample.y, v.y, v.height);
    }

    [[nodiscard]] Bounded as_stored(Bounded depth) const {
        if (scene_.depth_format == Format::depth32float_stencil8) return depth;
        constexpr double largest = 0xff'ffff;
        return {std::rint(depth.value * largest), std::ceil(depth.error * largest)};
    }

    [[nodiscard]] Bounded in_depth_range(Bounded depth) const {
        const auto limit = [&](double z) {
            return std::clamp<double>(z, draw_->viewport.min_depth, draw_->viewport.max_depth);
        };
        const bool pinned = limit(depth.value - depth.error) == limit(depth.value + depth.error);
        return {limit(depth.value), pinned ? 0 : depth.error};
    }

    /// The stencil and depth tests, with their writes.
    bool passes_tests(ExpectedSample& stored, Bounded z, bool front_facing) {
        const DepthState& depth = draw_->state.depth;
        const StencilState stencil = draw_->state.stencil.value_or(StencilState{});
        const StencilFace& face = front_facing ? stencil.front : stencil.back;
        z = as_stored(in_depth_range(z));
        const double doubt = z.error + stored.depth.error;
        if (depth.compare != Compare::always && depth.compare != Compare::never && doubt > 0 &&
            std::abs(z.value - stored.depth.value) <= doubt)
            stored.undecided = true;

        const std::uint32_t reference = draw_->stencil_reference;
        const bool stencil_passes =
            holds(reference & stencil.read_mask, face.compare, stored.stencil & stencil.read_mask);
        const bool passes = stencil_passes && holds(z.value, depth.compare, stored.depth.value);
        const StencilOp op = passes ? face.pass : stencil_passes ? face.depth_fail : face.fail;
        stored.stencil = (stencil_after(op, stored.stencil, reference) & stencil.write_mask) |
                         (stored.stencil & (255U - stencil.write_mask));
        if (passes && depth.write) stored.depth = z;
        frame.passed.back().value += passes ? 1 : 0;
        frame.passed.back().error += stored.undecided ? 1 : 0;
        return passes;
    }

    void blend(std::array<std::uint8_t, 4>& stored, const Vec4& color) const {
        Blender blender{};
        for (std::size_t c = 0; c < 4; ++c) {
            blender.source[c] = std::clamp(color[c], 0.0f, 1.0f);
            blender.destination[c] = static_cast<float>(stored[c]) / 255;
            blender.constant[c] = std::clamp(draw_->blend_constant[c], 0.0f, 1.0f);
        }
        const WriteMask& mask = draw_->state.write_mask;
        const std::array written{mask.red, mask.green, mask.blue, mask.alpha};
        for (std::size_t c = 0; c < 4; ++c) {
            const double result = std::clamp(blender.channel(draw_->state.blend, c), 0.0f, 1.0f);
            if (written[c]) stored[c] = static_cast<std::uint8_t>(std::lrint(result * 255));
        }
    }

    const Scene& scene_;
    const SceneDraw* draw_ = nullptr;
};

}  // namespace

ExpectedFrame draw_with_reference(const Scene& scene) {
    Rasterizer rasterizer{scene};
    for (const SceneDraw& draw : scene.draws) rasterizer.add(draw);
    return std::move(rasterizer.frame);
}

}  // namespace quadrille::test
