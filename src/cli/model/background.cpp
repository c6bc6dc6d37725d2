#include "cli/model/background.hpp"

#include <quadrille/quadrille.hpp>

#include "cli/cover.hpp"
#include "model/srgb.hpp"

namespace quadrille::cli {
namespace {

constexpr Color slate{60, 66, 77, 255}, black{0, 0, 0, 255};

Vec4 premultiplied(const Color& color) {
    const Vec4 code = Vec4{color[0], color[1], color[2], color[3]} / 255.0f;
    using loader::srgb_to_linear;
    return Vec4{srgb_to_linear(code.x), srgb_to_linear(code.y), srgb_to_linear(code.z), 1} * code.w;
}

constexpr auto divide_by_alpha = [](const Pixel& in, const Texture2D& layer) {
    const Wide<Vec4> color = load(layer, to_int(in.position.xy()));
    // What is too faint for 8 bits of alpha becomes transparent black.
    return select(color.w >= 0.5f / 255, Wide<Vec4>{color.rgb() / color.w, color.w}, Wide<Vec4>{});
};

}  // namespace

void render_on_background(const Frame& frame, const std::function<void(RenderPass&)>& record) {
    // In the depth view, darker is further, and nothing is further than the background.
    const Color background =
        frame.look.background.value_or(frame.look.view == View::depth ? black : slate);
    const auto render_into = [&](const Texture2D& target) {
        render(frame.pass({.label = "model",
                           .colors = {{target, premultiplied(background)}},
                           .depth = DepthAttachment{},
                           .samples = frame.look.samples}),
               record);
    };
    if (background[3] == 255) {
        render_into(frame.picture);
        return;
    }
    // Blending and resolving leave colours multiplied by their alpha, which in a PNG would show as
    // a dark fringe. Dividing needs more than 8 bits to start from.
    const Texture2D layer{{.label = "premultiplied",
                           .width = frame.picture.width(),
                           .height = frame.picture.height(),
                           .format = Format::rgba16unorm}};
    render_into(layer);
    draw(frame.pass({.label = "straight alpha", .colors = {{frame.picture}}}), 3, cover,
         divide_by_alpha, layer, PipelineDesc{.label = "divide by alpha"});
}

}  // namespace quadrille::cli
