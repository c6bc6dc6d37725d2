// Which texels a read mixes, and by how much. None of this depends on the format. Planning a whole
// warp before filtering any of it lets the CPU start each register's loads during the last one's
// arithmetic.
#pragma once

#include <array>

#include "sampling/address.hpp"
#include "sampling/cube.hpp"

namespace quadrille::detail::sampling {

template <class W>
struct alignas(64) LaneArray : std::array<std::uint32_t, W::size> {};

/// A bilinear footprint in one 2D image. Its corners are top-left, top-right, bottom-left and
/// bottom-right.
template <class W>
struct Taps {
    LaneArray<W> x, y;  ///< The weights, in the low 8 bits.
    /// Each corner's place in the texture's memory, in texels. The last three are set only if some
    /// lane straddles a cube's edge; otherwise the texels form a square.
    std::array<LaneArray<W>, 4> index;
    LaneArray<W> missing;  ///< In the lanes that are at a cube's corner, the one with no texel.
    LaneBits straddling, at_cube_corner;
};

template <class W>
struct Plan {
    std::size_t levels, slices;  ///< One or two of each.
    bool nearest;                ///< Only the first corner counts, in every lane.
    std::array<std::array<Taps<W>, 2>, 2> taps;
    std::array<LaneArray<W>, 2> between_slices;
    LaneArray<W> between_levels;
};

template <class W, bool Ordinary>
U<W> index_of(const Source<Ordinary>& source, const U<W>& origin, const CubeTexel<W>& texel) {
    const U<W> index = origin + to_uint(texel.x) + to_uint(texel.y) * source.data.pitch;
    return source.is_cube() ? index + to_uint(texel.face) * source.data.image_pitch : index;
}

/// Finds the texels of the footprints that reach over an edge of their cube's face.
template <class W, bool Ordinary>
void plan_cube_edges(const Source<Ordinary>& source, const U<W>& origin, const CubeTexel<W>& first,
                     const I<W>& size, Taps<W>& taps) {
    const B<W> over_x = to_uint(first.x) >= to_uint(size - 1);
    const B<W> over_y = to_uint(first.y) >= to_uint(size - 1);
    taps.straddling = to_bits(over_x || over_y);
    taps.at_cube_corner = to_bits(over_x && over_y);
    if (taps.straddling == 0) return;
    for (std::uint32_t corner = 0; corner < 4; ++corner) {
        store_lanes(&taps.index[corner],
                    index_of(source, origin,
                             across_edge<W>(
                                 {first.face, first.x + corner % 2, first.y + corner / 2}, size)));
    }
    store_lanes(&taps.missing, select(over_x && over_y,
                                      select(first.x < 0, 0, 1) + select(first.y < 0, 0, 2), -1));
}

/// The part of addressing that all mip levels share.
template <class W, bool Ordinary>
Point<W> reduced_point(const Source<Ordinary>& source, const Point<W>& point,
                       const Nearest<W>& nearest) {
    const auto along = [&](const F<W>& coordinate, Wrap wrap, int offset) {
        return source.is_cube() ? coordinate
                                : reduced(coordinate, source.wrap(wrap), nearest, offset);
    };
    const SamplerState& sampler = source.sampler;
    return {along(point.u, sampler.wrap_u, source.offset().x),
            along(point.v, sampler.wrap_v, source.offset().y),
            source.is_volume() ? along(point.w, sampler.wrap_w, source.offset().z) : 0, point.face,
            point.first_texel};
}

template <class W, bool Ordinary>
void plan_level(const Source<Ordinary>& source, const Point<W>& point, const MipLevel<W>& level,
                const Nearest<W>& nearest, std::size_t which, Plan<W>& plan) {
    const auto position = [&](const F<W>& coordinate, const F<W>& extent, Wrap wrap, int offset) {
        return source.is_cube() ? locate_on_face(coordinate, extent, nearest)
                                : locate(coordinate, extent, source.wrap(wrap), nearest, offset);
    };
    const I<W> x = position(point.u, level.width, source.sampler.wrap_u, source.offset().x);
    const I<W> y = position(point.v, level.height, source.sampler.wrap_v, source.offset().y);
    const CubeTexel<W> first{point.face, x >> 8, y >> 8};
    const auto plan_image = [&](const U<W>& origin, Taps<W>& taps) {
        store_lanes(&taps.index[0], index_of(source, origin, first));
        store_lanes(&taps.x, x);
        store_lanes(&taps.y, y);
        taps.straddling = 0;
        if (source.is_cube()) plan_cube_edges(source, origin, first, texels_in(level.width), taps);
    };
    if (!source.is_volume())
        return plan_image(level.origin + point.first_texel, plan.taps[which][0]);

    const I<W> z = position(point.w, level.depth, source.sampler.wrap_w, source.offset().z);
    store_lanes(&plan.between_slices[which], z);
    for (std::size_t slice = 0; slice < plan.slices; ++slice) {
        const I<W> image = (z >> 8) + slice;
        plan_image(level.origin + to_uint(select(image < texels_in(level.depth), image, 0)) *
                                      source.data.image_pitch,
                   plan.taps[which][slice]);
    }
}

template <class W>
void plan_flat_gather(const AnySource& source, const Point<W>& point, Taps<W>& taps) {
    const auto level = MipLevel<W>::first_of(source.data, source.part);
    const auto x = locate_each(point.u, level.width, source.sampler.wrap_u, source.offset().x);
    const auto y = locate_each(point.v, level.height, source.sampler.wrap_v, source.offset().y);
    repeat<4>([&](std::size_t corner) {
        store_lanes(&taps.index[corner], index_of<W>(source, level.origin + point.first_texel,
                                                     {0, x[corner % 2], y[corner / 2]}));
    });
    taps.straddling = every_lane<W>;
    taps.at_cube_corner = 0;
}

/// One level, and the next if any lane lies between the two.
template <class W, bool Ordinary>
void plan_read(const Source<Ordinary>& source, const Point<W>& given, const F<W>& lod,
               Plan<W>& plan) {
    const bool sharp_magnified = source.mag_filter() == Filter::nearest;
    const bool sharp_minified = source.min_filter() == Filter::nearest;
    const bool any_sharp = sharp_magnified || sharp_minified;
    const Nearest<W> nearest{
        any_sharp,
        any_sharp ? select(lod <= 0.0f, B<W>(sharp_magnified), B<W>(sharp_minified)) : false};
    plan.nearest = any_sharp && !in_any_lane(!nearest.lanes);
    plan.slices = source.is_volume() && !plan.nearest ? 2 : 1;
    plan.levels = 1;
    const Point<W> point = reduced_point(source, given, nearest);
    if (Ordinary && source.levels() == 1)
        return plan_level(source, point, MipLevel<W>::first_of(source.data, source.part), nearest,
                          0, plan);

    const I<W> fixed = nearest_int(lod);
    const bool between = source.sampler.mip_filter == Filter::linear;
    store_lanes(&plan.between_levels, fixed);
    const auto plan_one = [&](std::size_t which, const I<W>& rounded) {
        plan_level(source, point, MipLevel<W>::at(source.data, source.part, rounded >> 8), nearest,
                   which, plan);
        plan.levels = which + 1;
    };
    const bool mixes = between && any_bit_set(fixed & 255);
    const I<W> first = between ? fixed : fixed + 128;
    if constexpr (Ordinary) {
        plan_one(0, first);
        if (mixes) plan_one(1, fixed + 255);
    } else {
        for (std::size_t which = 0; which < (mixes ? 2 : 1); ++which)
            plan_one(which, which == 0 ? first : fixed + 255);
    }
}

}  // namespace quadrille::detail::sampling
