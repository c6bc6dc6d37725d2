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

/// Calls `visit(draw, first, count)` for each run of the list that belongs to one draw.
template <class List, class Visit>
void for_each_draw(const List& list, const Interpolant* primitives, Visit visit) {
    const auto draw_of = [&](Key key) { return primitives[primitive_of(key)].draw; };
    const Key* end = list.keys.data() + list.count;
    for (const Key* first = list.keys.data(); first != end;) {
        const std::uint16_t draw = draw_of(*first);
        const Key* next = draw_of(end[-1]) == draw ? end : std::find_if(first, end, [&](Key key) {
            return draw_of(key) != draw;
        });
        visit(draw, std::span{first, next},
              &list.coverage[static_cast<std::size_t>(first - list.keys.data())]);
        first = next;
    }
}

class TileRenderer {
public:
    Statistics render(const RecordedPass& pass, const Transfers& transfers, std::uint32_t column,
                      std::uint32_t row, std::span<const RowBin> bins) {
        // Only a shader's exception leaves anything behind.
        if (!visibility_.empty()) visibility_.collect(tile_.samples, blocks_, quads_);
        framebuffer_ = &pass.framebuffer;
        state_ = nullptr;
        forget_primitives();
        tile_.prepare(pass.framebuffer, column, row);
        fragments_.begin_tile(tile_, pass.framebuffer, primitives_.data());

        load_tile(tile_, pass.framebuffer, transfers);
        for (const RowBin& bin : bins) {
            if (bin.reaches(column)) add_bin(bin, column);
        }
        rasterize();
        shade_visible();
        store_tile(tile_, pass.framebuffer, transfers);
        return fragments_.counted;
    }

private:
    /// When this many are waiting for their visibility to be settled, they are shaded regardless.
    static constexpr std::uint32_t max_primitives = 4096;

    [[gnu::flatten]] void add_bin(const RowBin& row_bin, std::uint32_t column) {
        const auto& [bin, chunk] = row_bin;
        for (std::size_t first = 0; first < bin.count; first += found_.size() - Group::size) {
            const std::size_t end =
                std::min<std::size_t>(bin.count, first + found_.size() - Group::size);
            std::size_t count = 0;
            for (std::size_t i = first; i < end; i += Group::size) {
                const Uints entry = load_uints(bin.entries + i);
                const LaneBits here = to_bits(to_int(entry & 0xffU) <= column &&
                                              to_int(entry >> 8 & 0xffU) >= column) &
                                      first_lanes(end - i);
                store_compressed(&found_[count], entry >> 16, here);
                count += count_of(here);
            }
            for (const std::uint32_t number : std::span{found_.data(), count})
                add_primitive(*chunk, chunk->primitives[number]);
        }
    }

    void add_primitive(const Chunk& chunk, const Primitive& primitive) {
        const Segment& segment = chunk.segments[primitive.segment()];
        if (segment.draw != draw_ || count_ - rasterized_ == Setup::capacity) [[unlikely]]
            make_room(*segment.draw);
        Interpolant& added = primitives_[count_++];
        QUADRILLE_UNROLL
        for (std::size_t k = 0; k < 3; ++k) {
            added.corners[k] = chunk.vertices + primitive.corners[k];
            __builtin_prefetch(added.corners[k]);
        }
        added.primitive_index = segment.first_primitive + primitive.face_in_segment();
        added.draw = static_cast<std::uint16_t>(draw_count_ - 1);
        added.front_facing = primitive.is_back_facing() ? 0 : 1;
    }

    [[gnu::noinline]] void make_room(const Draw& next) {
        if (next.state != state_ || count_ - rasterized_ == Setup::capacity) {
            rasterize();
            // Anything but another opaque draw needs the colours that are waiting to be in place.
            const bool can_wait = next.state->shading <= Shading::after_visibility &&
                                  count_ + Setup::capacity <= max_primitives;
            if (!can_wait) shade_visible();
            if (visibility_.empty()) forget_primitives();
            if (next.state != state_) admitted_.set(tile_, *(state_ = next.state));
        }
        if (&next != draw_) draws_[draw_count_++] = draw_ = &next;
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

        const std::uint64_t passed_before = fragments_.counted.samples_passed;
        for (std::size_t next = 0; next < count;) {
            next = find_candidates(setup_, state.pipeline->rasterized, next, count, candidates_);
            if (state.shading == Shading::after_visibility) visibility_.touch(candidates_);
            fragments_.counted.samples_passed += cover(job, candidates_);
            for_each_draw(
                blocks_, primitives_.data(),
                [&](std::size_t draw, std::span<const Key> keys, const Coverage* coverage) {
                    fragments_.shade_in_order(*draws_[draw], keys, coverage, quads_);
                });
        }
        if (state.occlusion)
            std::atomic_ref{* state.occlusion} += fragments_.counted.samples_passed - passed_before;
        rasterized_ = count_;
    }

    /// A counting sort, which gives each draw's shader long runs to work on.
    template <class List>
    const List& sorted_by_draw(const List& list, List& sorted) {
        if (draw_count_ == 1) return list;
        const auto draw_of = [&](std::size_t i) {
            return primitives_[primitive_of(list.keys[i])].draw;
        };
        draw_starts_.assign(draw_count_, 0);
        for (std::size_t i = 0; i < list.count; ++i) ++draw_starts_[draw_of(i)];
        std::exclusive_scan(draw_starts_.begin(), draw_starts_.end(), draw_starts_.begin(), 0U);
        for (std::size_t i = 0; i < list.count; ++i) {
            const std::uint32_t to = draw_starts_[draw_of(i)]++;
            sorted.keys[to] = list.keys[i];
            sorted.coverage[to] = list.coverage[i];
        }
        sorted.count = list.count;
        return sorted;
    }

    void shade_visible() {
        if (visibility_.empty()) return;
        visibility_.collect(tile_.samples, blocks_, quads_);
        for_each_draw(sorted_by_draw(blocks_, sorted_blocks_), primitives_.data(),
                      [&](std::size_t draw, std::span<const Key> keys, const Coverage* coverage) {
                          fragments_.shade_blocks(*draws_[draw], keys, coverage);
                      });
        for_each_draw(
            sorted_by_draw(quads_, sorted_quads_), primitives_.data(),
            [&](std::size_t draw, std::span<const Key> keys, const std::uint32_t* coverage) {
                fragments_.shade_quads(*draws_[draw], keys, coverage);
            });
    }

    const Framebuffer* framebuffer_ = nullptr;
    Tile tile_;

    // The primitives that have reached this tile and are still needed, and their draws.
    std::array<Interpolant, max_primitives + Group::size> primitives_;
    std::array<const Draw*, max_primitives + 1> draws_;
    std::uint32_t count_ = 0, rasterized_ = 0, draw_count_ = 0;
    const Draw* draw_ = nullptr;
    const DrawState* state_ = nullptr;

    alignas(64) std::array<std::uint32_t, 256 + Group::size> found_;
    Admitted admitted_;
    Setup setup_;
    Candidates candidates_;
    Visibility visibility_;
    BlockList blocks_, sorted_blocks_;
    QuadList quads_, sorted_quads_;
    std::vector<std::uint32_t> draw_starts_;
    FragmentStage fragments_;
};

}  // namespace

Statistics render_tile(const RecordedPass& pass, const Transfers& transfers, std::uint32_t column,
                       std::uint32_t row, std::span<const RowBin> bins) {
    return Scratch<TileRenderer> { } -> render(pass, transfers, column, row, bins); }

}  // namespace quadrille::detail
