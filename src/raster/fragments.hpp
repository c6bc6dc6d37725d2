// Fragments on their way to the shader, as whole blocks or as quads packed four to a group.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "pipeline/shader_batch.hpp"
#include "raster/setup.hpp"
#include "simd/movement.hpp"

namespace quadrille::detail {

/// Names a primitive's piece of the tile: its `Interpolant` in the top half, and in the bottom half
/// where the block or quad starts in a plane.
using Key = std::uint32_t;

constexpr Key make_key(std::uint32_t primitive, std::uint32_t place) {
    return primitive << 16U | place;
}
constexpr std::uint32_t primitive_of(Key key) { return key >> 16U; }
constexpr std::uint32_t place_of(Key key) { return key & 0xffffU; }

template <class CoverageBits, std::size_t Capacity>
struct FragmentList {
    std::size_t count = 0;
    alignas(64) std::array<Key, Capacity + 64> keys;
    alignas(64) std::array<CoverageBits, Capacity + 64> coverage;
};

/// The rasterizer hands over its blocks once it has this many, plus at most one more primitive's.
inline constexpr std::size_t block_list_goal = 1024;
using BlockList = FragmentList<Coverage, block_list_goal + tile_blocks>;

/// A quad's coverage has bit `4·sample + lane`. At worst each sample shows a different primitive.
using QuadList = FragmentList<std::uint32_t, 4 * tile_pixels>;

/// One draw's next groups of fragments.
struct FragmentBatch {
    /// One entry for each block, or four for each group of quads.
    struct alignas(64) Entries : std::array<std::uint32_t, 4 * batch_groups + Group::size> {};
    using GroupMasks = std::array<std::uint16_t, batch_groups>;

    Entries places{};
    Entries offsets{};                                 ///< Of the primitives, in bytes.
    alignas(32) std::array<GroupMasks, 4> coverage{};  ///< For each sample.

    const Draw* draw = nullptr;
    const Interpolant* primitives = nullptr;
    std::size_t groups = 0;
    bool whole_blocks = false;
    bool is_full = false;         ///< Every sample of every group is covered.
    bool has_perspective = true;  ///< False promises that every corner's w is 1.
    /// Bit g is set if block g is the last of a run that shares a primitive.
    LaneBits run_ends = 0;

    [[nodiscard]] const Interpolant& primitive(std::size_t entry) const {
        return *reinterpret_cast<const Interpolant*>(
            reinterpret_cast<const std::byte*>(primitives) + offsets[entry]);
    }
};

// Where a group of fragments lies, and whose they are. The stages are written once, for either
// kind.

struct InBlock {
    std::uint32_t place;

    [[nodiscard]] Vec<Floats, 2> pixels() const {
        return pixels_of_block<float>(place / Group::size);
    }
    [[nodiscard]] Uints load(const Plane& plane) const { return load_uints(&plane[place]); }
    void store(Plane& plane, const Uints& values, LaneBits lanes) const {
        store_some(&plane[place], values, from_bits<Group>(lanes));
    }
};

struct InFullBlock : InBlock {
    void store(Plane& plane, const Uints& values, LaneBits /*lanes*/) const {
        store_lanes(&plane[place], values);
    }
};

/// Two of the quads may share a place, but never a sample.
struct InQuads {
    const std::uint32_t* places;

    [[nodiscard]] Vec<Floats, 2> pixels() const {
        return to_float(to_int(pixel_at(spread_over_quads(places) | (lane_numbers() & 3U))));
    }
    [[nodiscard]] Uints load(const Plane& plane) const {
        return join_quads([&](std::size_t q) { return simd::load_quad(&plane[places[q]]); });
    }
    void store(Plane& plane, const Uints& values, LaneBits lanes) const {
        for_each_quad(values, [&](std::size_t q, simd::Quad quad) {
            simd::store_quad_lanes(&plane[places[q]], quad,
                                   static_cast<std::uint32_t>(lanes >> 4 * q));
        });
    }
};

struct OfOnePrimitive {
    const Interpolant* primitive;

    /// In each quad, the four words at `address_in(primitive)`.
    template <class F>
    [[nodiscard]] Uints fetch(F address_in) const {
        return repeat_quad(simd::load_quad(address_in(*primitive)));
    }
};

struct OfFourPrimitives {
    Several<const Interpolant*, 4> primitives;

    template <class F>
    [[nodiscard]] Uints fetch(F address_in) const {
        return join_quads(
            [&](std::size_t q) { return simd::load_quad(address_in(*primitives[q])); });
    }
};

/// Calls `visit(group, site)` for each group of the batch, in order. A third loop, for full blocks,
/// pays only where there is little else to do.
template <bool LooksForFull, class Visit>
void for_each_site(const FragmentBatch& batch, Visit visit) {
    const std::size_t groups = batch.groups;
    if (LooksForFull && batch.whole_blocks && batch.is_full) {
        for (std::size_t group = 0; group < groups; ++group)
            visit(group, InFullBlock{{batch.places[group]}});
    } else if (batch.whole_blocks) {
        for (std::size_t group = 0; group < groups; ++group)
            visit(group, InBlock{batch.places[group]});
    } else {
        for (std::size_t group = 0; group < groups; ++group)
            visit(group, InQuads{&batch.places[4 * group]});
    }
}

/// The same in two steps, so that a large primitive's constants are fetched once for many blocks:
/// `prepare(owners)` returns what to call for each group that has those owners.
template <class Prepare>
void for_each_run(const FragmentBatch& batch, Prepare prepare) {
    const std::size_t groups = batch.groups;
    if (batch.whole_blocks) {
        const LaneBits run_ends = batch.run_ends;
        for (std::size_t group = 0; group < groups;) {
            const auto visit = prepare(OfOnePrimitive{&batch.primitive(group)});
            do {
                visit(group, InBlock{batch.places[group]});
            } while ((run_ends >> group++ & 1U) == 0);
        }
    } else {
        for (std::size_t group = 0; group < groups; ++group) {
            const OfFourPrimitives owners{
                several<4>([&](std::size_t q) { return &batch.primitive(4 * group + q); })};
            prepare(owners)(group, InQuads{&batch.places[4 * group]});
        }
    }
}

/// One of the primitives' arrays, as four values for each lane.
template <class Owners>
Vec<Floats, 4> fetch_constants(const Owners& owners, std::array<float, 4> Interpolant::*field) {
    return spread_words(bitcast<float>(
        owners.fetch([field](const Interpolant& primitive) { return &(primitive.*field); })));
}

struct Identity {
    Uints primitive_index;
    Mask front_facing;
};

template <class Owners>
Identity fetch_identity(const Owners& owners) {
    static_assert(sizeof(Interpolant) - offsetof(Interpolant, primitive_index) == 8);
    const Uints tail = owners.fetch([](const Interpolant& primitive) {
        return reinterpret_cast<const std::byte*>(&primitive + 1) - 16;
    });
    return {quad_shuffle<2, 2, 2, 2>(tail), quad_shuffle<3, 3, 3, 3>(tail) != 0U};
}

}  // namespace quadrille::detail
