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
    const Draw* draw = nullptr;
    const Interpolant* primitives = nullptr;
    bool whole_blocks = false;
    std::size_t groups = 0;
    const Key* keys = nullptr;  ///< One for each block, or four for each group of quads.
    std::array<Coverage, batch_groups> coverage{};
};

// A site is where one group of fragments lies. The stages are written once, for either kind.

class BlockSite {
public:
    BlockSite(const FragmentBatch& batch, std::size_t group)
        : primitive_{batch.primitives[primitive_of(batch.keys[group])]},
          place_{place_of(batch.keys[group])} {}

    [[nodiscard]] Vec<Ints, 2> pixels() const { return pixels_of_block(place_ / Group::size); }

    /// In each quad, the four words at `address_in(primitive)`.
    template <class F>
    [[nodiscard]] Uints fetch(F address_in) const {
        return repeat_quad(simd::load_quad(address_in(primitive_)));
    }

    [[nodiscard]] Uints load(const Plane& plane) const { return load_uints(&plane[place_]); }
    void store(Plane& plane, const Uints& values, LaneBits lanes) const {
        store_lanes(&plane[place_], select(from_bits<Group>(lanes), values, load(plane)));
    }

private:
    const Interpolant& primitive_;
    std::uint32_t place_;
};

/// The four quads may belong to four primitives. Two may share a place, but never a sample.
class QuadSite {
public:
    QuadSite(const FragmentBatch& batch, std::size_t group) : keys_{batch.keys + 4 * group} {
        QUADRILLE_UNROLL
        for (std::size_t q = 0; q < 4; ++q) {
            primitives_[q] = batch.primitives + primitive_of(keys_[q]);
            places_[q] = place_of(keys_[q]);
        }
    }

    [[nodiscard]] Vec<Ints, 2> pixels() const {
        return to_int(pixel_at(spread_over_quads(keys_) | (lane_numbers() & 3U)));
    }

    template <class F>
    [[nodiscard]] Uints fetch(F address_in) const {
        return join_quads(
            [&](std::size_t q) { return simd::load_quad(address_in(*primitives_[q])); });
    }

    [[nodiscard]] Uints load(const Plane& plane) const {
        return join_quads([&](std::size_t q) { return simd::load_quad(&plane[places_[q]]); });
    }
    void store(Plane& plane, const Uints& values, LaneBits lanes) const {
        for_each_quad(values, [&](std::size_t q, simd::Quad quad) {
            simd::store_quad_lanes(&plane[places_[q]], quad,
                                   static_cast<std::uint32_t>(lanes >> 4 * q));
        });
    }

private:
    const Key* keys_;
    std::array<const Interpolant*, 4> primitives_;
    std::array<std::uint32_t, 4> places_;
};

/// Calls `visit(group, site)` for each group of the batch, in order.
template <class Visit>
void for_each_site(const FragmentBatch& batch, Visit visit) {
    const std::size_t groups = batch.groups;
    if (batch.whole_blocks) {
        for (std::size_t group = 0; group < groups; ++group) visit(group, BlockSite{batch, group});
    } else {
        for (std::size_t group = 0; group < groups; ++group) visit(group, QuadSite{batch, group});
    }
}

/// Word K of what `fetch` put in each quad, in all four of its lanes.
template <std::size_t K>
Floats word_of_quads(const Floats& fetched) {
    return quad_shuffle<K, K, K, K>(fetched);
}

/// One of the primitive's arrays, as four values for each lane.
template <class Site>
Vec<Floats, 4> fetch_constants(const Site& site, std::array<float, 4> Interpolant::*field) {
    const Floats fetched = bitcast<float>(
        site.fetch([field](const Interpolant& primitive) { return &(primitive.*field); }));
    return {word_of_quads<0>(fetched), word_of_quads<1>(fetched), word_of_quads<2>(fetched),
            word_of_quads<3>(fetched)};
}

struct Identity {
    Uints primitive_index;
    Mask front_facing;
};

template <class Site>
Identity fetch_identity(const Site& site) {
    static_assert(sizeof(Interpolant) - offsetof(Interpolant, primitive_index) == 8);
    const Uints tail = site.fetch([](const Interpolant& primitive) {
        return reinterpret_cast<const std::byte*>(&primitive + 1) - 16;
    });
    return {quad_shuffle<2, 2, 2, 2>(tail), quad_shuffle<3, 3, 3, 3>(tail) > 0xffffU};
}

}  // namespace quadrille::detail
