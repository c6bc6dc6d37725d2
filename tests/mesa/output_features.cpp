// Depth, stencil, blending and the formats of targets.
#include "features.hpp"

namespace quadrille::mesa {
namespace {

void add_depth(Features& features) {
    // Stripes that are nearer than the first sheet, level with it and further.
    Scene stripes{.draws = {{sheet({1, 0, 0, 1})}}, .depth = Format::depth16unorm};
    for (std::uint32_t i = 0; i < 3; ++i) {
        stripes.draws.push_back({.mesh = sheet({0, 1, 0, 1}, {}, {}, 0.25f * to_float(i + 1)),
                                 .viewport = conformance::cell(i, 3, 1)});
    }
    features.push_back({"depth_compare", Tolerance::within(0),
                        varied_up_to(stripes, Compare::always, [](Scene& s, Compare compare) {
                            for (std::size_t i = 1; i < 4; ++i)
                                s.draws[i].state.depth.compare = compare;
                        })});

    features.push_back(
        {"depth_unsnapped", Tolerance::within(0x1p-11),
         varied(
             Scene{.draws = {{inside(20)}}, .depth = Format::depth32float, .output = Output::depth},
             {0.0f, 0.5f}, [](Scene& s, float x) { s.draws[0].viewport.x = x; })});
    Scene depths{
        .draws = {{snapped(inside(20))}}, .depth = Format::depth32float, .output = Output::depth};
    features.push_back({"depth_values", Tolerance::within(0x1p-16),
                        varied(depths, {Shader::color, Shader::frag_depth}, set_shader)});
    const auto set_depth = [](Scene& s, const DepthState& state) {
        s.draws[0].state.depth = state;
    };
    const std::initializer_list<DepthState> slopes{
        {}, {.bias_slope_scale = -1.5f}, {.bias_slope_scale = -1.5f, .bias_clamp = -0.01f}};
    features.push_back(
        {"depth_bias_slope", Tolerance::within(0x1p-17), varied(depths, slopes, set_depth)});
    const std::initializer_list<DepthState> constants{{}, {.bias = 500}, {.bias = -1000}};
    features.push_back(
        {"depth_bias_float", Tolerance::within(0x1p-17), varied(depths, constants, set_depth)});
    depths.depth = Format::depth16unorm;
    features.push_back({"depth_bias_unorm", Tolerance::within(1.01 / 65535),
                        varied(depths, constants, set_depth)});
}

void add_stencil(Features& features) {
    // Stripes of 2, 0, 255 and 5, so that clamping and wrapping differ. Then a nearer half.
    Scene scene{.draws = {}, .depth = Format::depth24plus_stencil8, .output = Output::stencil};
    std::uint32_t stripe = 1;
    for (const auto& [op, stripes] :
         {std::pair{StencilOp::zero, 3U}, {StencilOp::invert, 2U}, {StencilOp::replace, 1U}}) {
        scene.draws.push_back(
            {.mesh = sheet({}),
             .state = {.depth = {.write = false}, .stencil = StencilState{{.pass = op}}},
             .scissor = {24 * stripe++, 0, 24 * stripes, scene_height}});
    }
    scene.draws.push_back(
        {.mesh = sheet({}, {}, {}, -0.5f), .viewport = conformance::cell(0, 1, 2)});
    scene.draws.push_back({inside(21, 40)});
    const auto add = [&](const char* name, auto last, auto state_for) {
        features.push_back({name, Tolerance::within(0),
                            varied_up_to(scene, last, [&](Scene& s, decltype(last) value) {
                                s.draws.back().state = {.depth = {.write = false},
                                                        .stencil = state_for(value)};
                            })});
    };
    using enum StencilOp;
    add("stencil_pass", decrement_wrap, [](StencilOp op) { return StencilState{{.pass = op}}; });
    add("stencil_fail", decrement_wrap, [](StencilOp op) {
        return StencilState{{Compare::not_equal, invert, keep, keep}, {Compare::never, op}};
    });
    add("stencil_depth_fail", decrement_wrap,
        [](StencilOp op) { return StencilState{{.depth_fail = op}}; });
    add("stencil_compare", Compare::always, [](Compare compare) {
        return StencilState{{compare, keep, keep, invert}};
    });
    add("stencil_masks", 3, [](int i) {
        return StencilState{.front = {Compare::less, decrement_wrap, keep, invert},
                            .read_mask = i % 2 == 0 ? std::uint8_t{0xff} : std::uint8_t{0x0a},
                            .write_mask = i / 2 == 0 ? std::uint8_t{0xff} : std::uint8_t{0x36}};
    });
}

/// One sheet over another, each of which varies in every channel.
Scene layers(Format format, Shader shader = Shader::color, float gain = 1) {
    return {.draws = {{sheet({0, 0.9f, 0.3f, 0.1f}, {0.9f, -0.8f, 0, 0.8f}, {0, 0, 0.5f, 0})},
                      {sheet(Vec4{0.1f, 0.2f, 1, 0} * gain, Vec4{0, 0.5f, -0.3f, 0.2f} * gain,
                             Vec4{0.8f, 0, -0.6f, 0.7f} * gain),
                       {},
                       shader}},
            .color = format};
}

void add_blending(Features& features) {
    // Mesa rounds the source to 8 bits, and then each of the two products.
    const Scene two_sources = layers(Format::rgba8unorm, Shader::dual_source);
    constexpr BlendFactor last = BlendFactor::src_alpha_saturated;
    features.push_back({"blend_source_factors", Tolerance::within(2),
                        varied_up_to(two_sources, last, [](Scene& s, BlendFactor factor) {
                            s.draws[1].state.blend = {{factor, BlendFactor::one_minus_src_alpha}};
                        })});
    features.push_back({"blend_destination_factors", Tolerance::within(2),
                        varied_up_to(two_sources, last, [](Scene& s, BlendFactor factor) {
                            s.draws[1].state.blend = {{BlendFactor::constant, factor}};
                        })});
    features.push_back(
        {"blend_operations", Tolerance::within(1),
         varied_up_to(layers(Format::rgba8unorm), BlendOp::max, [](Scene& s, BlendOp op) {
             s.draws[1].state.blend = {{BlendFactor::one, BlendFactor::one, op}};
         })});
    features.push_back(
        {"write_mask", Tolerance::within(1),
         varied(layers(Format::rgba8unorm),
                {WriteMask{}, {.red = false}, {.green = false}, {.blue = false}, {.alpha = false}},
                [](Scene& s, WriteMask mask) { s.draws[1].state.write_mask = mask; })});
}

void add_targets(Features& features) {
    const auto add = [&](const char* name, Format format, float gain, double difference) {
        features.push_back(
            {name, Tolerance::within(difference),
             varied(layers(format, Shader::color, gain), {Blend{}, alpha_blend, additive_blend},
                    [](Scene& s, Blend blend) { s.draws[1].state.blend = blend; })});
    };
    // Values reach 2.4, which a float target must not clamp.
    add("target_rgba32float", Format::rgba32float, 1.5f, 0x1p-21);
    add("target_rgba16float", Format::rgba16float, 1.5f, 0x1p-10);
    add("target_rg11b10ufloat", Format::rg11b10ufloat, 1.5f, 0x1p-5);
    add("target_rgba16unorm", Format::rgba16unorm, 1.5f, 2);

    const auto set_format = [](Scene& s, Format format) { s.color = format; };
    Scene blended = layers(Format::rgba8unorm);
    blended.draws[1].state.blend = alpha_blend;
    const auto formats = {Format::rgba8unorm, Format::rgba8unorm_srgb};
    features.push_back({"srgb_blend", Tolerance::within(2), varied(blended, formats, set_format)});
    features.push_back({"srgb_resolve", Tolerance::within(1),
                        varied(Scene{.draws = {{inside(22)}}, .samples = 4}, formats, set_format)});
}

}  // namespace

void add_output_features(Features& features) {
    add_depth(features);
    add_stencil(features);
    add_blending(features);
    add_targets(features);
}

}  // namespace quadrille::mesa
