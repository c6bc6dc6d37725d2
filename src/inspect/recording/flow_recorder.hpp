// Turns the traces that one draw's fragment shader leaves into steps, paths and probed values.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include <quadrille/inspect/records.hpp>
#include <quadrille/shader/runner.hpp>
#include <quadrille/shader/trace.hpp>

#include "inspect/recording/blank_levels.hpp"
#include "inspect/recording/budget.hpp"
#include "simd/group.hpp"

namespace quadrille::detail {

/// What one lane's invocation did.
struct LaneFlow {
    std::uint32_t path = 0;
    float level = PixelSummary{}.level;
    bool level_is_of_mips = false;
    std::vector<Probed> probes{};
};

/// What the traces of a pass's draws share.
struct TraceShared {
    std::vector<TraceEvent> events{std::size_t{1} << 16U};
    std::vector<Row> rows{};
    BlankLevels blank_levels{};
};

class FlowRecorder final : public Trace {
public:
    FlowRecorder(DrawRecord& record, TraceShared& shared, Budget& budget)
        : record_{record}, shared_{shared}, budget_{budget} {}

    /// The shader is about to run on these lanes. Only the `detailed` ones keep their probes.
    void begin_block(LaneBits lanes, LaneBits detailed);
    std::array<LaneFlow, Group::size>& end_block();

    void begin_invocation() override;
    Row* add_probe(std::string_view name, Layout layout) override;
    Row* add_level(const AnyTexture& view, std::uint32_t levels) override;

private:
    struct Value {
        std::uint32_t probe;
        Layout layout;
        std::size_t first_row;
        std::uint32_t levels;  ///< Of the texture, or 0 for a probe.
    };

    /// What tells apart two probes, or two textures, of one name.
    struct ProbeKey {
        const Slot* layout = nullptr;
        std::optional<Handle> texture{};
    };

    /// A step that has begun and not ended.
    struct OpenStep {
        std::uint32_t step = no_index;
        std::vector<std::uint32_t> child_sites{};
    };

    Row* add_value(std::uint32_t probe, Layout layout, std::uint32_t levels);
    void read_trace();
    void read_value(const Value& value, LaneBits lanes);
    void read_level(const Value& value, float level, std::size_t lane);
    void enter(const FlowStep& step, std::uint32_t repeat, LaneBits lanes);
    void leave_side();
    std::uint32_t site_of(CallSite site);
    std::uint32_t extended(std::uint32_t path, std::uint32_t step);

    DrawRecord& record_;
    TraceShared& shared_;
    Budget& budget_;

    LaneBits waiting_ = 0, running_ = 0, detailed_ = 0;
    std::array<LaneFlow, Group::size> lanes_;
    std::vector<Value> values_;
    std::vector<OpenStep> open_;

    std::map<std::pair<const char*, int>, std::uint32_t> sites_;
    /// By parent, site, how often that parent had met the site before, and kind.
    std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, FlowStep::Kind>, std::uint32_t>
        steps_;
    std::unordered_map<std::uint64_t, std::uint32_t> paths_;
    std::vector<ProbeKey> probe_keys_;  ///< For each of the record's `probes`.
};

}  // namespace quadrille::detail
