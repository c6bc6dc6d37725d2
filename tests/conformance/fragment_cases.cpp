// From coverage to the attachments: interpolation, tests, blending, samples and formats.
#include "scene.hpp"

namespace quadrille::conformance {
namespace {

DrawCall triangles(std::uint32_t seed) { return call_for(scatter(seed, 24, 3, 0.7f)); }

/// Some channels are out of range, and one in `period` is awkward.
Mesh with_awkward_colors(Mesh mesh, std::uint32_t period) {
    Random random{20};
    for (Vertex& vertex : mesh) {
        for (std::size_t c = 0; c < 4; ++c)
            vertex.color[c] = random.seldom_awkward(period, vertex.color[c] * 1.5f - 0.25f);
    }
    return mesh;
}

void add_interpolation(Corpus& corpus) {
    // Some cross the near plane, where new vertices need values.
    Mesh mesh = scatter(21, 24, 3, 0.7f);
    for (std::size_t i = 0; i < mesh.size(); i += 7) mesh[i].position.z -= mesh[i].position.w;
    const auto add = [&](const char* name, Show show, Program program, const Mesh& vertices) {
        Scene scene{.colors = {Format::rgba32float}, .uniforms = {show}};
        for (const Topology topology : {Topology::triangles, Topology::lines, Topology::points})
            scene.draws.push_back({call_for(vertices), {.topology = topology}, program});
        add_scene_1x_4x(corpus, std::string{"interpolation/"} + name, scene);
    };
    add("modes", Show::interpolation, Program::inputs, mesh);
    add("flat", Show::flat, Program::inputs, mesh);
    add("position", Show::position, Program::inputs, mesh);
    add("builtins", Show::builtins, Program::inputs, mesh);
    add("derivatives", Show::derivatives, Program::inputs, mesh);
    add("fine_derivatives", Show::fine_derivatives, Program::inputs, mesh);
    add("per_sample", {}, Program::per_sample, mesh);
    add("awkward", Show::interpolation, Program::inputs, with_awkward_colors(mesh, 6));
    for (Vertex& vertex : mesh) vertex.color *= 1e-39f;
    add("subnormal", {}, Program::color, mesh);
}

void add_depth(Corpus& corpus, Format format) {
    const std::string name = "depth/" + std::string{name_of(format)};
    Scene compare{.depth = format};
    for (std::uint32_t i = 0; i < 16; ++i) {
        const DepthState state{.compare = static_cast<Compare>(i % 8), .write = i < 8};
        // Three stripes: nearer than the clear value, equal to it, and further.
        for (std::uint32_t stripe = 0; stripe < 3; ++stripe) {
            compare.draws.push_back({.call = call_for(backdrop(0.625f + to_float(stripe) / 8)),
                                     .state = {.depth = state},
                                     .viewport = cell(i * 3 + stripe, 12, 4)});
        }
    }
    add_scene(corpus, name + "_compare", compare);

    Scene bias{.depth = format};
    const DrawCall call = triangles(22);
    std::uint32_t index = 0;
    for (const DepthState& state : {DepthState{.bias = -3},
                                    {.bias = 3000},
                                    {.bias_slope_scale = -1.5f},
                                    {.bias = -9000, .bias_slope_scale = 2},
                                    {.bias_slope_scale = 4, .bias_clamp = 0.02f},
                                    {.bias = -(1 << 22), .bias_clamp = -0.1f}}) {
        const Viewport viewport = cell(index++, 3, 2);
        bias.draws.push_back({call, {}, Program::discarding, viewport});
        bias.draws.push_back({call, {.depth = state, .blend = additive_blend}, {}, viewport});
    }
    add_scene(corpus, name + "_bias", bias);

    add_scene_1x_4x(corpus, name + "_only",
                    {.draws = {{call, {}, Program::depth_only}}, .colors = {}, .depth = format});
    const DrawCall awkward = call_for(with_awkward_colors(scatter(23, 24, 3, 0.7f), 12));
    add_scene_1x_4x(corpus, name + "_from_shader",
                    {.draws = {{awkward, {}, Program::depth_and_mask}}, .depth = format});
}

/// Draws under each state in a cell of its own, then paints every stencil value differently.
Scene stencil_scene(Format format, const std::vector<StencilState>& states) {
    Scene scene{.depth = format};
    const DrawCall call = call_for(scatter(24, 30, 3, 1));
    for (std::uint32_t i = 0; i < states.size(); ++i) {
        scene.draws.push_back({call,
                               {.stencil = states[i], .write_mask = write_nothing},
                               i % 2 == 0 ? Program::color : Program::discarding,
                               cell(i, 4, 2),
                               {},
                               5});
    }
    const DrawCall fill = call_for(backdrop());
    for (std::uint8_t bit = 0; bit < 3; ++bit) {
        const auto mask = static_cast<std::uint8_t>(1U << bit);
        scene.draws.push_back(
            {.call = fill,
             .state = {.depth = {Compare::always, false},
                       .stencil = StencilState{.front = {Compare::not_equal}, .read_mask = mask},
                       .write_mask = {bit == 0, bit == 1, bit == 2}}});
    }
    return scene;
}

void add_stencil(Corpus& corpus, Format format) {
    const auto add = [&](const char* name, StencilState (*state_for)(std::uint8_t)) {
        std::vector<StencilState> states;
        for (std::uint8_t i = 0; i < 8; ++i) states.push_back(state_for(i));
        add_scene_1x_4x(corpus, "stencil/" + std::string{name_of(format)} + name,
                        stencil_scene(format, states));
    };
    using Op = StencilOp;
    add("_pass", [](std::uint8_t i) { return StencilState{{.pass = Op{i}}}; });
    add("_fail", [](std::uint8_t i) { return StencilState{{Compare::less, Op{i}}}; });
    add("_depth_fail", [](std::uint8_t i) {
        return StencilState{{.depth_fail = Op{i}, .pass = Op::decrement_wrap}};
    });
    add("_compare", [](std::uint8_t i) {
        return StencilState{{Compare{i}, Op::increment_wrap, Op::keep, Op::decrement_clamp}};
    });
    add("_two_sided_masks", [](std::uint8_t i) {
        return StencilState{{Compare::greater_equal, Op::invert, Op::zero, Op::increment_clamp},
                            {Compare::not_equal, Op::replace, Op::invert, Op{i}},
                            static_cast<std::uint8_t>(0xf0U | i),
                            static_cast<std::uint8_t>(i * 37 + 6)};
    });
}

/// Each blend in a cell of its own, over a varied background.
Scene blend_scene(Format format, const std::vector<Blend>& blends, Program program,
                  std::uint32_t columns, std::uint32_t rows) {
    const DrawCall below = call_for(backdrop());
    const DrawCall call = call_for(with_awkward_colors(scatter(25, 3, 3, 2), 1000));
    Scene scene{.colors = {format}};
    for (std::uint32_t i = 0; i < blends.size(); ++i) {
        scene.draws.push_back({below, {}, Program::color, cell(i, columns, rows)});
        scene.draws.push_back({call, {.blend = blends[i]}, program, cell(i, columns, rows)});
    }
    return scene;
}

void add_blending(Corpus& corpus) {
    // clang-format off
    constexpr std::array factors{
        "zero", "one", "src", "one_minus_src", "src_alpha", "one_minus_src_alpha", "dst",
        "one_minus_dst", "dst_alpha", "one_minus_dst_alpha", "constant", "one_minus_constant",
        "src1", "one_minus_src1", "src1_alpha", "one_minus_src1_alpha", "src_alpha_saturated"};
    // clang-format on
    for (std::size_t src = 0; src < factors.size(); ++src) {
        std::vector<Blend> blends;
        for (std::size_t dst = 0; dst < factors.size(); ++dst) {
            const auto s = static_cast<BlendFactor>(src), d = static_cast<BlendFactor>(dst);
            blends.push_back({{s, d}});
            blends.push_back({{s, d, BlendOp::subtract}, {d, s, BlendOp::reverse_subtract}});
            blends.push_back({{s, d, BlendOp::reverse_subtract}, {d, s, BlendOp::subtract}});
        }
        for (const Format format : {Format::rgba8unorm, Format::rgba32float}) {
            add_scene(corpus, "blend/" + std::string{name_of(format)} + "_" + factors[src],
                      blend_scene(format, blends, Program::dual_source, 9, 6));
        }
    }

    Scene masks;
    for (std::uint32_t i = 0; i < 32; ++i) {
        const WriteMask mask{(i & 1U) != 0, (i & 2U) != 0, (i & 4U) != 0, (i & 8U) != 0};
        masks.draws.push_back(
            {.call = call_for(backdrop()),
             .state = {.blend = i < 16 ? Blend{} : alpha_blend, .write_mask = mask},
             .viewport = cell(i, 8, 4)});
    }
    add_scene(corpus, "blend/write_masks", masks);

    const PipelineDesc apart{.targets = {{alpha_blend}, {.write_mask = {false}}, {}}};
    add_scene_1x_4x(corpus, "blend/three_targets",
                    {.draws = {{triangles(26), {}, Program::three_targets},
                               {triangles(27), apart, Program::three_targets}},
                     .colors = {Format::rgba16float, Format::rg8uint, Format::r8sint},
                     .depth = Format::depth16unorm});
}

void add_formats(Corpus& corpus) {
    const DrawCall wide_range = call_for(with_awkward_colors(scatter(28, 24, 3, 0.7f), 1000));
    const DrawCall dots = call_for(with_awkward_colors(scatter(29, 700, 1, 0), 2));
    constexpr BlendComponent least{BlendFactor::one, BlendFactor::one, BlendOp::min};
    constexpr BlendComponent most{BlendFactor::one, BlendFactor::one, BlendOp::max};
    for (const Format format : color_formats()) {
        const std::string name = "format/" + std::string{name_of(format)};
        const Reads reads = reads_of(format);
        const Program program = reads == Reads::floats  ? Program::color
                                : reads == Reads::uints ? Program::uints
                                                        : Program::ints;
        const auto add = [&](const char* suffix, Scene scene, bool both) {
            scene.colors = {format};
            scene.clear = reads == Reads::floats ? scene.clear : Vec4{40, -7, 300, 1e10f};
            scene.height = 37;
            (both ? add_scene_1x_4x(corpus, name + suffix, scene)
                  : add_scene(corpus, name + suffix, scene));
        };
        add("_draw",
            {.draws = {{wide_range, {}, program},
                       {.call = dots,
                        .state = {.topology = Topology::points},
                        .program = program,
                        .starts_pass = true}}},
            true);
        if (reads != Reads::floats) continue;

        Scene blended;
        for (const Blend& blend :
             {alpha_blend, premultiplied_blend, additive_blend, Blend{least, most},
              Blend{most, least}, Blend{{BlendFactor::constant, BlendFactor::dst_alpha}}}) {
            const auto i = static_cast<std::uint32_t>(blended.draws.size() / 2);
            const Viewport viewport = cell(i, 3, 4);
            blended.draws.push_back({wide_range, {.blend = blend}, program, viewport});
            blended.draws.push_back(
                {dots, {.topology = Topology::points, .blend = blend}, program, viewport});
            blended.draws.back().call.count = 100;
        }
        add("_blend", blended, false);
    }
}

void add_passes(Corpus& corpus) {
    const Draw first{triangles(30)};
    const Draw second{.call = triangles(31), .state = {.blend = alpha_blend}, .starts_pass = true};
    const Format depth = Format::depth24plus_stencil8;
    add_scene(corpus, "pass/clear_only", {.depth = depth});
    add_scene_1x_4x(corpus, "pass/load", {.draws = {first, second}, .depth = depth});
    add_scene_1x_4x(corpus, "pass/transient",
                    {.draws = {first, second}, .depth = depth, .transient = true});
    add_scene(corpus, "pass/store_discard",
              {.draws = {first}, .samples = 4, .store = StoreOp::discard});
    add_scene_1x_4x(corpus, "pass/discard",
                    {.draws = {first, {second.call, {}, Program::discarding}}, .depth = depth});
    add_scene_1x_4x(corpus, "pass/depth_prepass",
                    {.draws = {{first.call, {.write_mask = write_nothing}, Program::depth_only},
                               {first.call, {.depth = {Compare::equal, false}}}},
                     .depth = Format::depth32float});
    add_scene_1x_4x(corpus, "pass/queries",
                    {.draws = {first,
                               {second.call, {.cull = Cull::back}, Program::discarding},
                               {second.call, {.topology = Topology::lines}}},
                     .depth = depth,
                     .counted = true});

    const DrawCall fading = call_for(with_awkward_colors(scatter(32, 24, 3, 0.7f), 20));
    add_scene(corpus, "pass/alpha_to_coverage",
              {.draws = {{fading, {.alpha_to_coverage = true}}}, .depth = depth, .samples = 4});
    Scene masked{.depth = depth, .uniforms = {Show::interpolation}};
    for (std::uint32_t mask = 0; mask < 16; ++mask) {
        masked.draws.push_back({first.call,
                                {.sample_mask = mask},
                                mask % 3 == 0 ? Program::color : Program::inputs,
                                cell(mask, 4, 4)});
    }
    add_scene_1x_4x(corpus, "pass/sample_mask", masked);
}

}  // namespace

void add_fragment_cases(Corpus& corpus) {
    add_interpolation(corpus);
    for (const Format format : depth_formats()) add_depth(corpus, format);
    for (const Format format :
         {Format::stencil8, Format::depth24plus_stencil8, Format::depth32float_stencil8}) {
        add_stencil(corpus, format);
    }
    add_blending(corpus);
    add_formats(corpus);
    add_passes(corpus);
}

}  // namespace quadrille::conformance
