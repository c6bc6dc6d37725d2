// Runs each pass of a frame with recorders attached.
#include <quadrille/inspect/inspection.hpp>

#include <algorithm>
#include <deque>

#include "execution/execute.hpp"
#include "inspect/recording/fragment_recorder.hpp"
#include "support/parallel.hpp"
#include "support/platform.hpp"

namespace quadrille {
namespace detail {
namespace {

std::optional<std::uint64_t> vertices_in(const VertexInput& input) {
    std::optional<std::uint64_t> fewest;
    for (const Fetch& fetch : input.fetches()) {
        const std::uint64_t count = fetch.indices ? fetch.indices.count : fetch.elements;
        if (fetch.step == Step::vertex) fewest = std::min(count, fewest.value_or(count));
    }
    return fewest;
}

DrawRecord describe(const Draw& draw) {
    const DrawState& state = *draw.state;
    const PixelRect& bounds = state.outer_bounds;
    PipelineDesc pipeline = state.pipeline->desc;
    if (draw.label != nullptr) pipeline.label = *draw.label;
    return {.pipeline = std::move(pipeline),
            .viewport = state.viewport,
            .bounds = {to_uint(bounds.min_x), to_uint(bounds.min_y),
                       to_uint(std::max(bounds.max_x - bounds.min_x + 1, 0)),
                       to_uint(std::max(bounds.max_y - bounds.min_y + 1, 0))},
            .blend_constant = state.blend_constant,
            .stencil_reference = state.stencil_reference,
            .arguments = draw.indirect != nullptr ? read_indirect(draw.indirect, draw.indices)
                                                  : draw.arguments,
            .is_indexed = static_cast<bool>(draw.indices),
            .vertices_stored = vertices_in(*draw.input)};
}

/// Each pixel has a summary, and a word before and after in each attachment.
std::size_t picture_bytes(const Framebuffer& framebuffer) {
    const std::size_t attachments =
        framebuffer.colors.size() + (framebuffer.depth_stencil != nullptr ? 1 : 0);
    return std::size_t{framebuffer.width} * framebuffer.height *
           (sizeof(PixelSummary) + attachments * 2 * sizeof(std::uint32_t));
}

PassRecord run_recording(const RecordedPass& original, const InspectOptions& options,
                         Budget& budget, std::size_t& writes_left) {
    const StandardFloats floats;
    const std::unique_ptr<RecordedPass> pass = classic_copy(original);
    const Framebuffer& framebuffer = pass->framebuffer;
    budget.begin_pass();
    budget.spend(picture_bytes(framebuffer), "pictures");
    budget.spend(pass->draws.size() * (sizeof(DrawRecord) + sizeof(FragmentRecorder)), "draws");
    PassRecord record{pass->desc.label, framebuffer.width, framebuffer.height, framebuffer.samples,
                      describe_attachments(*pass)};
    record.pixels.resize(std::size_t{record.width} * record.height);
    for (const Draw& draw : pass->draws) record.draws.push_back(describe(draw));

    PassInProgress shared{*pass, record, budget, Ledger{record, options, budget, writes_left}};
    std::deque<GeometryRecorder> geometry;
    std::deque<FragmentRecorder> fragments;
    for (std::uint32_t i = 0; i < record.draws.size(); ++i) {
        DrawState& state = pass->states[i];
        state.geometry_observer = &geometry.emplace_back(state, record.draws[i], budget);
        state.fragment_observer = &fragments.emplace_back(shared, i, geometry.back());
    }
    const OnThisThread in_order;
    run_stages(*pass);
    shared.ledger.close();
    return record;
}

}  // namespace
}  // namespace detail

Inspection inspect(const FrameFunction& frame, const InspectOptions& options) {
    Inspection inspection;
    detail::Budget budget{options.max_bytes};
    std::size_t writes_left = options.max_writes;
    const detail::Interception recording{[&](const detail::RecordedPass& pass) {
        inspection.passes.push_back(detail::run_recording(pass, options, budget, writes_left));
    }};
    frame();
    return inspection;
}

std::vector<std::uint32_t> picture_after(const PassRecord& pass, std::size_t attachment,
                                         std::size_t draws) {
    if (draws >= pass.draws.size()) return pass.attachments.at(attachment).after;
    std::vector<std::uint32_t> picture = pass.attachments.at(attachment).before;
    for (const DrawRecord& draw : std::span{pass.draws}.first(draws)) {
        for (const PixelWrite& write : draw.writes[attachment]) picture[write.pixel] = write.value;
    }
    return picture;
}

std::vector<std::uint32_t> steps_of(const DrawRecord& draw, std::uint32_t path) {
    std::vector<std::uint32_t> steps;
    for (; path != 0 && path != no_index; path = draw.paths[path].previous)
        steps.push_back(draw.paths.at(path).step);
    std::reverse(steps.begin(), steps.end());
    return steps;
}

}  // namespace quadrille
