#include "raster/random_scenes.hpp"

#include <cmath>
#include <limits>
#include <random>

namespace quadrille::test {
namespace {

/// The standard fixes mt19937's numbers, but not its distributions'. No expression here draws two
/// numbers in an unspecified order.
class Generator {
public:
    explicit Generator(std::uint32_t seed) : bits_{seed} {}

    std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(bits_() % limit); }
    bool one_in(std::uint32_t n) { return below(n) == 0; }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(below(1U << 24U)) * 0x1p-24f;
    }
    template <class Enum>
    Enum any(std::uint32_t count) {
        return static_cast<Enum>(below(count));
    }
    Vec4 color() {
        return {between(-0.1f, 1.1f), between(0, 1), between(0, 1), between(-0.1f, 1.1f)};
    }

    /// Sizes are rarely a multiple of anything, and span up to three tiles.
    Scene target(std::uint32_t samples) {
        return {.width = 1 + below(150), .height = 1 + below(135), .samples = samples};
    }

    SceneDraw draw(const Scene& scene, Shape shape, Topology topology, std::size_t vertices) {
        SceneDraw made{.state = {.topology = topology},
                       .program = any<Program>(2),
                       .viewport = {0, 0, to_float(scene.width), to_float(scene.height)},
                       .scissor = {0, 0, scene.width, scene.height},
                       .counted = one_in(3)};
        for (std::size_t i = 0; i < vertices; ++i) {
            made.vertices.push_back({position(shape, made), color(), between(-1, 1)});
            if (shape == Shape::behind_eye)
                made.vertices.back().distances = {between(-0.3f, 1), between(-0.1f, 1)};
        }
        return made;
    }

    void vary_geometry(SceneDraw& draw) {
        draw.state.front_face = any<FrontFace>(2);
        if (one_in(3)) draw.state.cull = any<Cull>(3);
        draw.state.unclipped_depth = one_in(3);
        if (one_in(4)) draw.instances = 2 + below(2);
        if (one_in(8)) draw.state.sample_mask = below(16);
        if (one_in(4)) {
            Viewport& v = draw.viewport;
            v = {between(-0.3f, 0.3f) * v.width,
                 between(-0.3f, 0.3f) * v.height,
                 between(0.5f, 1.3f) * v.width,
                 between(0.5f, 1.3f) * v.height,
                 between(0, 0.4f),
                 between(0.6f, 1)};
        }
        if (one_in(4)) {
            Scissor& s = draw.scissor;
            s.x = below(s.width / 2 + 1);
            s.y = below(s.height / 2 + 1);
            s.width = below(s.width - s.x + 1);
            s.height = below(s.height - s.y + 1);
        }
        if (one_in(8)) {
            const float wild = one_in(2) ? std::nanf("") : std::numeric_limits<float>::infinity();
            Vertex& spoilt = draw.vertices[below(draw.vertices.size())];
            spoilt.position[below(4)] = wild;
        }
        if (one_in(2)) add_indices(draw);
    }

    void vary_output(SceneDraw& draw) {
        PipelineDesc& state = draw.state;
        if (one_in(4)) draw.program = Program::discarding;
        if (one_in(2)) state.depth = {any<Compare>(8), !one_in(3)};
        if (one_in(2)) state.blend = blend();
        if (one_in(6)) state.write_mask = {one_in(2), one_in(2), one_in(2), one_in(2)};
        if (one_in(3)) state.stencil = {stencil_face(), stencil_face(), mask(), mask()};
        draw.blend_constant = color();
        draw.stencil_reference = any<std::uint8_t>(one_in(2) ? 3 : 256);
    }

private:
    Vec4 position(Shape shape, const SceneDraw& draw) {
        const Vec2 pixel{2 / draw.viewport.width, 2 / draw.viewport.height};
        const std::size_t count = draw.vertices.size();
        const auto earlier = [&](std::size_t back) {
            const Vec4& p = draw.vertices[count - back].position;
            return p.xy() / p.w;
        };
        const Vec2 jitter{between(-1, 1), between(-1, 1)};
        Vec4 ndc{between(-1.2f, 1.2f), between(-1.2f, 1.2f), between(0, 1), 1};
        const auto move_to = [&](Vec2 xy) { ndc = {xy.x, xy.y, ndc.z, 1}; };
        switch (shape) {
            case Shape::ordinary: ndc.z = between(-0.1f, 1.1f); break;
            case Shape::small:
                if (count % 12 != 0) move_to(earlier(1) + jitter * pixel * 3.0f);
                break;
            case Shape::on_grid: {
                // Level depths, from a short list, make the depth test meet exact ties too.
                const Vec2 cell = pixel * (one_in(2) ? 0.5f : 0.125f);
                const Vec2 near = count % 12 == 0 ? ndc.xy() : earlier(1) + jitter * pixel * 4.0f;
                const Vec2 xy = round((near + 1.0f) / cell) * cell - 1.0f;
                return {xy.x, xy.y, static_cast<float>(count / 24 % 5) / 4, 1};
            }
            case Shape::slivers:
                if (count % 3 == 2)
                    move_to(mix(earlier(1), earlier(2), between(0, 1)) + jitter * pixel * 0.3f);
                break;
            case Shape::behind_eye:
                return {between(-2, 2), between(-2, 2), between(-0.5f, 1.5f), between(-1, 3)};
            case Shape::huge: {
                // The factor scales either the whole vertex or its distance from the view's centre.
                const float factor = one_in(3) ? 1 : std::ldexp(1.0f, any<int>(114));
                if (one_in(3)) return Vec4{ndc.x, ndc.y, ndc.z - 0.3f, between(-0.3f, 1)} * factor;
                move_to(jitter * factor);
                return ndc * between(0.5f, 2.8f);
            }
        }
        return ndc * between(0.5f, 4);
    }

    /// Each index is near the last, so primitives share edges, and some are degenerate.
    void add_indices(SceneDraw& draw) {
        const bool strip = draw.state.topology == Topology::line_strip ||
                           draw.state.topology == Topology::triangle_strip;
        const std::size_t count = draw.vertices.size();
        for (std::size_t i = 0; i < count; ++i) {
            if (strip && one_in(5)) draw.indices.push_back(restart);
            draw.indices.push_back(static_cast<std::uint32_t>((i + below(3)) % count));
        }
    }

    BlendComponent blend_component() {
        const auto factor = [&] {
            return one_in(13) ? BlendFactor::src_alpha_saturated : any<BlendFactor>(12);
        };
        const auto op = any<BlendOp>(5);
        if (op >= BlendOp::min) return {BlendFactor::one, BlendFactor::one, op};
        return {factor(), factor(), op};
    }

    Blend blend() {
        constexpr std::array common{alpha_blend, premultiplied_blend, additive_blend};
        return one_in(3) ? common[below(3)] : Blend{blend_component(), blend_component()};
    }

    StencilFace stencil_face() {
        return {any<Compare>(8), any<StencilOp>(8), any<StencilOp>(8), any<StencilOp>(8)};
    }
    std::uint8_t mask() { return one_in(2) ? 255 : any<std::uint8_t>(256); }

    std::mt19937 bits_;
};

std::uint32_t samples_for(std::uint32_t seed) { return seed % 3 == 0 ? 4 : 1; }

}  // namespace

Scene coverage_scene(std::uint32_t seed, Shape shape, Topology topology, bool wireframe) {
    Generator random{seed};
    Scene scene = random.target(samples_for(seed));
    const bool cheap =
        shape == Shape::small || shape == Shape::on_grid || topology == Topology::points;
    SceneDraw draw = random.draw(scene, shape, topology, 12 + random.below(cheap ? 1200 : 12));
    random.vary_geometry(draw);
    draw.state.wireframe = wireframe;
    draw.state.depth.compare = Compare::always;
    draw.state.stencil = StencilState{{.pass = StencilOp::increment_wrap}};
    scene.draws = {draw};
    return scene;
}

Scene state_scene(std::uint32_t seed) {
    Generator random{seed};
    Scene scene = random.target(samples_for(seed));
    if (random.one_in(2)) scene.depth_format = Format::depth24plus_stencil8;
    scene.clear_depth = random.one_in(2) ? 1.0f : 0.5f;
    for (int i = 0; i < 30; ++i) {
        const auto shape = random.any<Shape>(shape_count);
        const auto topology = random.any<Topology>(6);
        const bool cheap = shape == Shape::small || shape == Shape::on_grid;
        SceneDraw draw = random.draw(scene, shape, topology, 4 + random.below(cheap ? 400 : 6));
        draw.state.wireframe = topology >= Topology::triangles && random.one_in(8);
        random.vary_geometry(draw);
        random.vary_output(draw);
        scene.draws.push_back(draw);
        if (!random.one_in(4)) continue;
        draw.vertices = random.draw(scene, shape, topology, draw.vertices.size()).vertices;
        draw.keeps_state = true;
        scene.draws.push_back(draw);
    }
    return scene;
}

Scene crowded_scene(std::uint32_t seed, std::size_t primitives) {
    Generator random{seed};
    Scene scene{.width = 61, .height = 59, .samples = samples_for(seed)};
    for (int i = 0; i < 4; ++i) {
        SceneDraw draw = random.draw(scene, Shape::small, Topology::triangles, 3 * primitives);
        if (i == 2) random.vary_output(draw);
        scene.draws.push_back(draw);
    }
    return scene;
}

}  // namespace quadrille::test
