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
    /// lane straddles an edge; otherwise the texels form a square.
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

template <class W>
struct Spot {
    Axis<W> x, y;
    I<W> face, width, height;
    U<W> origin;
};

template <class W, bool Ordinary>
U<W> index_of(const Source<Ordinary>& source, const U<W>& origin, const CubeTexel<W>& texel) {
    const U<W> index = origin + to_uint(texel.y) * source.data.pitch + to_uint(texel.x);
    return source.is_cube() ? index + to_uint(texel.face) * source.data.image_pitch : index;
}

template <class W, bool Ordinary>
void plan_straddling(const Source<Ordinary>& source, const Spot<W>& spot, Taps<W>& taps) {
    const Axis<W>& x = spot.x;
    const Axis<W>& y = spot.y;
    if (source.is_cube()) {
        for (std::uint32_t corner = 0; corner < 4; ++corner) {
            store_lanes(
                &taps.index[corner],
                index_of(source, spot.origin,
                         across_edge<W>({spot.face, x.low() + corner % 2, y.low() + corner / 2},
                                        spot.width)));
        }
        taps.at_cube_corner = to_bits(x.straddles && y.straddles);
        store_lanes(&taps.missing,
                    select(x.straddles && y.straddles,
                           select(x.position < 0, 0, 1) + select(y.position < 0, 0, 2), -1));
        return;
    }
    repeat<4>([&](std::size_t corner) {
        store_lanes(&taps.index[corner],
                    index_of<W>(source, spot.origin,
                                {0, corner % 2 == 0 ? x.wrapped_low(spot.width) : x.wrapped_high(),
                                 corner < 2 ? y.wrapped_low(spot.height) : y.wrapped_high()}));
    });
}

template <class W, bool Ordinary>
void plan_image(const Source<Ordinary>& source, const Spot<W>& spot, Taps<W>& taps) {
    store_lanes(&taps.index[0],
                index_of<W>(source, spot.origin, {spot.face, spot.x.low(), spot.y.low()}));
    store_lanes(&taps.x, spot.x.position);
    store_lanes(&taps.y, spot.y.position);
    taps.straddling = to_bits(spot.x.straddles || spot.y.straddles);
    taps.at_cube_corner = 0;
    if (taps.straddling != 0) plan_straddling(source, spot, taps);
}

template <class W, bool Ordinary>
void plan_level(const Source<Ordinary>& source, const Point<W>& point, const MipLevel<W>& level,
                const Nearest<W>& nearest, std::size_t which, Plan<W>& plan) {
    const auto axis = [&](const F<W>& coordinate, const I<W>& size, Wrap wrap, int offset) {
        return source.is_cube() ? locate_on_face(coordinate, size, nearest)
                                : locate(coordinate, size, source.wrap(wrap), nearest, offset);
    };
    Spot<W> spot{axis(point.u, level.width, source.sampler.wrap_u, source.offset().x),
                 axis(point.v, level.height, source.sampler.wrap_v, source.offset().y),
                 point.face,
                 level.width,
                 level.height,
                 level.origin + point.first_texel};
    if (!source.is_volume()) return plan_image(source, spot, plan.taps[which][0]);

    const Axis<W> z = axis(point.w, level.depth, source.sampler.wrap_w, source.offset().z);
    store_lanes(&plan.between_slices[which], z.position);
    for (std::size_t slice = 0; slice < plan.slices; ++slice) {
        spot.origin = level.origin + to_uint(slice == 0 ? z.wrapped_low(level.depth)
                                                        : min(z.wrapped_high(), level.depth - 1)) *
                                         source.data.image_pitch;
        plan_image(source, spot, plan.taps[which][slice]);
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
void plan_read(const Source<Ordinary>& source, const Point<W>& point, const F<W>& lod,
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
    if (Ordinary && source.levels() == 1)
        return plan_level(source, point, MipLevel<W>::first_of(source.data, source.part), nearest,
                          0, plan);

    const I<W> fixed =
        nearest_int(min(lod, static_cast<float>(to_int(source.levels() - 1))) * 256.0f);
    const bool between = source.sampler.mip_filter == Filter::linear;
    store_lanes(&plan.between_levels, fixed);
    for (std::size_t which = 0;; plan.levels = ++which + 1) {
        const std::int32_t rounding = !between ? 128 : which == 0 ? 0 : 255;
        plan_level(source, point,
                   MipLevel<W>::at(source.data, source.part, (fixed + rounding) >> 8), nearest,
                   which, plan);
        if (which == 1 || !between || !in_any_lane((fixed & 255) != 0)) return;
    }
}

}  // namespace quadrille::detail::sampling
