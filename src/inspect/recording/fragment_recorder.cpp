#include "inspect/recording/fragment_recorder.hpp"

#include "inspect/recording/numbers.hpp"
#include "raster/interpolate.hpp"

namespace quadrille::detail {
namespace {

bool has(LaneBits lanes, std::size_t lane) { return (lanes >> lane & 1U) != 0; }

}  // namespace

FragmentRecorder::FragmentRecorder(PassInProgress& shared, std::uint32_t draw,
                                   const GeometryRecorder& geometry)
    : shared_{shared},
      draw_{draw},
      record_{shared.record.draws[draw]},
      pipeline_{*shared.pass.states[draw].pipeline},
      geometry_{geometry},
      flow_{record_, shared.block.trace, shared.budget} {
    record_.has_fragment_shader = pipeline_.fragment.run != nullptr;
    record_.is_wide = pipeline_.fragment.wide;
    record_.fragment_outputs = fields_of(pipeline_.fragment.outputs);
    record_.writes.resize(shared.record.attachments.size());
}

LaneBits FragmentRecorder::lanes_that_run() const {
    const LaneBits live = shared_.block.live;
    return record_.is_wide ? whole_quads(live) : record_.has_fragment_shader ? live : 0;
}

Outcome FragmentRecorder::outcome_of(std::size_t sample, std::size_t lane,
                                     ShaderBatch& rows) const {
    const TestResults& results = shared_.block.tests[sample];
    if (pipeline_.fragment.discards && rows.kept()[lane] == 0) return Outcome::discarded;
    if (!has(results.kept, lane)) return Outcome::masked;
    if (!has(results.stencil_passed, lane)) return Outcome::stencil_failed;
    return has(results.passed, lane) ? Outcome::passed : Outcome::depth_failed;
}

void FragmentRecorder::read_state(const BlockView& view, std::size_t lane, bool is_before,
                                  SampleRecord& sample) const {
    (is_before ? sample.depth_before : sample.depth_after) = view.depth(sample.sample, lane);
    if (shared_.pass.uses_stencil) {
        (is_before ? sample.stencil_before : sample.stencil_after) =
            view.tile.stencil()[sample.sample][view.place + lane];
    }
    for (std::size_t i = 0; i < view.framebuffer.colors.size(); ++i)
        (is_before ? sample.before : sample.after).push_back(view.color(i, sample.sample, lane));
}

void FragmentRecorder::begin_lanes(const BlockView& view, const FragmentBatch& batch,
                                   const Piece& piece, ShaderBatch& rows) {
    BlockInFlight& block = shared_.block;
    std::array<Row, 4> position;
    interpolate_position(view.tile, batch, block.shaded_sample, position.data());
    WeightRows weights;
    interpolate_weights(batch, weights);
    const Layout inputs = pipeline_.fragment.inputs;
    for (std::size_t lane = 0; lane < Group::size; ++lane) {
        if (!has(block.detailed, lane)) continue;
        LaneRecord& record = block.lanes[lane] = {.ran = has(lanes_that_run(), lane)};
        const auto& [first, second, third] = piece.corners;
        record.barycentrics = first + (second - first) * bitcast<float>(weights[0][lane]) +
                              (third - first) * bitcast<float>(weights[1][lane]);
        append_numbers(record.inputs, layout_of<Vec4>, position.data(), lane);
        if (!inputs.empty())
            append_numbers(record.inputs, inputs.subspan(4), rows.inputs() + 4, lane);
        for (std::uint32_t sample = 0; sample < view.tile.samples; ++sample) {
            if (has(block.coverage[sample], lane))
                read_state(view, lane, true, record.samples.emplace_back(SampleRecord{sample}));
        }
    }
}

void FragmentRecorder::end_lanes(const BlockView& view, ShaderBatch& rows,
                                 BlockOf<LaneFlow>& flows) {
    BlockInFlight& block = shared_.block;
    for (std::size_t first = 0; first < Group::size; first += 4) {
        if (!has(block.detailed, first)) continue;
        QuadRecord quad{draw_, block.primitive, view.pixel(first).x, view.pixel(first).y,
                        block.shaded_sample};
        for (std::size_t lane = first; lane < first + 4; ++lane) {
            LaneRecord& record = quad.lanes[lane - first] = std::move(block.lanes[lane]);
            if (record.ran)
                append_numbers(record.outputs, pipeline_.fragment.outputs, rows.outputs(), lane);
            record.probes = std::move(flows[lane].probes);
            record.path = flows[lane].path;
            for (SampleRecord& sample : record.samples) {
                sample.outcome = outcome_of(sample.sample, lane, rows);
                sample.depth = view.depth_value(to_array(block.tests[sample.sample].depth)[lane]);
                read_state(view, lane, false, sample);
            }
        }
        shared_.ledger.add_quad(std::move(quad));
    }
}

void FragmentRecorder::add_writes(const BlockView& view, LaneBits passed) {
    for (std::size_t i = 0; i < record_.writes.size(); ++i) {
        const bool is_written = shared_.record.attachments[i].is_depth
                                    ? pipeline_.desc.depth.write
                                    : pipeline_.target(i).write_mask != write_nothing;
        if (!is_written) continue;
        const BlockOf<std::uint32_t> shown = view.shown(i);
        for (std::size_t lane = 0; lane < Group::size; ++lane) {
            if (has(passed, lane))
                shared_.ledger.add_write(
                    draw_, i, {*view.pixel_number(lane), shared_.block.primitive, shown[lane]});
        }
    }
}

Trace& FragmentRecorder::interpolated(Tile& tile, const FragmentBatch& batch,
                                      std::optional<std::size_t> sample, ShaderBatch& rows) {
    BlockInFlight& block = shared_.block;
    const BlockView view{shared_.pass.framebuffer, tile, batch.places[0]};
    const Piece& piece = geometry_.piece_of(batch.primitive(0));
    block.place = view.place;
    block.primitive = piece.primitive;
    block.shaded_sample = sample;
    for (std::size_t s = 0; s < tile.samples; ++s) block.coverage[s] = batch.coverage[s][0];
    block.live = rows.live[0];
    block.detailed = 0;
    for (std::size_t first = 0; first < Group::size; first += 4) {
        if (shared_.ledger.wants_quad_at(view.pixel(first)))
            block.detailed |= whole_quads(block.live) & LaneBits{15} << first;
    }
    if (block.detailed != 0) begin_lanes(view, batch, piece, rows);
    flow_.begin_block(lanes_that_run(), block.detailed);
    return flow_;
}

void FragmentRecorder::tested(std::size_t sample, const TestResults& results) {
    shared_.block.tests[sample] = results;
}

void FragmentRecorder::merged(Tile& tile, ShaderBatch& rows) {
    const BlockInFlight& block = shared_.block;
    const BlockView view{shared_.pass.framebuffer, tile, block.place};
    BlockOf<LaneFlow>& flows = flow_.end_block();
    LaneBits passed = 0;
    for (std::size_t sample = 0; sample < tile.samples; ++sample) {
        passed |= block.tests[sample].passed;
        for (LaneBits lanes = block.coverage[sample]; lanes != 0; lanes &= lanes - 1)
            ++record_.samples[static_cast<std::size_t>(outcome_of(sample, lowest_of(lanes), rows))];
    }
    const LaneBits helpers = whole_quads(block.live) & ~block.live;
    PrimitiveRecord& primitive = record_.primitives[block.primitive];
    primitive.fragments += static_cast<std::uint32_t>(count_of(block.live));
    primitive.helpers += static_cast<std::uint32_t>(count_of(helpers));
    primitive.fragments_passed += static_cast<std::uint32_t>(count_of(passed));
    if (block.live != 0) primitive.fate = Fate::drawn;

    bool shows = view.framebuffer.colors.empty();
    for (std::size_t i = 0; i < view.framebuffer.colors.size(); ++i)
        shows |= pipeline_.target(i).write_mask != write_nothing;
    for (std::size_t lane = 0; lane < Group::size; ++lane) {
        const std::optional<std::uint32_t> number = view.pixel_number(lane);
        if (!number) continue;
        PixelSummary& pixel = shared_.record.pixels[*number];
        pixel.fragments += has(block.live, lane) ? 1U : 0U;
        pixel.helpers += has(helpers, lane) ? 1U : 0U;
        if (shows && has(passed, lane))
            pixel = {pixel.fragments, pixel.helpers,    draw_,
                     block.primitive, flows[lane].path, flows[lane].level};
    }
    if (passed != 0) add_writes(view, passed);
    end_lanes(view, rows, flows);
}

}  // namespace quadrille::detail
