#include "raster/tile_renderer.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <vector>

#include "raster/coverage.hpp"
#include "raster/fragment_stage.hpp"
#include "raster/visibility.hpp"
#include "support/parallel.hpp"

namespace quadrille::detail {
namespace {

class TileRenderer {
public:
    Statistics render(const RecordedPass& pass, const Transfers& transfers, std::uint32_t column,
                      std::uint32_t row, std::span<const RowBin> bins, StageClock& clock) {
        // Only a shader's exception leaves anything behind.
        if (!visibility_.empty()) visibility_.collect(tile_.samples, blocks_, quads_);
        framebuffer_ = &pass.framebuffer;
        transfers_ = &transfers;
        clock_ = &clock;
        has_colors_ = false;
        state_ = nullptr;
        candidates_.count = candidates_.earlier = 0;
        forget_primitives();
        tile_.prepare(pass.framebuffer, column, row);
        fragments_.begin_tile(tile_, pass.framebuffer, primitives_.data(), clock);

        clock.enter(&Profile::attachments);
        load_depth_stencil(tile_, pass.framebuffer, transfers);
        clock.enter(&Profile::raster);
        add_bins(bins, column);
        rasterize();
        prefetch_destination(tile_, transfers);
        shade_visible();
        need_colors();
        clock.enter(&Profile::attachments);
        store_tile(tile_, pass.framebuffer, transfers);
        return fragments_.counted;
    }

private:
    /// When this many are waiting for their visibility to be settled, they are shaded regardless.
    static constexpr std::uint32_t max_primitives = 4096;
    static constexpr std::size_t found_goal = 128;

    /// Picks this tile's entries out of its row's bins. They are scattered over memory, so many
    /// are found before any is followed, and the cache misses overlap.
    [[gnu::noinline, gnu::flatten]] void add_bins(std::span<const RowBin> bins,
                                                  std::uint32_t column) {
        const RowBin* base = bins.data();
        std::size_t count = 0;
        const auto flush = [&](const RowBin* next_base) {
            add_found(std::exchange(base, next_base), std::exchange(count, 0));
        };
        for (const RowBin& row_bin : bins) {
            if (!row_bin.reaches(column)) continue;
            if (&row_bin - base > 0xffff) flush(&row_bin);
            const Bin bin = row_bin.bin;
            const RowBin* later = &row_bin + std::min<std::ptrdiff_t>(4, &bins.back() - &row_bin);
            if (later->reaches(column)) {
                for (std::size_t i = 0; i < 8; ++i)
                    __builtin_prefetch(later->bin.entries + i * Group::size);
            }
            Uints bin_number = (&row_bin - base) << 16;
            for (std::size_t i = 0; i < bin.count; i += Group::size) {
                const Uints entry = load_uints(bin.entries + i);
                const LaneBits here = to_bits(to_int(entry & 0xffU) <= column &&
                                              to_int(entry & 0xffffU) >= column << 8U) &
                                      first_lanes(bin.count - i);
                store_compressed(&found_[count], entry >> 16 | bin_number, here);
                count += count_of(here);
                if (count < found_goal) continue;
                flush(&row_bin);
                bin_number = 0U;
            }
        }
        flush(nullptr);
    }

    /// Each of `found_` is a bin, counted from `bins`, and a primitive's number in its chunk.
    [[gnu::noinline]] void add_found(const RowBin* bins, std::size_t count) {
        const auto primitive_at = [&](std::size_t i) {
            return bins[found_[i] >> 16U].primitives + (found_[i] & 0xffffU);
        };
        for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(primitive_at(i));
        for (std::size_t i = 0; i < count; ++i) {
            const RowBin& bin = bins[found_[i] >> 16U];
            const Primitive& primitive = *primitive_at(i);
            const Segment& segment = bin.segments[primitive.segment()];
            if (segment.draw != draw_ || count_ - rasterized_ == Setup::capacity) [[unlikely]]
                make_room(segment);
            const std::uint32_t number = count_++;
            const std::uint32_t* vertices = bin.vertices;
            Interpolant& added = primitives_[number];
            repeat<3>([&](std::size_t k) {
                __builtin_prefetch(added.corners[k] = vertices + primitive.corners[k]);
            });
            added.primitive_index = segment.first_primitive + primitive.face_in_segment();
            added.front_facing = primitive.is_back_facing() ? 0 : 1;
            draw_of_[number] = draw_number_;
        }
    }

    [[gnu::noinline]] void make_room(const Segment& next) {
        if (next.state != state_ || count_ - rasterized_ == Setup::capacity) {
            rasterize();
            // Anything but another opaque draw needs the colours that are waiting to be in place.
            const bool can_wait = next.state->shading <= Shading::after_visibility &&
                                  count_ + Setup::capacity <= max_primitives;
            if (!can_wait) shade_visible();
            if (visibility_.empty()) forget_primitives();
            if (next.state != state_) admitted_.set(tile_, *(state_ = next.state));
        }
        if (next.draw != draw_) draw_number_ = number_for(next);
        draw_ = next.draw;
    }

    /// Unless it reads their bindings, the fragment shader cannot tell draws of one state apart.
    std::uint16_t number_for(const Segment& segment) {
        for (std::uint32_t i = draw_count_;
             !state_->pipeline->fragment.takes_bindings && i > 0 && i + 8 > draw_count_; --i) {
            if (states_[i - 1] == state_) return static_cast<std::uint16_t>(i - 1);
        }
        draws_[draw_count_] = segment.draw;
        states_[draw_count_] = state_;
        return static_cast<std::uint16_t>(draw_count_++);
    }

    void forget_primitives() {
        count_ = rasterized_ = draw_count_ = 0;
        draw_ = nullptr;
    }

    /// Takes the primitives that were added since the last call as far as their state allows.
    void rasterize() {
        const std::uint32_t count = count_ - rasterized_;
        if (count == 0) return;
        const DrawState& state = *state_;
        const DepthTest depth{*framebuffer_, state};
        const CoverJob job{tile_,       state,
                           depth,       admitted_,
                           setup_,      primitives_.data(),
                           rasterized_, visibility_.planes(),
                           blocks_};
        set_up(tile_, *framebuffer_, state, &primitives_[rasterized_], count, setup_);
        if (setup_.has_perspective) fragments_.expect_perspective();

        const std::uint64_t passed_before = fragments_.counted.samples_passed;
        const bool waits = state.shading == Shading::after_visibility;
        std::size_t next = 0;
        const std::uint64_t fillers =
            setup_.fills_tile & ~std::uint64_t{0} >> (Setup::capacity - count);
        if (fillers != 0 && waits && admitted_.is_whole_tile() && !depth.enabled &&
            !state.pipeline->desc.stencil && !state.counts_samples) {
            next = static_cast<std::size_t>(std::bit_width(fillers));
            visibility_.fill(rasterized_ + static_cast<std::uint32_t>(next) - 1, tile_.samples);
        }
        while (next < count) {
            next = find_candidates(job, next, count, candidates_);
            if (waits) visibility_.touch(candidates_, tile_.samples);
            fragments_.counted.samples_passed += cover(job, candidates_);
            shade_in_order();
        }
        if (state.occlusion) {
            const std::uint64_t passed = fragments_.counted.samples_passed - passed_before;
            std::atomic_ref<std::uint64_t>(*state.occlusion).fetch_add(passed);
        }
        rasterized_ = count_;
    }

    /// They are loaded or cleared as late as possible: opaque draws may hide them all.
    void need_colors() {
        if (std::exchange(has_colors_, true)) return;
        clock_->enter(&Profile::attachments);
        load_colors(tile_, *framebuffer_, *transfers_);
        clock_->enter(&Profile::raster);
    }

    void shade_in_order() {
        if (blocks_.count == 0) return;
        need_colors();
        const auto draw_of = [&](Key key) { return draw_of_[primitive_of(key)]; };
        const Key* keys = blocks_.keys.data();
        for (const Key *first = keys, *end = keys + blocks_.count; first != end;) {
            const std::uint16_t draw = draw_of(*first);
            const Key* next =
                draw_of(end[-1]) == draw
                    ? end
                    : std::find_if(first, end, [&](Key key) { return draw_of(key) != draw; });
            fragments_.shade_in_order(*draws_[draw], {first, next},
                                      blocks_.coverage.data() + (first - keys), quads_);
            first = next;
        }
    }

    /// Calls `shade(draw, keys, coverage)` once for each draw in the list, after a counting sort.
    template <class List, class Shade>
    void for_each_draw(const List& list, List& sorted, Shade shade) {
        if (list.count == 0) return;
        if (draw_count_ == 1)
            return shade(*draws_[0], std::span{list.keys.data(), list.count}, list.coverage.data());
        const std::span<const Key> keys{list.keys.data(), list.count};
        draw_ends_.assign(draw_count_, 0);
        for (const Key key : keys) ++draw_ends_[draw_of_[primitive_of(key)]];
        std::exclusive_scan(draw_ends_.begin(), draw_ends_.end(), draw_ends_.begin(), 0U);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const std::uint32_t to = draw_ends_[draw_of_[primitive_of(keys[i])]]++;
            sorted.keys[to] = keys[i];
            sorted.coverage[to] = list.coverage[i];
        }
        for (std::size_t draw = 0, first = 0; draw < draw_ends_.size();
             first = draw_ends_[draw++]) {
            if (draw_ends_[draw] > first)
                shade(*draws_[draw],
                      std::span<const Key>{&sorted.keys[first], draw_ends_[draw] - first},
                      &sorted.coverage[first]);
        }
    }

    void shade_visible() {
        if (visibility_.empty()) return;
        has_colors_ |= visibility_.collect(tile_.samples, blocks_, quads_);
        need_colors();
        for_each_draw(blocks_, sorted_blocks_,
                      [&](const auto&... run) { fragments_.shade_blocks(run...); });
        for_each_draw(quads_, sorted_quads_,
                      [&](const auto&... run) { fragments_.shade_quads(run...); });
    }

    const Framebuffer* framebuffer_ = nullptr;
    const Transfers* transfers_ = nullptr;
    StageClock* clock_ = nullptr;
    Tile tile_;
    bool has_colors_ = false;

    // The primitives that have reached this tile and are still needed, and their draws.
    std::array<Interpolant, max_primitives + Group::size> primitives_;
    std::array<std::uint16_t, max_primitives> draw_of_;
    std::array<const Draw*, max_primitives + 1> draws_;
    std::array<const DrawState*, max_primitives + 1> states_;
    std::uint32_t count_ = 0, rasterized_ = 0, draw_count_ = 0;
    const Draw* draw_ = nullptr;
    std::uint16_t draw_number_ = 0;
    const DrawState* state_ = nullptr;

    alignas(64) std::array<std::uint32_t, found_goal + Group::size> found_;
    Admitted admitted_;
    Setup setup_;
    Candidates candidates_;
    Visibility visibility_;
    BlockList blocks_, sorted_blocks_;
    QuadList quads_, sorted_quads_;
    std::vector<std::uint32_t> draw_ends_;
    FragmentStage fragments_;
};

}  // namespace

Statistics render_tile(const RecordedPass& pass, const Transfers& transfers, std::uint32_t column,
                       std::uint32_t row, std::span<const RowBin> bins, StageClock& clock) {
    const Scratch<TileRenderer> renderer;
    return renderer->render(pass, transfers, column, row, bins, clock);
}

}  // namespace quadrille::detail
