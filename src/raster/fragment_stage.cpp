#include "raster/fragment_stage.hpp"

#include <algorithm>

#include "pipeline/observer.hpp"
#include "raster/interpolate.hpp"
#include "raster/late_tests.hpp"

namespace quadrille::detail {
namespace {

/// Sixteen nibbles as a 4×4 matrix, transposed. It turns four quads' coverage, 16 bits each, into a
/// group's, and back.
constexpr std::uint64_t transpose_nibbles(std::uint64_t x) {
    const std::uint64_t inner = (x ^ x >> 12U) & 0x0000'f0f0'0000'f0f0U;
    x ^= inner ^ inner << 12U;
    const std::uint64_t outer = (x ^ x >> 24U) & 0x0000'0000'ff00'ff00U;
    return x ^ outer ^ outer << 24U;
}

}  // namespace

void FragmentStage::begin_tile(Tile& tile, const Framebuffer& framebuffer,
                               const Interpolant* primitives, StageClock& clock) {
    clock_ = &clock;
    tile_ = &tile;
    framebuffer_ = &framebuffer;
    batch_.primitives = primitives;
    state_ = nullptr;
    batch_.coverage = {};
    batch_.has_perspective = false;
    last_group_ = {};
    counted = {};
}

[[gnu::noinline]] void FragmentStage::begin_draw(const Draw& draw, bool whole_blocks) {
    batch_.draw = &draw;
    batch_.whole_blocks = whole_blocks;
    if (std::exchange(state_, draw.state) == draw.state) return;
    const PipelineData& pipeline = *state_->pipeline;
    rows_.prepare(pipeline.fragment);
    merges_.clear();
    for (std::size_t i = 0; i < framebuffer_->colors.size(); ++i) {
        if (pipeline.target(i).write_mask != write_nothing)
            merges_.emplace_back(*tile_, *framebuffer_, *state_, i, rows_.outputs());
    }
}

void FragmentStage::set_entries(std::size_t first, const Uints& keys) {
    store_lanes(&batch_.places[first], keys & 0xffffU);
    store_lanes(&batch_.offsets[first], (keys >> 16) * sizeof(Interpolant));
}

/// Deals the groups' coverage out by sample.
void FragmentStage::set_coverage(const Coverage* coverage) {
    static_assert(batch_groups == Group::size);
    const auto halves =
        deinterleave<1>(load_uints(coverage), load_uints(coverage + batch_groups / 2));
    const Mask real = lane_numbers() < batch_.groups;
    Uints live;
    Uints full = first_lanes(Group::size);
    repeat<4>([&](std::size_t sample) {
        if (sample > 0 && tile_->samples == 1) return;
        const Uints lanes = select(real, halves[sample / 2] >> 16 * (sample % 2), 0U);
        store_narrowed<std::uint16_t>(&batch_.coverage[sample], lanes);
        live |= lanes;
        full &= lanes;
    });
    batch_.is_full = to_bits(real && full != first_lanes(Group::size)) == 0;
    store_narrowed<std::uint16_t>(&rows_.live, live);
}

/// A plain shader has no use for helper lanes, so the live ones are packed together for it.
[[gnu::flatten]] void FragmentStage::pack(Row& row) {
    std::uint32_t* to = row.data();
    for (std::size_t group = 0; group < batch_.groups; ++group) {
        store_compressed(to, load_uints(&row[group * Group::size]), rows_.live[group]);
        to += count_of(rows_.live[group]);
    }
}

[[gnu::flatten]] void FragmentStage::run_plain(const Shader& shader, Trace* trace) {
    const std::size_t groups = batch_.groups;
    const std::size_t count = rows_.live_count();
    const auto unpack = [&](Row& row) {
        const std::uint32_t* from = row.data() + count;
        for (std::size_t group = groups; group-- > 0;) {
            from -= count_of(rows_.live[group]);
            store_lanes(&row[group * Group::size], load_expanded(from, rows_.live[group]));
        }
    };

    is_packed_ = count < groups * Group::size;
    if (is_packed_) {
        for (const Tag tag : {Tag::primitive_index, Tag::front_facing, Tag::sample_mask}) {
            if (shader.builtins.has(tag)) pack(rows_.builtin(tag));
        }
        for (std::size_t row = shader.takes_derivatives ? 0 : 4; row < rows_.input_rows(); ++row)
            pack(rows_.inputs()[row]);
    }
    rows_.run(shader, batch_.draw->bindings, count, state_->may_store, this, trace);
    if (is_packed_) {
        if (shader.discards) unpack(rows_.kept());
        std::for_each_n(rows_.outputs(), shader.outputs.size(), unpack);
    }
}

const Row* FragmentStage::position() {
    const Shader& shader = state_->pipeline->fragment;
    if (!shader.inputs.empty() && !shader.takes_derivatives) {
        interpolate_position(*tile_, batch_, sample_, rows_.inputs());
        for (std::size_t row = 0; row < 4 && !shader.wide && is_packed_; ++row)
            pack(rows_.inputs()[row]);
    }
    return rows_.inputs();
}

const Row* position_rows(void* source) noexcept {
    return static_cast<FragmentStage*>(source)->position();
}

void FragmentStage::count_lanes(const Shader& shader) {
    const std::size_t fragments = rows_.live_count();
    for (const LaneBits live : rows_.live)
        counted.helper_lanes += count_of(whole_quads(live) & ~live);
    counted.fragment_invocations += fragments;
    clock_->profile.fragments += fragments;
    clock_->profile.lanes +=
        shader.wide ? round_up(batch_.groups * Group::size, Warp::size) : fragments;
}

void FragmentStage::shade_once() {
    const DrawState& state = *batch_.draw->state;
    const Shader& shader = state.pipeline->fragment;
    FragmentObserver* const observer = state.fragment_observer;
    if ((state.counts_samples || clock_->is_on()) && shader.run != nullptr) count_lanes(shader);
    clock_->enter(&Profile::interpolation);
    interpolate(*tile_, batch_, sample_, rows_);
    Trace* const trace =
        observer != nullptr ? &observer->interpolated(*tile_, batch_, sample_, rows_) : nullptr;
    clock_->enter(&Profile::fragment);
    if (shader.wide) {
        rows_.run(shader, batch_.draw->bindings, batch_.groups * Group::size, state.may_store, this,
                  trace);
    } else if (shader.run != nullptr) {
        run_plain(shader, trace);
    }
    clock_->enter(&Profile::merge);
    if (state.shading == Shading::before_tests)
        counted.samples_passed += test_late(*tile_, *framebuffer_, batch_, rows_);
    for (const ColorMerge& merge : merges_) merge(batch_);
    if (observer != nullptr) observer->merged(*tile_, rows_);
    clock_->enter(&Profile::raster);
}

[[gnu::noinline]] void FragmentStage::shade_batch() {
    sample_.reset();
    if (!state_->pipeline->per_sample) return shade_once();
    const auto coverage = batch_.coverage;
    batch_.is_full = false;
    for (std::size_t sample = 0; sample < tile_->samples; ++sample) {
        batch_.coverage = {};
        batch_.coverage[sample] = coverage[sample];
        std::copy(coverage[sample].begin(), coverage[sample].end(), rows_.live.begin());
        sample_ = sample;
        shade_once();
    }
}

[[gnu::flatten]] void FragmentStage::shade_blocks(const Draw& draw, std::span<const Key> keys,
                                                  const Coverage* coverage) {
    begin_draw(draw, true);
    for (std::size_t first = 0; first < keys.size(); first += batch_groups) {
        batch_.groups = std::min(batch_groups, keys.size() - first);
        const Uints here = load_uints(&keys[first]);
        const LaneBits before_last = first_lanes(batch_.groups - 1);
        const LaneBits changes =
            to_bits((here ^ load_uints(&keys[first] + 1)) > 0xffffU) & before_last;
        // The ends of many short runs would be mispredicted, at more cost than runs save.
        batch_.run_ends = count_of(changes) > 3 ? ~LaneBits{0} : changes | ~before_last;
        set_entries(0, here);
        set_coverage(coverage + first);
        shade_batch();
    }
}

[[gnu::flatten]] void FragmentStage::shade_quads(const Draw& draw, std::span<const Key> keys,
                                                 const std::uint32_t* coverage) {
    begin_draw(draw, false);
    for (std::size_t first = 0; first < keys.size(); first += 4 * batch_groups) {
        const std::size_t count = std::min(4 * batch_groups, keys.size() - first);
        batch_.groups = (count + 3) / 4;
        // The last group is filled up with empty copies of the first quad.
        std::array<Coverage, batch_groups> groups;
        repeat<4>([&](std::size_t part) {
            const std::size_t i = part * Group::size;
            const Mask real = lane_numbers() + i < count;
            set_entries(i, select(real, load_uints(keys.data() + first + i), keys[first]));
            store_narrowed<std::uint16_t>(&groups[i / 4],
                                          select(real, load_uints(coverage + first + i), 0U));
        });
#pragma omp simd
        for (std::size_t group = 0; group < batch_groups; ++group)
            groups[group] = transpose_nibbles(groups[group]);  // NOLINT(modernize-loop-convert)
        set_coverage(groups.data());
        shade_batch();
    }
}

void FragmentStage::shade_in_order(const Draw& draw, std::span<const Key> keys,
                                   const Coverage* coverage, QuadList& spare) {
    if (draw.state->fragment_observer != nullptr) {
        for (std::size_t i = 0; i < keys.size(); ++i)
            shade_blocks(draw, keys.subspan(i, 1), coverage + i);
        return;
    }
    // A sample tells enough, and an odd step does not fall in with the widths of boxes.
    std::size_t lanes = 0;
    std::size_t useful_lanes = 0;
    for (std::size_t i = 0; i < keys.size(); i += keys.size() < 64 ? 1U : 7U) {
        lanes += Group::size;
        useful_lanes += count_of(whole_quads(covered_lanes(coverage[i])));
    }
    if (4 * useful_lanes >= 3 * lanes) return shade_blocks(draw, keys, coverage);

    std::size_t count = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        // A group is read and written as one, so overlapping primitives must not share it. A stale
        // note of a block's last group costs at most a few empty quads.
        std::uint16_t& last_group = last_group_[place_of(keys[i]) / Group::size];
        simd::store_quad(&spare.keys[count], simd::Quad{} + keys[i]);
        simd::store_quad(&spare.coverage[count], simd::Quad{});
        count = last_group == count / 4 ? round_up(count, 4) : count;

        const std::uint64_t quads = transpose_nibbles(coverage[i]);
        QUADRILLE_UNROLL
        for (std::uint32_t q = 0; q < 4; ++q) {
            const auto bits = static_cast<std::uint32_t>(quads >> 16 * q & 0xffffU);
            spare.keys[count] = keys[i] + 4 * q;
            spare.coverage[count] = bits;
            count += bits != 0 ? 1 : 0;
        }
        last_group = static_cast<std::uint16_t>((count - 1) / 4);
    }
    shade_quads(draw, {spare.keys.data(), count}, spare.coverage.data());
}

}  // namespace quadrille::detail
