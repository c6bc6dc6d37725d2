#include "raster/visibility.hpp"

#include <span>

namespace quadrille::detail {
namespace {

/// Blocks are shaded two rows at a time. A warp is then a square, whose lanes diverge less and read
/// fewer texels than those of a strip.
constexpr std::uint32_t blocks_in_band = 2 * blocks_across;
alignas(64) constexpr auto places_in_order = [] {
    std::array<std::uint32_t, tile_blocks> table{};
    for (std::uint32_t i = 0; i < tile_blocks; ++i)
        table[i] =
            (i - i % blocks_in_band + i % 2 * blocks_across + i % blocks_in_band / 2) * Group::size;
    return table;
}();

constexpr Coverage full_coverage(std::size_t samples) {
    return ~Coverage{0} >> (64 - 16 * samples);
}

/// For each lane, the samples of its quad that show `id`, as a quad's coverage.
template <std::size_t Samples>
Uints samples_showing(const Uints& id, const Several<Uints, Samples>& shown) {
    Uints bits;
    QUADRILLE_UNROLL
    for (std::uint32_t sample = 0; sample < Samples; ++sample) {
        const auto add = [&](const Uints& neighbour, std::uint32_t flip) {
            bits = select(id == neighbour,
                          bits | Uints{1U << 4 * sample} << ((lane_numbers() & 3U) ^ flip), bits);
        };
        add(shown[sample], 0);
        add(quad_shuffle<1, 0, 3, 2>(shown[sample]), 1);
        add(quad_shuffle<2, 3, 0, 1>(shown[sample]), 2);
        add(quad_shuffle<3, 2, 1, 0>(shown[sample]), 3);
    }
    return bits;
}

template <std::size_t Samples>
Several<Uints, Samples> shown_in(const Plane* planes, std::uint32_t place) {
    return several<Samples>([&](std::size_t sample) { return load_uints(&planes[sample][place]); });
}

template <std::size_t Samples>
void clear_block(Plane* planes, std::uint32_t place) {
    repeat<Samples>([&](std::size_t sample) { store_lanes(&planes[sample][place], Uints{}); });
}

/// For blocks that show several primitives.
template <std::size_t Samples>
[[gnu::noinline, gnu::flatten]] void collect_quads(Plane* planes,
                                                   std::span<const std::uint32_t> places,
                                                   QuadList& quads) {
    std::size_t count = 0;
    for (const std::uint32_t place : places) {
        const auto shown = shown_in<Samples>(planes, place);
        clear_block<Samples>(planes, place);
        // Of the samples in a quad that show one primitive, the lowest speaks for them all.
        QUADRILLE_UNROLL
        for (std::uint32_t sample = 0; sample < Samples; ++sample) {
            const Uints coverage = samples_showing(shown[sample], shown);
            const Uints lower_bits = (Uints{1U << 4 * sample} << (lane_numbers() & 3U)) - 1U;
            const LaneBits speakers = to_bits((coverage & lower_bits) == 0U && shown[sample] != 0U);
            store_compressed(&quads.keys[count],
                             (shown[sample] - 1U) << 16 | ((lane_numbers() & ~3U) + place),
                             speakers);
            store_compressed(&quads.coverage[count], coverage, speakers);
            count += count_of(speakers);
        }
    }
    quads.count = count;
}

/// Sorts the blocks into empty, whole and mixed with no branch, since none could be predicted.
template <std::size_t Samples>
[[gnu::noinline, gnu::flatten]] bool collect_blocks(Plane* planes, std::uint32_t first,
                                                    std::uint32_t end, BlockList& blocks,
                                                    QuadList& quads) {
    std::array<std::uint32_t, tile_blocks> mixed;
    std::size_t mixed_count = 0;
    std::size_t block_count = 0;
    Uints least = first < blocks_in_band && end > tile_blocks - blocks_in_band ? 1U : 0U;
    for (std::uint32_t i = first - first % blocks_in_band; i < round_up(end, blocks_in_band); ++i) {
        const std::uint32_t place = places_in_order[i];
        const std::uint32_t corner = planes[0][place];
        const auto shown = shown_in<Samples>(planes, place);
        Uints differences;
        repeat<Samples>([&](std::size_t sample) {
            differences |= shown[sample] ^ corner;
            least = min(least, shown[sample]);
        });
        const std::size_t is_mixed = to_bits(differences != 0U) != 0 ? 1 : 0;
        blocks.keys[block_count] = make_key(corner - 1, place);
        block_count += corner != 0 ? 1 - is_mixed : 0;
        mixed[mixed_count] = place;
        mixed_count += is_mixed;
    }
    for (std::size_t i = 0; i < block_count; ++i) {
        blocks.coverage[i] = full_coverage(Samples);
        clear_block<Samples>(planes, place_of(blocks.keys[i]));
    }
    blocks.count = block_count;
    collect_quads<Samples>(planes, {mixed.data(), mixed_count}, quads);
    return to_bits(least == 0U) == 0;
}

}  // namespace

void Visibility::fill_planes(std::uint32_t value, std::size_t samples) {
    for (std::size_t sample = 0; sample < samples; ++sample) {
        for (std::size_t place = 0; place < tile_pixels; place += Group::size)
            store_lanes(&planes_[sample][place], Uints{value});
    }
    first_ = value == 0 ? tile_blocks : 0;
    end_ = value == 0 ? 0 : tile_blocks;
}

void Visibility::fill(std::uint32_t primitive, std::size_t samples) {
    if (first_ < end_) fill_planes(0, samples);
    filler_ = primitive + 1;
}

[[gnu::flatten]] void Visibility::touch(const Candidates& candidates, std::size_t samples) {
    if (candidates.count == 0) return;
    if (filler_ != 0) fill_planes(std::exchange(filler_, 0), samples);
    if (first_ < blocks_in_band && end_ > tile_blocks - blocks_in_band) return;
    Uints first = first_;
    Uints end = end_;
    for (std::size_t i = 0; i < candidates.count; i += Group::size) {
        const Uints block = select(lane_numbers() + i < candidates.count,
                                   load_uints(&candidates.items[i]), candidates.items[0]) &
                            (tile_blocks - 1);
        first = min(first, block);
        end = max(end, block + 1U);
    }
    first_ = smallest_of(first);
    end_ = largest_of(end);
}

bool Visibility::collect(std::size_t samples, BlockList& blocks, QuadList& quads) {
    if (filler_ != 0) {
        for (std::size_t i = 0; i < tile_blocks; i += Group::size)
            store_lanes(&blocks.keys[i],
                        load_uints(&places_in_order[i]) | make_key(filler_ - 1, 0));
#pragma omp simd
        for (std::size_t i = 0; i < tile_blocks; ++i) blocks.coverage[i] = full_coverage(samples);
        blocks.count = tile_blocks;
        quads.count = filler_ = 0;
        return true;
    }
    return (samples == 1 ? collect_blocks<1>
                         : collect_blocks<4>)(planes(), std::exchange(first_, tile_blocks),
                                              std::exchange(end_, 0), blocks, quads);
}

}  // namespace quadrille::detail
