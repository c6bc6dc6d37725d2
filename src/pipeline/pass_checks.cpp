// Whether a pass's descriptor makes sense, and whether a pipeline fits the pass.
#include <cmath>

#include "pipeline/recorded_pass.hpp"
#include "resource/texture_data.hpp"
#include "support/message.hpp"

namespace quadrille::detail {
namespace {

std::uint32_t samples_of(const AnyTexture& texture) {
    return texture.dimension() == Dimension::multisampled ? multisample_count : 1;
}

/// Checks the attachments one by one against those before.
class AttachmentChecker {
public:
    explicit AttachmentChecker(const std::string& pass) : pass_{pass} {}

    /// `field` is called only to word an error.
    template <class Field>
    void add(const AnyTexture& texture, bool wants_color, Field field) {
        const auto refuse = [&](const auto&... why) {
            fail(ErrorCode::pass_attachments, pass_, ": ", field(), " is ", data_of(texture).name,
                 ", ", why...);
        };
        if (texture.dimension() != Dimension::d2 &&
            texture.dimension() != Dimension::multisampled) {
            refuse("which is not one 2D image. Pick one with layer().");
        }
        if (info(texture.format()).is_color() != wants_color) {
            refuse("whose format is ", name_of(texture.format()), ". Use a ",
                   wants_color ? "colour" : "depth or stencil", " format here.");
        }
        if (!seen_.empty() && (texture.width() != width || texture.height() != height)) {
            refuse("which is ", texture.width(), "x", texture.height(),
                   ", but the first attachment is ", width, "x", height, ". Make them one size.");
        }
        Handle drawn = texture.handle();
        drawn.part.levels = 1;
        for (const Handle& earlier : seen_) {
            if (overlap(earlier, drawn))
                refuse("which is already attached. Give each attachment its own texture.");
        }
        seen_.push_back(drawn);
        width = texture.width();
        height = texture.height();
    }

    std::uint32_t width = 0, height = 0;

private:
    const std::string& pass_;
    std::vector<Handle> seen_;
};

void check_color_samples(const std::string& name, std::size_t i, const ColorAttachment& color,
                         std::uint32_t samples) {
    const std::uint32_t own = samples_of(color.texture);
    if (own > samples) {
        fail(ErrorCode::pass_samples, name, ": samples is 1, but colors[", i,
             "].texture is multisampled. Set samples to 4, or leave it out.");
    }
    if (color.resolve && (own == 1 || samples_of(*color.resolve) != 1 ||
                          color.resolve->format() != color.texture.format())) {
        fail(ErrorCode::pass_samples, name, ": colors[", i, "] resolves ", own, " samples of ",
             name_of(color.texture.format()), " into ", samples_of(*color.resolve), " of ",
             name_of(color.resolve->format()),
             ". Resolve a multisampled texture into an ordinary one of the same format.");
    }
    if ((color.resolve || own < samples) &&
        info(color.texture.format()).packing.scalar() != ScalarType::f32) {
        fail(ErrorCode::pass_samples, name, ": colors[", i, "] has the format ",
             name_of(color.texture.format()),
             ", whose integers cannot be averaged. Draw into a multisampled texture, with no "
             "resolve.");
    }
}

void check_depth(const std::string& name, const DepthAttachment& depth, std::uint32_t samples) {
    if (depth.clear && !(*depth.clear >= 0 && *depth.clear <= 1)) {
        fail(ErrorCode::pass_clear, name, ": depth.clear is ", *depth.clear,
             ". Choose from 0, the near plane, to 1, the far plane.");
    }
    if (!depth.texture && (!depth.clear || !depth.clear_stencil)) {
        fail(ErrorCode::pass_clear, name,
             ": depth.clear or depth.clear_stencil is empty, but there is no texture to load from. "
             "Set depth.texture, or clear both.");
    }
    if (depth.texture && samples_of(*depth.texture) != samples) {
        fail(ErrorCode::pass_samples, name, ": samples is ", samples, ", but depth.texture has ",
             samples_of(*depth.texture), ". Use a depth texture with as many, or none.");
    }
}

void check_target(const RecordedPass& pass, const PipelineData& pipeline, std::size_t i) {
    const ColorTarget target = pipeline.target(i);
    if (target.write_mask == write_nothing) return;
    const Packing& packing = pass.framebuffer.colors[i];
    const std::string_view format = name_of(pass.desc.colors[i].texture.format());
    const bool needs_alpha = any_factor(target.blend, [](BlendFactor f) {
        return f == BlendFactor::src_alpha || f == BlendFactor::one_minus_src_alpha ||
               f == BlendFactor::src_alpha_saturated;
    });
    const std::size_t needed = needs_alpha ? 4 : packing.channel_count();
    if (i >= pipeline.colors.size() || pipeline.colors[i].type != packing.scalar() ||
        pipeline.colors[i].components < needed) {
        fail(ErrorCode::pipeline_outputs, pipeline.name, ": colors[", i, "] of ", pass.name, " is ",
             format, needs_alpha ? ", blended by alpha" : "", ", so output ", i,
             " of the fragment shader needs ", needed, " or more components of type ",
             packing.scalar() == ScalarType::f32   ? "float. Return a Vec4"
             : packing.scalar() == ScalarType::u32 ? "uint32_t. Return a UVec4"
                                                   : "int32_t. Return an IVec4",
             ", or set that write_mask to write_nothing.");
    }
    if (target.blend != Blend{} && packing.scalar() != ScalarType::f32) {
        fail(ErrorCode::pipeline_blend, pipeline.name, ": blend is set, but colors[", i, "] of ",
             pass.name, " is ", format,
             ", whose integers cannot be blended. Turn blending off for it in targets.");
    }
}

}  // namespace

Framebuffer check_attachments(const std::string& name, const PassDesc& desc) {
    const bool depth_texture = desc.depth && desc.depth->texture;
    if ((desc.colors.empty() && !depth_texture) || desc.colors.size() > max_color_attachments) {
        fail(ErrorCode::pass_attachments, name, ": colors has ", desc.colors.size(),
             " entries. Give from 1 to ", max_color_attachments, ", or none and a depth texture.");
    }
    Framebuffer framebuffer;
    AttachmentChecker checker{name};
    for (std::size_t i = 0; i < desc.colors.size(); ++i) {
        const ColorAttachment& color = desc.colors[i];
        checker.add(color.texture, true, [i] { return message("colors[", i, "].texture"); });
        if (color.resolve)
            checker.add(*color.resolve, true, [i] { return message("colors[", i, "].resolve"); });
        framebuffer.colors.push_back(packing_of(color.texture));
        framebuffer.samples = std::max(framebuffer.samples, samples_of(color.texture));
    }
    if (depth_texture) {
        checker.add(*desc.depth->texture, false, [] { return "depth.texture"; });
        framebuffer.samples = std::max(framebuffer.samples, samples_of(*desc.depth->texture));
    }
    if (desc.depth)
        framebuffer.depth_stencil =
            &info(depth_texture ? desc.depth->texture->format() : Format::depth32float_stencil8);
    framebuffer.width = checker.width;
    framebuffer.height = checker.height;
    framebuffer.samples = desc.samples.value_or(framebuffer.samples);

    if (framebuffer.samples != 1 && framebuffer.samples != multisample_count) {
        fail(ErrorCode::pass_samples, name, ": samples is ", framebuffer.samples,
             ". Choose 1 or 4.");
    }
    for (std::size_t i = 0; i < desc.colors.size(); ++i)
        check_color_samples(name, i, desc.colors[i], framebuffer.samples);
    if (desc.depth) check_depth(name, *desc.depth, framebuffer.samples);
    return framebuffer;
}

void check_viewport(const std::string& name, const Viewport& v) {
    constexpr auto size = static_cast<float>(max_texture_size);
    const auto fits = [](float start, float length) {
        return length >= 0 && length <= size && start >= -2 * size && start + length < 2 * size;
    };
    if (!fits(v.x, v.width) || !fits(v.y, v.height)) {
        fail(ErrorCode::pass_viewport, name, ": the viewport is ", v.width, "x", v.height, " at (",
             v.x, ", ", v.y, "). Keep its size from 0 to ", size, ", and its edges within ",
             2 * size, " of the origin.");
    }
    if (!(v.min_depth >= 0 && v.min_depth <= v.max_depth && v.max_depth <= 1)) {
        fail(ErrorCode::pass_viewport, name, ": the viewport's min_depth is ", v.min_depth,
             " and its max_depth is ", v.max_depth,
             ". Keep both from 0 to 1, in that order; to reverse depth, change the projection.");
    }
}

void check_scissor(const std::string& name, const Scissor& s, const Framebuffer& framebuffer) {
    if (std::uint64_t{s.x} + s.width > framebuffer.width ||
        std::uint64_t{s.y} + s.height > framebuffer.height) {
        fail(ErrorCode::pass_scissor, name, ": the scissor is ", s.width, "x", s.height, " at (",
             s.x, ", ", s.y, "), but the attachments are ", framebuffer.width, "x",
             framebuffer.height, ". Keep it inside them.");
    }
}

void check_compatible(const RecordedPass& pass, const PipelineData& pipeline) {
    const Framebuffer& framebuffer = pass.framebuffer;
    const PipelineDesc& desc = pipeline.desc;
    if (!desc.targets.empty() && desc.targets.size() != framebuffer.colors.size()) {
        fail(ErrorCode::pipeline_outputs, pipeline.name, ": targets has ", desc.targets.size(),
             " entries, but ", pass.name, " has ", framebuffer.colors.size(),
             " colour attachments. Give one for each.");
    }
    for (std::size_t i = 0; i < framebuffer.colors.size(); ++i) check_target(pass, pipeline, i);
    if (pipeline.depth_row && !framebuffer.has_depth()) {
        fail(ErrorCode::pipeline_depth, pipeline.name,
             ": the fragment shader returns FragDepth, but ", pass.name,
             " has no depth. Set its depth to DepthAttachment{}.");
    }
    // The default, less, must suit flat pictures too. Any other test was asked for on purpose.
    if (!framebuffer.has_depth() && desc.depth.compare != Compare::less &&
        desc.depth.compare != Compare::always) {
        fail(ErrorCode::pipeline_depth, pipeline.name, ": depth.compare is set, but ", pass.name,
             " has no depth to test. Set its depth to DepthAttachment{}, or compare to "
             "Compare::always.");
    }
    if (desc.stencil &&
        (framebuffer.depth_stencil == nullptr || !framebuffer.depth_stencil->has_stencil())) {
        fail(ErrorCode::pipeline_depth, pipeline.name, ": stencil is set, but ", pass.name,
             " has no stencil. Set its depth to DepthAttachment{}, or to a texture with a stencil "
             "format.");
    }
    if (desc.alpha_to_coverage && framebuffer.samples == 1) {
        fail(ErrorCode::pass_samples, pipeline.name, ": alpha_to_coverage is true, but ", pass.name,
             " has 1 sample. Set its samples to 4, or use Discard.");
    }
}

}  // namespace quadrille::detail
