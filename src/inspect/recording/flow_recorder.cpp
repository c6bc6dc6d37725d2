#include "inspect/recording/flow_recorder.hpp"

#include <algorithm>
#include <cmath>

#include "inspect/recording/numbers.hpp"

namespace quadrille::detail {
namespace {

using Event = TraceEvent::Kind;
using Step = FlowStep::Kind;

/// Lanes that branch unalike in long loops could each need a path of their own.
constexpr std::size_t max_paths = std::size_t{1} << 20U;

template <class Visit>
void for_each_lane(LaneBits lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(lowest_of(lanes));
}

}  // namespace

void FlowRecorder::begin_block(LaneBits lanes, LaneBits detailed) {
    lanes_ = {};
    waiting_ = lanes;
    detailed_ = detailed;
    next = shared_.events.data();
    last = &shared_.events.back();
}

void FlowRecorder::begin_invocation() {
    read_trace();
    running_ = record_.is_wide ? waiting_ : waiting_ & -waiting_;
    waiting_ &= ~running_;
}

std::array<LaneFlow, Group::size>& FlowRecorder::end_block() {
    read_trace();
    return lanes_;
}

Row* FlowRecorder::add_probe(std::string_view name, Layout layout) {
    for (std::uint32_t i = 0; i < probe_keys_.size(); ++i) {
        if (probe_keys_[i].layout == layout.data() && record_.probes[i].name == name)
            return add_value(i, layout, 0);
    }
    probe_keys_.push_back({.layout = layout.data()});
    record_.probes.push_back({std::string{name}, fields_of(layout)});
    return add_value(next_index(probe_keys_) - 1, layout, 0);
}

Row* FlowRecorder::add_level(const AnyTexture& view, std::uint32_t levels) {
    const Layout layout = layout_of<float>;
    for (std::uint32_t i = 0; i < probe_keys_.size(); ++i) {
        const std::optional<Handle>& known = probe_keys_[i].texture;
        if (known && is_same_view(*known, view.handle())) return add_value(i, layout, levels);
    }
    probe_keys_.push_back({.texture = view.handle()});
    record_.probes.push_back(
        {view.handle().resource->name, fields_of(layout),
         TextureUse{.first_blank_level = shared_.blank_levels.first_in(view)}});
    return add_value(next_index(probe_keys_) - 1, layout, levels);
}

Row* FlowRecorder::add_value(std::uint32_t probe, Layout layout, std::uint32_t levels) {
    const std::size_t first_row =
        values_.empty() ? 0 : values_.back().first_row + values_.back().layout.size();
    if (next != last) values_.push_back({probe, layout, first_row, levels});
    note(Event::value, flow.active);
    shared_.rows.resize(std::max(shared_.rows.size(), first_row + layout.size()));
    return shared_.rows.data() + first_row;
}

std::uint32_t FlowRecorder::site_of(CallSite site) {
    const auto [entry, is_new] =
        sites_.try_emplace({site.file, site.line}, next_index(record_.sites));
    if (is_new) record_.sites.push_back({site.file, static_cast<std::uint32_t>(site.line)});
    return entry->second;
}

std::uint32_t FlowRecorder::extended(std::uint32_t path, std::uint32_t step) {
    if (path == no_index) return no_index;
    const std::uint64_t key = std::uint64_t{path} << 32U | step;
    if (const auto known = paths_.find(key); known != paths_.end()) return known->second;
    if (record_.paths.size() == max_paths) return no_index;
    budget_.spend(sizeof(Path) + entry_overhead, "branches and loops");
    record_.paths.push_back({path, step});
    return paths_[key] = next_index(record_.paths) - 1;
}

void FlowRecorder::enter(const FlowStep& step, std::uint32_t repeat, LaneBits lanes) {
    const auto [entry, is_new] =
        steps_.try_emplace({step.parent, step.site, repeat, step.kind}, next_index(record_.steps));
    if (is_new) {
        budget_.spend(sizeof(step) + entry_overhead, "branches and loops");
        record_.steps.push_back(step);
    }
    const std::uint32_t number = entry->second;
    open_.back().child_sites.push_back(step.site);
    open_.push_back({number});

    // Neighbouring lanes have mostly come the same way.
    std::uint32_t from = no_index;
    std::uint32_t to = no_index;
    for_each_lane(lanes, [&](std::size_t lane) {
        if (lanes_[lane].path != from) to = extended(from = lanes_[lane].path, number);
        lanes_[lane].path = to;
    });
}

/// A side or an iteration lasts until the next one, or the end of its branch or loop.
void FlowRecorder::leave_side() {
    const Step kind = record_.steps[open_.back().step].kind;
    if (kind != Step::branch && kind != Step::loop) open_.pop_back();
}

void FlowRecorder::read_level(const Value& value, float level, std::size_t lane) {
    float& highest = record_.probes[value.probe].texture->highest_level;
    highest = std::max(highest, level);
    LaneFlow& own = lanes_[lane];
    if (std::isnan(own.level) || (value.levels > 1 && !own.level_is_of_mips)) {
        own.level = level;
        own.level_is_of_mips = value.levels > 1;
    }
    if ((detailed_ >> lane & 1U) == 0) return;

    // A blur or a soft shadow reads one level dozens of times, which would dwarf all other records.
    const std::uint32_t step = open_.back().step;
    const auto previous =
        std::find_if(own.probes.rbegin(), own.probes.rend(),
                     [&](const Probed& each) { return each.probe == value.probe; });
    if (previous != own.probes.rend() && previous->step == step && previous->values[0] == level) {
        ++previous->count;
    } else {
        own.probes.push_back({value.probe, step, {level}});
    }
}

void FlowRecorder::read_value(const Value& value, LaneBits lanes) {
    const Row* rows = &shared_.rows[value.first_row];
    for_each_lane(lanes, [&](std::size_t lane) {
        const std::size_t column = record_.is_wide ? lane : 0;
        if (value.levels != 0) {
            read_level(value, bitcast<float>(rows[0][column]), lane);
        } else if ((detailed_ >> lane & 1U) != 0) {
            Probed& probed =
                lanes_[lane].probes.emplace_back(Probed{value.probe, open_.back().step});
            append_numbers(probed.values, value.layout, rows, column);
        }
    });
}

void FlowRecorder::read_trace() {
    open_.assign(1, {});
    auto value = values_.begin();
    for (const TraceEvent& event : std::span{shared_.events.data(), next}) {
        const LaneBits lanes = event.lanes & running_;
        if (event.kind == Event::value) {
            read_value(*value++, lanes);
        } else if (event.kind == Event::branch || event.kind == Event::loop) {
            const std::uint32_t site = site_of(event.site);
            const std::vector<std::uint32_t>& earlier = open_.back().child_sites;
            enter({event.kind == Event::loop ? Step::loop : Step::branch, open_.back().step,
                   next_index(earlier), site},
                  static_cast<std::uint32_t>(std::count(earlier.begin(), earlier.end(), site)),
                  lanes);
        } else if (leave_side(); event.kind == Event::end) {
            open_.pop_back();
        } else {
            const Step kind = event.kind == Event::iteration ? Step::iteration
                              : event.kind == Event::then    ? Step::then
                                                             : Step::otherwise;
            const std::uint32_t parent = open_.back().step;
            const std::uint32_t order = kind == Step::iteration
                                            ? next_index(open_.back().child_sites)
                                        : kind == Step::then ? 0
                                                             : 1;
            enter({kind, parent, order, record_.steps[parent].site,
                   event.kind == Event::no_otherwise},
                  order, lanes);
        }
    }
    if (next == last)
        for_each_lane(running_, [&](std::size_t lane) { lanes_[lane].path = no_index; });
    next = shared_.events.data();
    values_.clear();
}

}  // namespace quadrille::detail
