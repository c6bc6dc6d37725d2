#include <quadrille/inspect/diagnosis.hpp>

#include <algorithm>
#include <array>
#include <numeric>

#include "inspect/explanation.hpp"
#include "inspect/names.hpp"
#include "inspect/warnings.hpp"
#include "io/printable.hpp"
#include "pipeline/pipeline_data.hpp"
#include "support/message.hpp"

namespace quadrille {
namespace {

using detail::message;

/// `Fate` and `Outcome` list their losses in the order of the stages from `first`, then success.
std::vector<StageCount> count_stages(LossStage first, std::span<const std::uint64_t> counts) {
    std::uint64_t arrived = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
    std::vector<StageCount> stages;
    for (std::size_t i = 0; i + 1 < counts.size(); ++i) {
        stages.push_back(
            {static_cast<LossStage>(static_cast<std::size_t>(first) + i), arrived, counts[i]});
        arrived -= counts[i];
    }
    return stages;
}

std::vector<StageCount> count_primitives(const DrawRecord& draw) {
    std::array<std::uint64_t, static_cast<std::size_t>(Fate::drawn) + 1> fates{};
    for (const PrimitiveRecord& primitive : draw.primitives)
        ++fates[static_cast<std::size_t>(primitive.fate)];
    return count_stages(LossStage::vertex_shader, fates);
}

/// What a draw's writes came to, over all the colour attachments.
struct Effect {
    bool can_write = false;
    bool changed = false;   ///< It left a pixel different, and not transparent.
    bool survived = false;  ///< No later draw replaced that pixel.
};

/// Pictures hold 8 bits a channel, so in any other format they can hide a change.
bool picture_is_exact(Format format) {
    return format == Format::rgba8unorm || format == Format::rgba8unorm_srgb ||
           format == Format::bgra8unorm || format == Format::bgra8unorm_srgb;
}

void find_changes(const PassRecord& pass, std::size_t attachment, std::vector<Effect>& effects) {
    // Beside other targets, alpha is more likely to be data than opacity.
    const bool shows_alpha =
        attachment == 0 && (pass.attachments.size() == 1 || pass.attachments[1].is_depth);
    bool is_known = picture_is_exact(pass.attachments[attachment].format);
    std::vector<std::uint32_t> picture = pass.attachments[attachment].before;
    for (std::size_t i = 0; i < pass.draws.size(); ++i) {
        const DrawRecord& draw = pass.draws[i];
        is_known = is_known && draw.writes_are_complete;
        if (!draw.has_fragment_shader ||
            detail::target_of(draw.pipeline, attachment).write_mask == write_nothing)
            continue;
        effects[i].can_write = true;
        effects[i].changed |= !is_known;
        for (const PixelWrite& write : draw.writes[attachment]) {
            const bool is_transparent =
                shows_alpha && (write.value | picture[write.pixel]) >> 24U == 0;
            effects[i].changed |= write.value != picture[write.pixel] && !is_transparent;
            picture[write.pixel] = write.value;
        }
    }
}

void find_survivors(const PassRecord& pass, std::size_t attachment, std::vector<Effect>& effects) {
    std::vector<bool> replaced(pass.pixels.size());
    for (std::size_t i = pass.draws.size(); i-- > 0;) {
        const DrawRecord& draw = pass.draws[i];
        const auto [blend, write_mask] = detail::target_of(draw.pipeline, attachment);
        // With several samples, two draws can write one pixel without meeting.
        const bool replaces = blend == Blend{} && write_mask == WriteMask{} && pass.samples == 1;
        effects[i].survived |= !draw.writes_are_complete;
        for (const PixelWrite& write : draw.writes[attachment]) {
            effects[i].survived |= !replaced[write.pixel];
            if (replaces) replaced[write.pixel] = true;
        }
    }
}

std::optional<LossStage> lost_after_tests(const PassRecord& pass, const DrawRecord& draw,
                                          const Effect& effect) {
    if (std::ranges::none_of(pass.attachments, &AttachmentRecord::is_stored))
        return LossStage::store;
    // In a pass with no colours, passing the tests is all that a draw is for.
    if (pass.attachments.front().is_depth) return std::nullopt;
    if (!effect.can_write) {
        const bool is_prepass = !draw.has_fragment_shader && draw.pipeline.depth.write;
        if (pass.attachments.back().is_depth && (is_prepass || draw.pipeline.stencil))
            return std::nullopt;
        return LossStage::write_mask;
    }
    if (!effect.changed) return LossStage::output_color;
    if (!effect.survived) return LossStage::later_draws;
    return std::nullopt;
}

Diagnosis diagnose_draw(const PassRecord& pass, const DrawRecord& draw, const Effect& effect) {
    Diagnosis result{.primitives = count_primitives(draw),
                     .samples = count_stages(LossStage::discard, draw.samples),
                     .warnings = detail::warnings_about(draw)};
    std::uint64_t lost = draw.samples.back();
    if (lost > 0) {
        result.lost_at = lost_after_tests(pass, draw, effect);
    } else if (draw.primitives.empty()) {
        const bool is_empty = draw.arguments.count == 0 || draw.arguments.instances == 0;
        result.lost_at = is_empty ? LossStage::draw_call : LossStage::assembly;
    } else {
        for (const auto* stages : {&result.primitives, &result.samples}) {
            for (const StageCount& count : *stages) {
                if (count.lost == 0) continue;
                result.lost_at = count.stage;
                lost = count.lost;
            }
        }
    }
    if (result.lost_at) result.explanation = detail::explain(draw, *result.lost_at, lost);
    return result;
}

}  // namespace

std::string_view name_of(LossStage stage) {
    constexpr std::array names{
        "draw call",      "primitive assembly", "vertex shader",        "clipping",
        "zero-area test", "face culling",       "viewport and scissor", "coverage",
        "discard",        "sample mask",        "stencil test",         "depth test",
        "write mask",     "output colour",      "later draws",          "store"};
    return names.at(static_cast<std::size_t>(stage));
}

std::vector<Diagnosis> diagnose(const PassRecord& pass) {
    std::vector<Effect> effects(pass.draws.size());
    for (std::size_t i = 0; i < pass.attachments.size() && !pass.attachments[i].is_depth; ++i) {
        find_changes(pass, i, effects);
        find_survivors(pass, i, effects);
    }
    std::vector<Diagnosis> result;
    result.reserve(pass.draws.size());
    for (std::size_t i = 0; i < pass.draws.size(); ++i) {
        result.push_back(diagnose_draw(pass, pass.draws[i], effects[i]));
    }
    return result;
}

std::string why_nothing_drawn(const Inspection& inspection) {
    std::string lines;
    std::size_t draws = 0;
    for (std::size_t p = 0; p < inspection.passes.size(); ++p) {
        const PassRecord& pass = inspection.passes[p];
        const std::vector<Diagnosis> diagnoses = diagnose(pass);
        draws += diagnoses.size();
        for (std::size_t d = 0; d < diagnoses.size(); ++d) {
            const Diagnosis& diagnosis = diagnoses[d];
            const std::string draw =
                message(detail::named(message("pass ", p), pass.label), ", ",
                        detail::named(message("draw ", d), pass.draws[d].pipeline.label));
            const auto print = [&](const auto&... parts) {
                lines += detail::printable(message(draw, ": ", parts...)) + '\n';
            };
            if (diagnosis.lost_at)
                print("lost at ", name_of(*diagnosis.lost_at), ". ", diagnosis.explanation);
            for (const std::string& warning : diagnosis.warnings) print("warning. ", warning);
        }
    }
    if (draws == 0) return "No draw ran on this thread.\n";
    return lines.empty() ? "Every draw left something in its attachments.\n" : lines;
}

}  // namespace quadrille
