#include "raster/coverage.hpp"

#include <optional>

#include "raster/coarse_depth.hpp"

namespace quadrille::detail {
namespace {

/// For each width, the blocks of a box that wide in reading order, counted from its first.
alignas(64) constexpr auto blocks_in_box = [] {
    std::array<std::array<std::uint32_t, tile_blocks + Group::size>, blocks_across + 1> table{};
    for (std::uint32_t width = 1; width <= blocks_across; ++width) {
        for (std::uint32_t i = 0; i < width * blocks_across; ++i)
            table[width][i] = i / width * blocks_across + i % width;
    }
    return table;
}();

/// How one edge's function changes from the tile's first pixel to others.
struct LongSteps {
    static constexpr std::uint32_t y_scale = 1;
    Ints x, y;

    LongSteps(const Setup::Edge& edge, std::size_t i) : x{edge.step_x[i]}, y{edge.step_y[i]} {}
    [[nodiscard]] Ints to(const Vec<Ints, 2>& pixel) const { return pixel.x * x + pixel.y * y; }
};

/// The same in one instruction, with x and y in the halves of a lane.
struct ShortSteps {
    static constexpr std::uint32_t y_scale = 1U << 16U;
    Ints both;

    ShortSteps(const Setup::Edge& edge, std::size_t i) : both{edge.short_steps[i]} {}
    [[nodiscard]] Ints to(const Vec<Ints, 2>& pixel) const {
        return dot_halves(pixel.x | pixel.y, both);
    }
};

/// The edges of lines and points come in opposite pairs, and the second of each reuses the first's
/// steps.
template <std::size_t Edges, class Moved, class Start>
Ints edge_signs(Moved moved_along, Start start_of) {
    Ints signs;
    repeat<Edges>([&](std::size_t e) {
        signs |= Edges == 4 && e % 2 == 1 ? start_of(e) - moved_along(e - 1)
                                          : start_of(e) + moved_along(e);
    });
    return signs;
}

/// Up to this many blocks, it is quicker to rasterize them all than to look for empty ones.
constexpr std::uint32_t few_blocks = 4;

/// From this many on, a triangle is worth a look at the coarse depth.
constexpr std::uint32_t many_blocks = 17;

template <std::size_t Edges, class Steps>
[[gnu::noinline, gnu::flatten]] std::size_t find_blocks(const CoverJob& job, std::size_t i,
                                                        std::size_t end, Candidates& candidates) {
    const Setup& setup = job.setup;
    const std::size_t begin = i;
    candidates.earlier += candidates.count;
    const bool looks_at_depth = Edges == 3 && CoarseDepth::suits(job.state, job.depth);
    std::optional<CoarseDepth> coarse;
    std::size_t goal = block_list_goal;
    std::size_t found = 0;
    for (; i < end && found < goal; ++i) {
        const std::uint32_t count = setup.block_count[i];
        const std::uint32_t* order = blocks_in_box[setup.block_columns[i]].data();
        const Uints first = setup.first_block[i] + i * tile_blocks;
        if (count <= few_blocks) {
            store_lanes(&candidates.items[found], load_uints(order) + first);
            found += count;
            continue;
        }
        LaneBits hidden = 0;
        if (looks_at_depth && count >= many_blocks) {
            // Shorter lists keep it fresh. Until much has been drawn, it could hide little.
            goal = tile_blocks;
            if (!coarse && candidates.earlier >= tile_blocks)
                coarse.emplace(job.tile, job.state, job.depth);
            if (coarse) hidden = coarse->cells_that_hide(setup, i);
        }
        for (std::uint32_t done = 0; done < count; done += Group::size) {
            const Uints item = load_uints(order + done) + first;
            const auto pixel = to_int(Vec<Uints, 2>{
                item << 2 & 0x3cU, (item & 0xf0U) << std::countr_zero(Steps::y_scale) >> 2});
            const Ints signs = edge_signs<Edges>(
                [&](std::size_t e) {
                    return Steps{setup.edges[e], i}.to(pixel);
                },
                [&](std::size_t e) { return setup.edges[e].best_in_block[i]; });
            const LaneBits touched =
                to_bits((Edges == 3 ? signs | to_int(Uints{hidden} << ~CoarseDepth::cell_of(item))
                                    : signs) >= 0) &
                first_lanes(count - done);
            store_compressed(&candidates.items[found], item, touched);
            found += count_of(touched);
        }
    }
    candidates.count = found;
    candidates.primitives = i - begin;
    candidates.items[found] = ~0U;  // Ends the last run.
    return i;
}

/// One primitive's column of the set-up, in every lane.
template <std::size_t Edges, std::size_t Samples, class Steps>
struct Equations {
    Equations(const Setup& setup, std::uint32_t i, std::uint32_t first_primitive)
        : steps{several<Edges>([&](std::size_t e) {
              return Steps{setup.edges[e], i};
          })},
          at_origin{several<Samples>([&](std::size_t s) {
              return several<Edges>(
                  [&](std::size_t e) { return Ints{setup.edges[e].at_origin[s][i]}; });
          })},
          anchor{setup.x[i], setup.y[i]},
          z_slopes{setup.z_step_x[i], setup.z_step_y[i]},
          z{setup.z[i]},
          mark{first_primitive + i + 1} {}

    Several<Steps, Edges> steps;
    Several<Several<Ints, Edges>, Samples> at_origin;
    Vec<Floats, 2> anchor, z_slopes;
    Floats z;
    Uints mark;
};

/// What happens to covered samples before the shader. The commonest cases get loops of their own.
enum class Tests : std::uint8_t { none, depth, any };

/// There is no branch on coverage or depth here: with small primitives, none could be predicted.
/// `IsPlain` promises short steps, and that every sample of the tile is admitted.
template <std::size_t Edges, std::size_t Samples, Tests Kind, bool IsPlain>
[[gnu::noinline, gnu::flatten]] std::uint64_t cover_blocks(const CoverJob& job,
                                                           const Candidates& candidates) {
    using Steps = std::conditional_t<IsPlain, ShortSteps, LongSteps>;
    const Setup& setup = job.setup;
    const Admitted& admitted = job.admitted;
    const DepthTest depth = job.depth;
    const Shading shading = job.state.shading;
    const bool is_final = shading != Shading::before_tests;
    const bool tests_depth = Kind == Tests::depth || (Kind == Tests::any && depth.enabled &&
                                                      (is_final || job.state.can_reject_early));
    const bool writes_depth =
        Kind == Tests::depth || (Kind == Tests::any && depth.writes && is_final);
    const bool tests_stencil = Kind == Tests::any && is_final && job.state.pipeline->desc.stencil;
    const std::uint32_t first_primitive = job.first_primitive;
    Plane* const depths = job.tile.depth();
    Plane* const visible = job.visible;
    BlockList& blocks = job.blocks;
    std::size_t block_count = 0;
    std::uint64_t samples_passed = 0;

    const auto cover_block = [&](const Equations<Edges, Samples, Steps>& primitive, std::uint32_t i,
                                 std::uint32_t block) {
        const std::uint32_t place = block * Group::size;
        const Vec<Ints, 2> pixel = pixels_of_block<std::int32_t, Steps::y_scale>(block);
        const auto moved =
            several<Edges>([&](std::size_t e) { return primitive.steps[e].to(pixel); });
        const Vec<Floats, 2> from_anchor = pixels_of_block<float>(block) - primitive.anchor;
        const Coverage allowed = admitted.in_block(block);

        Coverage coverage = 0;
        QUADRILLE_UNROLL
        for (std::size_t sample = 0; sample < Samples; ++sample) {
            const Ints signs =
                edge_signs<Edges>([&](std::size_t e) { return moved[e]; },
                                  [&](std::size_t e) { return primitive.at_origin[sample][e]; });
            const Mask covered =
                IsPlain ? signs >= 0 : signs >= 0 && from_bits<Group>(lanes_of(allowed, sample));

            Mask passed = covered;
            Uints z;
            Uints stored_z;
            if (tests_depth) {
                z = depth.encode(depth_at(
                    primitive.z, primitive.z_slopes.x, primitive.z_slopes.y,
                    Samples == 1 ? from_anchor : from_anchor + sample_offset(Samples, sample)));
                stored_z = load_uints(&depths[sample][place]);
                passed = covered && depth.passes(z, stored_z);
            }
            if (tests_stencil) {
                std::uint32_t* stencil = &job.tile.stencil()[sample][place];
                const StencilResult result =
                    test_stencil(job.state, job.primitives[first_primitive + i].front_facing != 0,
                                 Mask{covered}, Mask{passed}, load_uints(stencil));
                store_lanes(stencil, result.stencil);
                passed = result.passed;
            }
            if (writes_depth) store_lanes(&depths[sample][place], select(passed, z, stored_z));
            if (shading == Shading::after_visibility)
                store_some(&visible[sample][place], primitive.mark, passed);
            coverage |= to_bits(passed) << 16 * sample;
        }
        if (Kind == Tests::any) samples_passed += count_of(coverage);
        if (shading >= Shading::after_tests) {
            blocks.keys[block_count] = make_key(first_primitive + i, place);
            blocks.coverage[block_count] = coverage;
            block_count += coverage != 0 ? 1 : 0;
        }
    };
    const std::uint32_t* end = candidates.items.data() + candidates.count;
    const auto walk = [&](std::uint32_t same_run) {
        for (const std::uint32_t* item = candidates.items.data(); item != end;) {
            const std::uint32_t first = *item;
            const Equations<Edges, Samples, Steps> primitive{setup, first / tile_blocks,
                                                             first_primitive};
            do {
                cover_block(primitive, first / tile_blocks, *item % tile_blocks);
            } while ((*++item ^ first) < same_run);
        }
    };
    // A primitive with many blocks keeps its constants in registers for them all. With few, the
    // end of that inner loop would be mispredicted, so each block loads its own.
    const bool has_runs = candidates.count >= 6 * candidates.primitives;
    if (IsPlain && !has_runs) {
        walk(0);
    } else {
        walk(has_runs ? tile_blocks : 0);
    }
    blocks.count = block_count;
    return is_final ? samples_passed : 0;
}

template <std::size_t Edges, std::size_t Samples>
auto choose_kernel(const CoverJob& job) {
    const DrawState& state = job.state;
    const bool ordinary = !state.pipeline->desc.stencil && !state.counts_samples;
    const bool plain = job.setup.steps_are_short && job.admitted.is_whole_tile();
    if (ordinary && !job.depth.enabled)
        return plain ? cover_blocks<Edges, Samples, Tests::none, true>
                     : cover_blocks<Edges, Samples, Tests::none, false>;
    if (ordinary && job.depth.writes && state.shading != Shading::before_tests)
        return plain ? cover_blocks<Edges, Samples, Tests::depth, true>
                     : cover_blocks<Edges, Samples, Tests::depth, false>;
    return cover_blocks<Edges, Samples, Tests::any, false>;
}

}  // namespace

void Admitted::set(const Tile& tile, const DrawState& state) {
    const std::uint32_t all_samples = (1U << tile.samples) - 1;
    const auto holds_tile = [&](const PixelRect& r) {
        return r.min_x <= to_int(tile.x) && r.min_y <= to_int(tile.y) &&
               r.max_x >= to_int(tile.x + tile_size - 1) &&
               r.max_y >= to_int(tile.y + tile_size - 1);
    };
    whole_ = (state.pipeline->desc.sample_mask & all_samples) == all_samples &&
             std::all_of(state.bounds.begin(), state.bounds.begin() + tile.samples, holds_tile);
    columns_.fill(whole_ ? ~Coverage{0} : 0);
    rows_.fill(whole_ ? ~Coverage{0} : 0);
    if (whole_) return;
    for (std::uint32_t sample = 0; sample < tile.samples; ++sample) {
        if ((state.pipeline->desc.sample_mask >> sample & 1U) == 0) continue;
        const PixelRect& bounds = state.bounds[sample];
        for (std::uint32_t i = 0; i < blocks_across; ++i) {
            const Vec<Ints, 2> pixel =
                pixels_of_block(i * blocks_across + i) + to_int(UVec2{tile.x, tile.y});
            columns_[i] |= to_bits(pixel.x >= bounds.min_x && pixel.x <= bounds.max_x)
                           << 16 * sample;
            rows_[i] |= to_bits(pixel.y >= bounds.min_y && pixel.y <= bounds.max_y) << 16 * sample;
        }
    }
}

std::size_t find_candidates(const CoverJob& job, std::size_t first, std::size_t end,
                            Candidates& candidates) {
    const bool triangles = job.state.pipeline->rasterized == PrimitiveKind::triangle;
    const auto kernel = job.setup.steps_are_short
                            ? (triangles ? find_blocks<3, ShortSteps> : find_blocks<4, ShortSteps>)
                            : (triangles ? find_blocks<3, LongSteps> : find_blocks<4, LongSteps>);
    return kernel(job, first, end, candidates);
}

std::uint64_t cover(const CoverJob& job, const Candidates& candidates) {
    const bool triangles = job.state.pipeline->rasterized == PrimitiveKind::triangle;
    const auto kernel = job.tile.samples == 1
                            ? (triangles ? choose_kernel<3, 1>(job) : choose_kernel<4, 1>(job))
                            : (triangles ? choose_kernel<3, 4>(job) : choose_kernel<4, 4>(job));
    return kernel(job, candidates);
}

}  // namespace quadrille::detail
