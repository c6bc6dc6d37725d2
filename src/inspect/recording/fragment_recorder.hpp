// Records what becomes of one draw's fragments, a block of one primitive at a time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "inspect/recording/flow_recorder.hpp"
#include "inspect/recording/geometry_recorder.hpp"
#include "inspect/recording/ledger.hpp"
#include "inspect/recording/pictures.hpp"

namespace quadrille::detail {

/// The block that is being shaded. The draws of a pass share one.
struct BlockInFlight {
    std::uint32_t place = 0, primitive = 0;
    std::optional<std::size_t> shaded_sample{};
    std::array<LaneBits, 4> coverage{};  ///< For each sample, before the shader.
    LaneBits live = 0, detailed = 0;
    std::array<TestResults, 4> tests{};
    BlockOf<LaneRecord> lanes{};  ///< Only the `detailed` ones.
    TraceShared trace{};
};

/// What the recorders of a pass's draws have in common.
struct PassInProgress {
    const RecordedPass& pass;
    PassRecord& record;
    Budget& budget;
    Ledger ledger;
    BlockInFlight block{};
};

class FragmentRecorder final : public FragmentObserver {
public:
    FragmentRecorder(PassInProgress& shared, std::uint32_t draw, const GeometryRecorder& geometry);

    Trace& interpolated(Tile& tile, const FragmentBatch& batch, std::optional<std::size_t> sample,
                        ShaderBatch& rows) override;
    void tested(std::size_t sample, const TestResults& results) override;
    void merged(Tile& tile, ShaderBatch& rows) override;

private:
    [[nodiscard]] LaneBits lanes_that_run() const;
    [[nodiscard]] Outcome outcome_of(std::size_t sample, std::size_t lane, ShaderBatch& rows) const;
    void read_state(const BlockView& view, std::size_t lane, bool is_before,
                    SampleRecord& sample) const;
    void begin_lanes(const BlockView& view, const FragmentBatch& batch, const Piece& piece,
                     ShaderBatch& rows);
    void end_lanes(const BlockView& view, ShaderBatch& rows, BlockOf<LaneFlow>& flows);
    void add_writes(const BlockView& view, LaneBits passed);

    PassInProgress& shared_;
    std::uint32_t draw_;
    DrawRecord& record_;
    const PipelineData& pipeline_;
    const GeometryRecorder& geometry_;
    FlowRecorder flow_;
};

}  // namespace quadrille::detail
