// Features of the pipeline's back: tests, attachments and blending.
#include "kit.hpp"

namespace quadrille::bench {
namespace {

Texture2D target(Format format = Format::rgba8unorm) {
    return Texture2D{
        {.width = scenes::frame_width, .height = scenes::frame_height, .format = format}};
}

/// Four textured layers, with a depth test.
Frame stacked(const Pipeline<Material>& pipeline, Order order = Order::front_to_back) {
    return single_draw(cleared(target(), Depth::on), pipeline, layers(4, order),
                       Material{tiles(), trilinear_repeat()});
}

/// Discards the dark joints between the tiles.
Pipeline<Material> cutout() {
    return {corner_vertex, [](const Use::Mapped& in, const Material& material, Discard discard) {
                Wide<Vec4> texel = sample(material.texture, material.sampler, in.uv);
                discard(texel.x < 0.3f);
                return texel;
            }};
}

Pipeline<Material> stencilled(const StencilFace& face) {
    return textured({.stencil = StencilState{face}});
}

Frame into(const PassDesc& desc) { return single_draw(desc, painted(), layers(1)); }

Frame into_stored_depth(Format format) {
    PassDesc desc = cleared(target(), Depth::off);
    desc.depth = DepthAttachment{target(format)};
    return into(desc);
}

Frame into_four_targets() {
    struct Colors {
        Wide<Vec4> first, second, third, fourth;
    };
    const auto fragment = [](const Use::Mapped& in) {
        const Wide<Vec4> color{0.3f * in.uv, 0.5f, 0.5f};
        return Colors{color, 1.0f - color, 0.5f * color, color * color};
    };
    PassDesc desc = cleared(target(), Depth::off);
    while (desc.colors.size() < 4) desc.colors.push_back({target(), Vec4{}});
    return single_draw(desc, Pipeline{corner_vertex, fragment}, layers(1));
}

Frame blended_into(Format format) {
    return single_draw(cleared(target(format), Depth::off), painted({.blend = alpha_blend}),
                       layers(4));
}

void add_formats(Cases& cases, const std::string& group, Frame (*frame)(Format)) {
    for (const Format format : {Format::rgba8unorm, Format::bgra8unorm, Format::rgba8unorm_srgb,
                                Format::rgb10a2unorm, Format::rgba16float, Format::rgba32float})
        cases.push_back({group + std::string{name_of(format)}, [=] { return frame(format); }});
}

}  // namespace

Cases output_features() {
    Cases cases{
        {"visibility/front_to_back", [] { return stacked(textured()); }},
        {"visibility/back_to_front", [] { return stacked(textured(), Order::back_to_front); }},
        {"visibility/discard", [] { return stacked(cutout()); }},
        {"visibility/stencil_test", [] { return stacked(stencilled({Compare::equal})); }},
        {"visibility/stencil_write",
         [] { return stacked(stencilled({.depth_fail = StencilOp::increment_wrap})); }},

        {"attachments/one_color", [] { return into(cleared(target(), Depth::off)); }},
        {"attachments/loaded_color", [] { return into({.colors = {{target()}}}); }},
        {"attachments/four_colors", into_four_targets},
        {"attachments/depth32float", [] { return into_stored_depth(Format::depth32float); }},
        {"attachments/depth24plus_stencil8",
         [] { return into_stored_depth(Format::depth24plus_stencil8); }},
    };
    add_formats(cases, "target_format/",
                [](Format format) { return into(cleared(target(format), Depth::off)); });
    add_formats(cases, "blend/", blended_into);
    return cases;
}

}  // namespace quadrille::bench
