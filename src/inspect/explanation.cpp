#include "inspect/explanation.hpp"

#include <quadrille/inspect/values.hpp>

#include "inspect/names.hpp"
#include "support/message.hpp"

namespace quadrille::detail {
namespace {

template <class Test>
bool every_position(const DrawRecord& draw, Test test) {
    for (std::size_t row = 0; row < draw.vertices.size(); ++row) {
        if (!test(vertex_at(draw, row).position())) return false;
    }
    return true;
}

std::string explain_clipping(const DrawRecord& draw, const std::string& primitives) {
    if (every_position(draw, [](Vec4 clip) { return clip == Vec4{0}; })) {
        return "Every position is (0, 0, 0, 0). Look for a matrix in the bindings that was never "
               "set: Mat4{} is all zeros, unlike Mat4::identity().";
    }
    if (every_position(draw, [](Vec4 clip) { return clip.w == 0; }))
        return "Every position has a w of 0. Give a point a w of 1, as in Vec4{point, 1}.";

    std::uint16_t planes = 0;
    for (const PrimitiveRecord& primitive : draw.primitives) {
        if (primitive.fate == Fate::clipped_away) planes |= primitive.planes;
    }
    const std::string_view advice =
        (planes & eye_plane) != 0 ? "Check that w is positive: is the camera facing away?"
        : (planes & near_plane) != 0 && fits_opengl_depth(draw)
            ? opengl_depth_advice
            : "What is seen has x and y from −w to w, and z from 0 to w.";
    return message(primitives, " fell outside ",
                   planes == 0 ? "the clip volume" : spell_planes(planes), ". ", advice);
}

std::string explain_zero_area(const DrawRecord& draw, const std::string& primitives) {
    const Vec4 first = vertex_at(draw, 0).position();
    if (every_position(draw, [&](Vec4 clip) { return clip == first; })) {
        return message("Every position is (", first.x, ", ", first.y, ", ", first.z, ", ", first.w,
                       "). Look for a buffer that was never filled, or a scale in the bindings "
                       "that was never set.");
    }
    return message(primitives,
                   " had no size on the screen. Check for repeated indices, "
                   "attributes that read as zero, or a flat matrix.");
}

std::string explain_culling(const PipelineDesc& pipeline, const std::string& primitives) {
    const bool runs_ccw = (pipeline.front_face == FrontFace::ccw) == (pipeline.cull == Cull::front);
    return message(primitives, " ran ", runs_ccw ? "anticlockwise" : "clockwise",
                   " in the image, which this pipeline culls as ",
                   pipeline.cull == Cull::front ? "front" : "back",
                   "-facing. Reverse the corners, or change front_face or cull.");
}

}  // namespace

bool fits_opengl_depth(const DrawRecord& draw) {
    return every_position(draw, [](Vec4 clip) { return abs(clip.z) <= clip.w; });
}

std::string explain(const DrawRecord& draw, LossStage stage, std::uint64_t lost) {
    const PipelineDesc& pipeline = draw.pipeline;
    const std::string primitives = counted(lost, primitive_noun(pipeline.topology));
    const std::string samples = counted(lost, "sample");
    switch (stage) {
        case LossStage::draw_call:
            return message("The call has a count of ", draw.arguments.count, " and ",
                           counted(draw.arguments.instances, "instance"), ", so no shader ran.");
        case LossStage::assembly:
            return message("A count of ", draw.arguments.count, " made no primitive with topology ",
                           spell(pipeline.topology), ". Check the count and any restart indices.");
        case LossStage::vertex_shader:
            return message(primitives,
                           " had a position or clip distance that is NaN or infinite. "
                           "Look for a division by zero, or a normalised zero vector.");
        case LossStage::clipping: return explain_clipping(draw, primitives);
        case LossStage::zero_area: return explain_zero_area(draw, primitives);
        case LossStage::culling: return explain_culling(pipeline, primitives);
        case LossStage::viewport:
            return message(primitives,
                           " lay beside the pixels that the viewport and the scissor admit, ",
                           spell(draw.bounds),
                           ". Positions are in clip space, not pixels: x / w "
                           "and y / w run from −1 to 1.");
        case LossStage::coverage:
            return message(
                primitives, " covered no sample. ",
                (pipeline.sample_mask & 1U) == 0
                    ? "Check the pipeline's sample_mask."
                    : "What is thinner than a pixel can fall between the sample points.");
        case LossStage::discard: return message("The fragment shader discarded ", samples, ".");
        case LossStage::sample_mask:
            return message(
                pipeline.alpha_to_coverage ? "Alpha to coverage" : "The shader's SampleMask",
                " removed ", samples, ".");
        case LossStage::stencil_test:
            return message(samples, " failed the stencil test with reference ",
                           +draw.stencil_reference,
                           ". Check what the stencil was cleared to, and what wrote to it.");
        case LossStage::depth_test:
            return message(samples, " failed the depth test, \"", spell(pipeline.depth.compare),
                           "\". Check the clear value, and what was drawn there before.");
        case LossStage::write_mask:
            return message(
                samples, " passed every test, but the pipeline writes no colour.",
                draw.has_fragment_shader ? " Check write_mask." : " It has no fragment shader.");
        case LossStage::output_color:
            return message(samples,
                           " passed every test, but left each pixel transparent or as it "
                           "was. Check the shader's colour and alpha, any binding that was never "
                           "set, and the blend.");
        case LossStage::later_draws:
            return message(samples, " passed every test, but later draws covered them all.");
        case LossStage::store: break;
    }
    return "The pass discards its attachments. Use StoreOp::store, or resolve them.";
}

}  // namespace quadrille::detail
