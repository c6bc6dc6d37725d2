#include "scene.hpp"

namespace quadrille::conformance {
namespace {

constexpr Vec4 blend_constant{0.3f, 1.4f, -0.2f, 0.6f};
constexpr std::uint8_t clear_stencil = 3;

/// Makes the attachments, and notes them as outputs.
PassDesc first_pass(const Scene& scene, Outputs& outputs) {
    const bool keeps_samples = scene.samples > 1 && !scene.transient;
    const auto attachment = [&](Format format, bool multisampled) {
        return outputs.emplace_back(make_texture(
            {.width = scene.width, .height = scene.height, .format = format}, multisampled));
    };
    PassDesc pass{.samples = scene.samples, .blend_constant = blend_constant};
    for (const Format format : scene.colors) {
        std::optional<AnyTexture> resolve;
        if (keeps_samples && reads_of(format) == Reads::floats) resolve = attachment(format, false);
        pass.colors.push_back(
            {attachment(format, keeps_samples), scene.clear, resolve, scene.store});
    }
    if (scene.depth) {
        pass.depth = {.clear = scene.clear_depth, .clear_stencil = clear_stencil};
        if (!scene.transient) pass.depth->texture = attachment(*scene.depth, keeps_samples);
    }
    return pass;
}

/// How often a vertex is shaded is left out: it may change without changing a pixel.
AnyTexture counts_of(const Statistics& s, std::uint64_t visible) {
    const std::array<std::uint64_t, results_per_row> counts{s.vertices,
                                                            s.primitives,
                                                            s.clipper_primitives,
                                                            s.fragment_invocations,
                                                            s.helper_lanes,
                                                            s.samples_passed,
                                                            visible};
    return as_image(Buffer(counts), Format::rg32uint);
}

Outputs render_scene(const Scene& scene, Variant variant) {
    Outputs outputs;
    PassDesc desc = first_pass(scene, outputs);
    desc.shade_after_visibility = variant.shade_after_visibility;
    const StatisticsQuery statistics;
    const OcclusionQuery visible;
    if (scene.counted) desc.statistics = statistics;
    // Plain shaders have no fine derivatives, and no implicit level to bias.
    const bool wide = variant.wide || scene.uniforms.show == Show::fine_derivatives ||
                      scene.uniforms.show == Show::biased_texture;
    const Viewport whole{0, 0, static_cast<float>(scene.width), static_cast<float>(scene.height)};

    auto next = scene.draws.begin();
    const auto record = [&](RenderPass& pass) {
        for (const auto first = next; next != scene.draws.end(); ++next) {
            if (next != first && next->starts_pass) return;
            pass.set_viewport(next->viewport.value_or(whole));
            pass.set_scissor(next->scissor.value_or(Scissor{0, 0, scene.width, scene.height}));
            pass.set_stencil_reference(next->stencil_reference);
            DrawCall call = next->call;
            if (scene.counted && next != first) call.occlusion = visible;
            pass.draw(make_pipeline(next->program, wide, next->state), call, scene.uniforms);
        }
    };
    do {
        render(desc, record);
        for (ColorAttachment& color : desc.colors) color.clear.reset();
        if (desc.depth && desc.depth->texture) desc.depth = {desc.depth->texture, {}, {}};
    } while (next != scene.draws.end());
    if (scene.counted) outputs.push_back(counts_of(statistics.result(), visible.result()));
    return outputs;
}

}  // namespace

void add_scene(Corpus& corpus, const std::string& name, const Scene& scene) {
    corpus.push_back({name, [scene](Variant variant) { return render_scene(scene, variant); }});
}

void add_scene_1x_4x(Corpus& corpus, const std::string& name, Scene scene) {
    add_scene(corpus, name, scene);
    scene.samples = 4;
    add_scene(corpus, name + "_4x", scene);
}

DrawCall call_for(const Mesh& mesh) { return {.attributes = Buffer(mesh)}; }

}  // namespace quadrille::conformance
