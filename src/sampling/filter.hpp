// Nearest, bilinear and trilinear filtering, written once for every format and kind of texture.
#pragma once

#include "sampling/address.hpp"
#include "sampling/arithmetic.hpp"
#include "sampling/cube.hpp"
#include "sampling/fetch.hpp"

namespace quadrille::detail::sampling {

/// A mip level's 2D image, and the place in it.
template <class W>
struct Spot {
    MipLevel<W> level;
    U<W> origin;
    Axis<W> x, y;
};

template <bool Ordinary, class W>
Spot<W> find_spot(const Source<Ordinary>& source, const Point<W>& point, const MipLevel<W>& level,
                  const Nearest<W>& nearest) {
    const U<W> origin = level.origin + point.first_texel;
    if (source.is_cube())
        return {level, origin, locate_on_face(point.u, level.width, nearest),
                locate_on_face(point.v, level.width, nearest)};
    return {level, origin,
            locate(point.u, level.width, source.wrap(source.sampler.wrap_u), nearest,
                   source.offset().x),
            locate(point.v, level.height, source.wrap(source.sampler.wrap_v), nearest,
                   source.offset().y)};
}

template <bool Ordinary, class W>
U<W> index_of(const Source<Ordinary>& source, const Spot<W>& spot, const CubeTexel<W>& texel) {
    const U<W> index = spot.origin + to_uint(texel.y) * source.data.pitch + to_uint(texel.x);
    return source.is_cube() ? index + to_uint(texel.face) * source.data.image_pitch : index;
}

/// The four texels around the spot. Unless some lane's straddle an edge, they are two pairs.
template <bool Ordinary, class W>
Footprint<Words<W>> fetch_footprint(const Source<Ordinary>& source, std::size_t bytes,
                                    const Spot<W>& spot, const I<W>& face) {
    const std::byte* texels = source.data.bytes;
    if (!in_any_lane(spot.x.straddles || spot.y.straddles)) [[likely]] {
        const Addresses<W> at{index_of(source, spot, {face, spot.x.low(), spot.y.low()})};
        const auto top = fetch_pair(texels, bytes, at);
        const auto bottom = fetch_pair(texels + source.data.pitch * bytes, bytes, at);
        return {top[0], top[1], bottom[0], bottom[1]};
    }
    return several<4>([&](std::size_t corner) {
        const CubeTexel<W> texel =
            source.is_cube()
                ? across_edge<W>({face, spot.x.low() + corner % 2, spot.y.low() + corner / 2},
                                 spot.level.width)
                : CubeTexel<W>{
                      face,
                      corner % 2 == 0 ? spot.x.wrapped_low(spot.level.width)
                                      : spot.x.wrapped_high(),
                      corner < 2 ? spot.y.wrapped_low(spot.level.height) : spot.y.wrapped_high()};
        const U<W> index = index_of(source, spot, texel);
        return Ordinary ? fetch_one(texels, bytes, index) : fetch_one_of_any(texels, bytes, index);
    });
}

// Other reads call these rather than inline them, which keeps the code for them small.

template <class W>
[[gnu::noinline, gnu::flatten]] Spot<W> find_any_spot(const AnySource& source,
                                                      const Point<W>& point,
                                                      const MipLevel<W>& level,
                                                      const Nearest<W>& nearest) {
    return find_spot(source, point, level, nearest);
}

template <class W>
[[gnu::noinline, gnu::flatten]] Footprint<Words<W>> fetch_any_footprint(const AnySource& source,
                                                                        std::size_t bytes,
                                                                        const Spot<W>& spot,
                                                                        const I<W>& face) {
    return fetch_footprint(source, bytes, spot, face);
}

template <bool Ordinary, class Arithmetic, class W>
class Filterer {
public:
    using Value = typename Arithmetic::Value;

    Filterer(const Source<Ordinary>& source, const Point<W>& point, const Arithmetic& arithmetic)
        : source_{source}, point_{point}, arithmetic_{arithmetic} {}

    /// One level, mixed with the next if any lane lies between the two.
    [[nodiscard]] Color<W> filter(const F<W>& lod) const {
        const bool sharp_magnified = source_.mag_filter() == Filter::nearest;
        const bool sharp_minified = source_.min_filter() == Filter::nearest;
        const bool any_sharp = sharp_magnified || sharp_minified;
        const Nearest<W> nearest{
            any_sharp,
            any_sharp ? select(lod <= 0.0f, B<W>(sharp_magnified), B<W>(sharp_minified)) : false};
        if (source_.part.levels == 1)
            return arithmetic_.finish(
                in_level(MipLevel<W>::first_of(source_.data, source_.part), nearest));

        const I<W> fixed =
            nearest_int(min(lod, static_cast<float>(source_.part.levels - 1)) * 256.0f);
        const bool between = source_.sampler.mip_filter == Filter::linear;
        const auto level_at = [&](std::int32_t rounding) {
            return MipLevel<W>::at(source_.data, source_.part, (fixed + rounding) >> 8);
        };
        const Value larger = in_level(level_at(between ? 0 : 128), nearest);
        if (!between || !in_any_lane((fixed & 255) != 0)) return arithmetic_.finish(larger);
        return arithmetic_.finish(
            Arithmetic::mix(larger, in_level(level_at(255), nearest), Arithmetic::weight(fixed)));
    }

    [[nodiscard]] Footprint<Value> footprint(const Spot<W>& spot) const {
        const std::size_t bytes = arithmetic_.format.get().bytes;
        const auto words = [&] {
            if constexpr (Ordinary) {
                return fetch_footprint(source_, bytes, spot, point_.face);
            } else {
                return fetch_any_footprint(source_, bytes, spot, point_.face);
            }
        }();
        const auto texels =
            several<4>([&](std::size_t corner) { return arithmetic_.decode(words[corner]); });
        const B<W> at_corner = spot.x.straddles && spot.y.straddles;
        if (!source_.is_cube() || !in_any_lane(at_corner)) return texels;
        // Only three texels meet at a cube's corner. The fourth is their mean.
        return several<4>([&](std::size_t corner) {
            const B<W> missing = at_corner && (spot.x.position < 0) == B<W>(corner % 2 == 0) &&
                                 (spot.y.position < 0) == B<W>(corner < 2);
            const Value two = Arithmetic::mix(texels[corner ^ 1U], texels[corner ^ 2U],
                                              Arithmetic::share(1.0f / 2));
            return select(missing,
                          Arithmetic::mix(two, texels[corner ^ 3U], Arithmetic::share(1.0f / 3)),
                          texels[corner]);
        });
    }

private:
    [[nodiscard]] Value in_level(const MipLevel<W>& level, const Nearest<W>& nearest) const {
        if constexpr (Ordinary) {
            return bilinear(find_spot(source_, point_, level, nearest));
        } else {
            return in_any_level(level, nearest);
        }
    }

    [[nodiscard, gnu::noinline, gnu::flatten]] Value in_any_level(const MipLevel<W>& level,
                                                                  const Nearest<W>& nearest) const {
        Spot<W> spot = find_any_spot(source_, point_, level, nearest);
        const bool all_nearest = nearest.possible && !in_any_lane(!nearest.lanes);
        if (!source_.is_volume()) return in_any_image(spot, all_nearest);

        const Axis<W> z =
            locate(point_.w, level.depth, source_.sampler.wrap_w, nearest, source_.offset().z);
        const U<W> origin = spot.origin;
        const auto in_slice = [&](const I<W>& slice) {
            spot.origin = origin + to_uint(slice) * source_.data.image_pitch;
            return in_any_image(spot, all_nearest);
        };
        const Value near = in_slice(z.wrapped_low(level.depth));
        if (!in_any_lane((z.position & 255) != 0)) return near;
        return Arithmetic::mix(near, in_slice(min(z.wrapped_high(), level.depth - 1)),
                               Arithmetic::weight(z.position));
    }

    [[nodiscard, gnu::noinline, gnu::flatten]] Value in_any_image(const Spot<W>& spot,
                                                                  bool all_nearest) const {
        if (!all_nearest) return bilinear(spot);
        const U<W> index = index_of(source_, spot, {point_.face, spot.x.low(), spot.y.low()});
        return arithmetic_.decode(
            fetch_one_of_any(source_.data.bytes, arithmetic_.format.get().bytes, index));
    }

    [[nodiscard]] Value bilinear(const Spot<W>& spot) const {
        const Footprint<Value> texels = footprint(spot);
        const auto across = Arithmetic::weight(spot.x.position);
        return Arithmetic::mix(Arithmetic::mix(texels[0], texels[1], across),
                               Arithmetic::mix(texels[2], texels[3], across),
                               Arithmetic::weight(spot.y.position));
    }

    const Source<Ordinary>& source_;
    const Point<W>& point_;
    const Arithmetic& arithmetic_;
};

}  // namespace quadrille::detail::sampling
