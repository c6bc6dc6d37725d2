// Recording a pass. A draw that repeats an earlier one's pipeline and buffers costs little more
// than the copy of its bindings.
#include <algorithm>
#include <cmath>
#include <map>

#include <quadrille/draw.hpp>

#include "pipeline/recorded_pass.hpp"
#include "support/message.hpp"
#include "support/platform.hpp"

namespace quadrille {
namespace detail {
namespace {

/// The viewport's edges snap to 1/256 pixel. A sample on its left or top edge is inside; one on its
/// right or bottom edge is not.
PixelRect bounds_of(const Viewport& viewport, const Scissor& scissor, IVec2 sample) {
    const auto first_from = [](double edge, std::int32_t offset) {
        return (static_cast<std::int32_t>(std::nearbyint(edge * 256)) - offset + 255) >> 8;
    };
    return {std::max(first_from(viewport.x, sample.x), to_int(scissor.x)),
            std::max(first_from(viewport.y, sample.y), to_int(scissor.y)),
            std::min(first_from(double{viewport.x} + viewport.width, sample.x),
                     to_int(scissor.x + scissor.width)) -
                1,
            std::min(first_from(double{viewport.y} + viewport.height, sample.y),
                     to_int(scissor.y + scissor.height)) -
                1};
}

/// Such a shader must see the samples that are covered, not only those that are visible.
bool sees_coverage(const RecordedPass& pass, const PipelineData& pipeline) {
    return pass.framebuffer.samples > 1 &&
           (pipeline.has_centroid || pipeline.fragment.builtins.has(Tag::sample_mask));
}

Shading choose_shading(const RecordedPass& pass, const DrawState& state) {
    const PipelineData& pipeline = *state.pipeline;
    if (pipeline.fragment.run == nullptr) return Shading::never;
    if (pipeline.shader_affects_tests() || state.may_store || pass.desc.statistics ||
        sees_coverage(pass, pipeline))
        return Shading::before_tests;
    bool writes = false;
    bool replaces = true;
    for (std::size_t i = 0; i < pass.framebuffer.colors.size(); ++i) {
        const ColorTarget target = pipeline.target(i);
        writes |= target.write_mask != write_nothing;
        replaces &= target.write_mask == WriteMask{} && target.blend == Blend{};
    }
    if (!writes) return Shading::never;
    return replaces && pass.desc.shade_after_visibility ? Shading::after_visibility
                                                        : Shading::after_tests;
}

}  // namespace

class PassRecorder {
public:
    explicit PassRecorder(const PassDesc& desc) : pass_{std::make_shared<RecordedPass>()} {
        pass_->name = named("pass", desc.label);
        pass_->desc = desc;
        const Framebuffer& framebuffer = pass_->framebuffer = check_attachments(pass_->name, desc);
        set_viewport(desc.viewport.value_or(Viewport{0, 0, static_cast<float>(framebuffer.width),
                                                     static_cast<float>(framebuffer.height)}));
        set_scissor(desc.scissor.value_or(Scissor{0, 0, framebuffer.width, framebuffer.height}));
        set_blend_constant(desc.blend_constant);
        set_stencil_reference(desc.stencil_reference);
        for (const ColorAttachment& color : desc.colors) {
            attach(color.texture, true);
            if (color.resolve) attach(*color.resolve, true);
        }
        if (desc.depth && desc.depth->texture) attach(*desc.depth->texture, false);
    }

    void set_viewport(const Viewport& viewport) {
        check_viewport(pass_->name, viewport);
        viewport_ = viewport;
        recent_states_ = {};
    }
    void set_scissor(const Scissor& scissor) {
        check_scissor(pass_->name, scissor, pass_->framebuffer);
        scissor_ = scissor;
        recent_states_ = {};
    }
    void set_blend_constant(Vec4 color) {
        blend_constant_ = color;
        recent_states_ = {};
    }
    void set_stencil_reference(std::uint8_t reference) {
        stencil_reference_ = reference;
        recent_states_ = {};
    }

    void draw(const std::shared_ptr<const PipelineData>& pipeline, const DrawCall& call,
              const BindingsRef& bindings) {
        const VertexInput& input = input_for(pipeline, call.attributes);
        const std::optional<Handle>& indices = call.indices.handle();
        if (indices && indices->resource.get() != last_indices_) {
            pass_->uses.add(*indices);
            last_indices_ = indices->resource.get();
        }
        const std::byte* indirect = call.indirect ? locate(*call.indirect, pass_->uses) : nullptr;
        const DrawArguments arguments =
            call.indirect ? DrawArguments{} : input.arguments_of(call, pipeline->desc.topology);
        const void* kept = pass_->bindings.keep(bindings, pass_->uses);
        const DrawState& state =
            state_for(pipeline, call.occlusion, pass_->uses.take_saw_storage());
        const std::string* label =
            call.label.empty() ? nullptr : &pass_->labels.emplace_back(call.label);
        pass_->draws.push_back(
            {&state, &input, kept, call.indices.view(), arguments, indirect, label});
    }

    std::shared_ptr<const RecordedPass> finish() {
        if (const std::optional<DepthAttachment>& depth = pass_->desc.depth;
            depth && depth->texture) {
            const FormatInfo& format = *pass_->framebuffer.depth_stencil;
            pass_->writes_depth_stencil |= (format.has_depth && depth->clear) ||
                                           (format.has_stencil() && depth->clear_stencil) ||
                                           depth->store == StoreOp::discard;
            // Depth that is only tested against may be sampled too.
            if (pass_->writes_depth_stencil) attach(*depth->texture, true);
        }
        pass_->uses.check(pass_->name, pass_->written);
        pass_->uses.close();
        return pass_;
    }

private:
    void attach(const AnyTexture& texture, bool written) {
        attached_.add(texture.handle());
        if (!written) return;
        pass_->written.push_back(texture.handle());
        pass_->written.back().part.levels = 1;
    }

    const VertexInput& input_for(const std::shared_ptr<const PipelineData>& pipeline,
                                 const Attributes& attributes) {
        const InputKey key{pipeline.get(), attributes.list().get()};
        if (input_ != nullptr && key == input_key_) return *input_;
        auto known = inputs_.find(key);
        if (known == inputs_.end()) {
            check_compatible(*pass_, *pipeline);
            const VertexInput& input = pass_->inputs.emplace_back(pipeline->name, pipeline->vertex,
                                                                  attributes, pass_->uses);
            known = inputs_.emplace(key, KnownInput{pipeline, attributes, &input}).first;
        }
        input_key_ = key;
        return *(input_ = known->second.input);
    }

    const DrawState& state_for(const std::shared_ptr<const PipelineData>& pipeline,
                               const std::optional<OcclusionQuery>& query, bool may_store) {
        const std::uint64_t* occlusion = query ? query->storage().get() : nullptr;
        for (const DrawState* recent : recent_states_) {
            if (recent != nullptr && recent->pipeline == pipeline &&
                recent->occlusion.get() == occlusion && recent->may_store == may_store)
                return *recent;
        }

        const StandardFloats floats;
        DrawState state{.pipeline = pipeline,
                        .viewport = viewport_,
                        .blend_constant = blend_constant_,
                        .stencil_reference = stencil_reference_,
                        .occlusion = query ? query->storage() : nullptr,
                        .may_store = may_store};
        PixelRect& outer = state.outer_bounds = {INT32_MAX, INT32_MAX, -1, -1};
        for (std::size_t sample = 0; sample < pass_->framebuffer.samples; ++sample) {
            const PixelRect& b = state.bounds[sample] =
                bounds_of(viewport_, scissor_, sample_position(pass_->framebuffer.samples, sample));
            outer = {std::min(outer.min_x, b.min_x), std::min(outer.min_y, b.min_y),
                     std::max(outer.max_x, b.max_x), std::max(outer.max_y, b.max_y)};
        }
        const PipelineDesc& desc = pipeline->desc;
        const bool counted = may_store || pass_->desc.statistics;
        state.shading = choose_shading(*pass_, state);
        // Fragments on their way to the shader may yet change the stored depth. Only under
        // not_equal could that turn a failure into a pass.
        state.can_reject_early = !counted && !sees_coverage(*pass_, *pipeline) &&
                                 !pipeline->depth_row && !desc.stencil &&
                                 desc.depth.compare != Compare::not_equal;
        state.counts_samples = query || pass_->desc.statistics;
        state.can_shade_ranges = !counted && !pipeline->vertex.captures;
        pass_->uses_stencil |= desc.stencil.has_value();
        pass_->writes_depth_stencil |= (desc.depth.write && pass_->framebuffer.has_depth()) ||
                                       (desc.stencil && desc.stencil->write_mask != 0);
        std::shift_right(recent_states_.begin(), recent_states_.end(), 1);
        return *(recent_states_.front() = &pass_->states.emplace_back(std::move(state)));
    }

    std::shared_ptr<RecordedPass> pass_;
    UseList attached_;
    Viewport viewport_;
    Scissor scissor_;
    Vec4 blend_constant_;
    std::uint8_t stencil_reference_ = 0;

    // What earlier draws used. Holding on to the objects keeps their addresses from being reused.
    using InputKey = std::pair<const PipelineData*, const Attributes::List*>;
    struct KnownInput {
        std::shared_ptr<const PipelineData> pipeline;
        Attributes attributes;
        const VertexInput* input;
    };
    std::map<InputKey, KnownInput> inputs_;
    InputKey input_key_;
    const VertexInput* input_ = nullptr;
    std::array<const DrawState*, 8> recent_states_{};
    const Resource* last_indices_ = nullptr;
};

std::shared_ptr<const RecordedPass> record_pass(const PassDesc& desc,
                                                void (*record)(void*, RenderPass&), void* context) {
    PassRecorder recorder{desc};
    RenderPass pass{recorder};
    record(context, pass);
    return recorder.finish();
}

}  // namespace detail

void RenderPass::set_viewport(const Viewport& viewport) { recorder_.set_viewport(viewport); }
void RenderPass::set_scissor(const Scissor& scissor) { recorder_.set_scissor(scissor); }
void RenderPass::set_blend_constant(Vec4 color) { recorder_.set_blend_constant(color); }
void RenderPass::set_stencil_reference(std::uint8_t reference) {
    recorder_.set_stencil_reference(reference);
}

void RenderPass::draw_erased(const std::shared_ptr<const detail::PipelineData>& pipeline,
                             const DrawCall& call, const detail::BindingsRef& bindings) {
    recorder_.draw(pipeline, call, bindings);
}

std::uint32_t Vertices::checked(long long count) {
    if (count < 0 || count > UINT32_MAX) {
        detail::fail(ErrorCode::draw_range, "draw: count is ", count, ". Choose from 0 to ",
                     UINT32_MAX, ".");
    }
    return static_cast<std::uint32_t>(count);
}

}  // namespace quadrille
