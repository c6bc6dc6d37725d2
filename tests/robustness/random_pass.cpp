#include "random_pass.hpp"

#include <algorithm>

#include <quadrille/workers.hpp>

#include "descriptors.hpp"

namespace quadrille::robustness {
namespace {

using conformance::Draw;
using conformance::Show;

conformance::Outputs attachments_of(const PassDesc& pass) {
    conformance::Outputs textures;
    for (const ColorAttachment& color : pass.colors) {
        textures.push_back(color.texture);
        if (color.resolve) textures.push_back(*color.resolve);
    }
    if (pass.depth && pass.depth->texture) textures.push_back(*pass.depth->texture);
    return textures;
}

void record(RenderPass& pass, const Draw& draw, const AnyTexture& target,
            conformance::Uniforms uniforms, bool wide) {
    if (draw.program == conformance::Program::textured && uniforms.show != Show::cube)
        uniforms.show = Show::texture;
    pass.set_viewport(draw.viewport.value_or(
        Viewport{0, 0, to_float(target.width()), to_float(target.height())}));
    pass.set_scissor(draw.scissor.value_or(Scissor{0, 0, target.width(), target.height()}));
    pass.set_stencil_reference(draw.stencil_reference);
    pass.draw(make_pipeline(draw.program, wide, draw.state), draw.call, uniforms);
}

/// Only for 8-bit unorm, since loading and storing may respell a NaN or the lowest snorm.
void check_scissors(const ColorAttachment& color, const std::vector<std::uint8_t>& before,
                    const std::vector<Draw>& draws) {
    const AnyTexture& texture = color.texture;
    if (color.clear || color.store == StoreOp::discard || texture.format() != Format::rgba8unorm)
        return;
    const std::vector<std::uint8_t> after = texture.read();
    const std::size_t width = texture.width(), height = texture.height();
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (after[i] == before[i]) continue;
        const std::size_t x = i / 4 % width, y = i / 4 / width % height;
        const auto may_touch = [&](const Draw& draw) {
            const auto& s = draw.scissor;
            return !s || (x - s->x < s->width && y - s->y < s->height);
        };
        if (std::ranges::none_of(draws, may_touch))
            throw BrokenProperty{"A texel outside every scissor changed."};
    }
}

}  // namespace

Outcome render_random_pass(Bytes bytes, conformance::Variant variant) {
    Choices choose{bytes};
    conformance::Outputs attachments;
    std::uint64_t untouched = 0;
    try {
        PassDesc desc = choose_pass(choose);
        desc.shade_after_visibility = variant.shade_after_visibility;
        attachments = attachments_of(desc);
        untouched = conformance::hash_of(attachments);
        const std::vector<std::uint8_t> before = attachments[0].read();
        const conformance::Uniforms uniforms = choose_uniforms(choose);
        const OcclusionQuery passed;
        std::vector<Draw> draws;
        for (std::uint32_t left = choose.one_in(32) ? 0 : 1 + choose.below(4); left > 0; --left) {
            draws.push_back(choose_draw(choose, desc));
            if (!choose.one_in(4)) draws.back().call.occlusion = passed;
        }
        render(desc, [&](RenderPass& pass) {
            for (const Draw& draw : draws)
                record(pass, draw, attachments[0], uniforms, variant.wide);
        });
        check_scissors(desc.colors[0], before, draws);
        return {.hash = conformance::hash_of(attachments), .samples_passed = passed.result()};
    } catch (const ValidationError& error) {
        if (conformance::hash_of(attachments) != untouched)
            throw BrokenProperty{std::string{"Texels changed before this refusal: "} +
                                 error.what()};
        return {.refusal = error.code()};
    }
}

Outcome check_random_pass(Bytes bytes) {
    const auto on = [&](int threads, conformance::Variant variant) {
        const Workers workers{threads};
        return render_random_pass(bytes, variant);
    };
    const Outcome outcome = on(1, {});
    if (on(2, {.wide = false, .shade_after_visibility = false}) != outcome)
        throw BrokenProperty{
            "The spelling, the order of shading or the threads changed the result."};
    return outcome;
}

}  // namespace quadrille::robustness
