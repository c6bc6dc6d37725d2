#include "cli/scene.hpp"

#include <algorithm>
#include <stdexcept>

#include <quadrille/inspect/inspection.hpp>
#include <quadrille/inspect/overlay.hpp>

#include "cli/model/model_scene.hpp"
#include "cli/showcase/showcase.hpp"
#include "support/message.hpp"

namespace quadrille::cli {
namespace {

/// With its legend, the picture must still fit in a texture.
constexpr std::uint32_t max_width_beside_legend = 16000;

OverlayKind overlay_kind(View view) {
    switch (view) {
        case View::helpers: return OverlayKind::helper_waste;
        case View::divergence: return OverlayKind::divergence;
        case View::mip_level: return OverlayKind::mip_level;
        case View::triangle_size: return OverlayKind::triangle_size;
        default: return OverlayKind::overdraw;
    }
}

/// The pass that draws the surfaces: not a shadow map's, nor a full-screen one.
bool has_color_and_depth(const PassRecord& pass) {
    return pass.attachments.size() > 1 && pass.attachments.back().is_depth;
}

}  // namespace

Scene load_scene(const std::optional<std::filesystem::path>& model) {
    // The shaders find flat normals themselves, which spares three vertices for each triangle.
    return model ? make_scene(load_model(*model, {.flat_normals = false})) : showcase::make();
}

Frame make_frame(Size size, const Camera& camera, const Look& look) {
    return {Texture2D{{.label = "picture",
                       .width = size.width,
                       .height = size.height,
                       .format = Format::rgba8unorm_srgb}},
            camera, look};
}

Texture2D draw_view(const Scene& scene, const Frame& frame) {
    if (!is_overlay(frame.look.view)) {
        scene.draw(frame);
        return frame.picture;
    }
    if (frame.look.legend && frame.picture.width() > max_width_beside_legend) {
        throw std::invalid_argument{detail::message(
            "a picture over ", max_width_beside_legend,
            " pixels wide leaves no room for a legend. Give a smaller --size, or --no-legend.")};
    }
    const Inspection inspection =
        inspect([&] { scene.draw(frame); }, {.max_quads = 0, .max_writes = 0});
    const PassRecord& surfaces =
        *std::find_if(inspection.passes.begin(), inspection.passes.end(), has_color_and_depth);
    const Overlay measured = overlay(surfaces, overlay_kind(frame.look.view));
    return frame.look.legend ? measured.image_with_legend() : measured.image();
}

}  // namespace quadrille::cli
