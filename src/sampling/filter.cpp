// Nearest, bilinear and trilinear filtering, written once for every format and kind of texture.
#include "sampling/address.hpp"
#include "sampling/arithmetic.hpp"
#include "sampling/cube.hpp"

namespace quadrille::detail::sampling {
namespace {

enum class Kind : std::uint8_t { flat, volume, cube };

/// Top-left, top-right, bottom-left and bottom-right.
template <class T>
using Footprint = std::array<T, 4>;

[[gnu::noinline, gnu::flatten]] Words<Wave> fetch_any(const Source& source, const U& index) {
    const std::byte* texels = source.data.bytes;
    if (source.packing.bytes == 4) return fetch_pairs(texels, 4, Spilled{index})[0];
    return fetch_pairs(texels, source.packing.bytes, Spilled{index})[0];
}

/// Where the four texels are, if some lane's straddle an edge.
[[gnu::noinline, gnu::flatten]] Footprint<U> wrapped_indices(const Source& source,
                                                             const Point& point,
                                                             const MipLevel& level, const U& origin,
                                                             const Axis& x, const Axis& y) {
    Footprint<U> indices;
    for (std::int32_t corner = 0; corner < 4; ++corner) {
        CubeTexel texel{0, corner % 2 == 0 ? x.wrapped_low(level.width) : x.wrapped_high(),
                        corner < 2 ? y.wrapped_low(level.height) : y.wrapped_high()};
        if (is_cube(source.dimension))
            texel = across_edge({point.face, x.low + corner % 2, y.low + corner / 2}, level.width);
        indices[static_cast<std::size_t>(corner)] =
            origin + to_uint(texel.face) * source.data.image_pitch +
            to_uint(texel.y) * source.data.pitch + to_uint(texel.x);
    }
    return indices;
}

template <Kind K, class Arithmetic>
class Filterer {
public:
    using Value = typename Arithmetic::Value;

    Filterer(const Source& source, const Point& point, const Arithmetic& arithmetic,
             const Nearest& nearest)
        : source_{source}, point_{point}, arithmetic_{arithmetic}, nearest_{nearest} {}

    /// One level, and the next if any lane lies between the two.
    [[nodiscard]] Value across_levels(const F& lod) const {
        const I fixed = nearest_int(min(lod, static_cast<float>(source_.part.levels - 1)) * 256.0f);
        const bool between = source_.sampler.mip_filter == Filter::linear;
        const I level = (between ? fixed : fixed + 128) >> 8;
        const U fraction = to_uint(fixed) & 255U;
        const Value larger = within(MipLevel{source_, level});
        if (!between || to_bits(fraction == 0U) == every_lane<Wave>) return larger;
        return Arithmetic::mix(larger, within(MipLevel{source_, (fixed + 255) >> 8}),
                               fraction << 8);
    }

    [[nodiscard]] std::array<Axis, 2> axes(const MipLevel& level) const {
        if constexpr (K == Kind::cube) {
            return {locate_on_face(point_.u, level.width, nearest_),
                    locate_on_face(point_.v, level.width, nearest_)};
        } else {
            return {
                locate(point_.u, level.width, source_.sampler.wrap_u, nearest_, source_.offset.x),
                locate(point_.v, level.height, source_.sampler.wrap_v, nearest_, source_.offset.y)};
        }
    }

    [[nodiscard]] Footprint<Value> footprint(const MipLevel& level, const U& origin, const Axis& x,
                                             const Axis& y) const {
        const B straddles = x.straddles || y.straddles;
        if (to_bits(straddles) != 0) [[unlikely]]
            return straddling_footprint(level, origin, x, y);
        const std::size_t bytes = arithmetic_.format.get().bytes;
        const Spilled index{index_of(origin, x.low, y.low)};
        const auto top = fetch_pairs(source_.data.bytes, bytes, index);
        const auto bottom =
            fetch_pairs(source_.data.bytes + source_.data.pitch * bytes, bytes, index);
        return {arithmetic_.texel(top[0]), arithmetic_.texel(top[1]), arithmetic_.texel(bottom[0]),
                arithmetic_.texel(bottom[1])};
    }

private:
    [[nodiscard]] Value within(const MipLevel& level) const {
        const auto [x, y] = axes(level);
        const U origin = level.origin + point_.first_texel;
        if constexpr (K == Kind::volume) {
            const Axis z =
                locate(point_.w, level.depth, source_.sampler.wrap_w, nearest_, source_.offset.z);
            const Value near = in_image(
                level, origin + to_uint(z.wrapped_low(level.depth)) * source_.data.image_pitch, x,
                y);
            if (to_bits(z.fraction == 0U) == every_lane<Wave>) return near;
            const U next = to_uint(min(z.wrapped_high(), level.depth - 1));
            return Arithmetic::mix(near,
                                   in_image(level, origin + next * source_.data.image_pitch, x, y),
                                   z.fraction << 8);
        } else {
            return in_image(level, origin, x, y);
        }
    }

    [[nodiscard]] Value in_image(const MipLevel& level, const U& origin, const Axis& x,
                                 const Axis& y) const {
        if (nearest_.possible && to_bits(nearest_.lanes) == every_lane<Wave>) {
            return arithmetic_.texel(fetch_any(source_, index_of(origin, x.wrapped_low(level.width),
                                                                 y.wrapped_low(level.height))));
        }
        const Footprint<Value> texels = footprint(level, origin, x, y);
        return Arithmetic::mix(Arithmetic::mix(texels[0], texels[1], x.fraction << 8),
                               Arithmetic::mix(texels[2], texels[3], x.fraction << 8),
                               y.fraction << 8);
    }

    [[nodiscard]] U index_of(const U& origin, const I& x, const I& y) const {
        const U index = origin + to_uint(y) * source_.data.pitch + to_uint(x);
        return K == Kind::cube ? index + to_uint(point_.face) * source_.data.image_pitch : index;
    }

    // The operands are copies, so that the common path can keep its own in registers.
    [[nodiscard]] Footprint<Value> straddling_footprint(MipLevel level, U origin, Axis x,
                                                        Axis y) const {  // NOLINT(performance-*)
        const Footprint<U> indices = wrapped_indices(source_, point_, level, origin, x, y);
        const auto texel = [&](std::size_t corner) {
            return arithmetic_.texel(fetch_any(source_, indices[corner]));
        };
        const Footprint<Value> texels{texel(0), texel(1), texel(2), texel(3)};
        if constexpr (K == Kind::cube) {
            // Only three texels meet at a cube's corner. The fourth is their mean.
            const auto mended = [&](std::size_t corner) {
                const B missing = x.straddles && y.straddles && (x.low < 0) == B(corner % 2 == 0) &&
                                  (y.low < 0) == B(corner < 2);
                const Value two =
                    Arithmetic::mix(texels[corner ^ 1U], texels[corner ^ 2U], 65536 / 2);
                return select(missing, Arithmetic::mix(two, texels[corner ^ 3U], 65536 / 3),
                              texels[corner]);
            };
            return {mended(0), mended(1), mended(2), mended(3)};
        } else {
            return texels;
        }
    }

    const Source& source_;
    const Point& point_;
    const Arithmetic& arithmetic_;
    const Nearest& nearest_;
};

template <Kind K, class Arithmetic>
[[gnu::noinline, gnu::flatten]] Color<Wave> filter_as(const Source& source, const Point& point,
                                                      const F& lod, const Arithmetic& arithmetic) {
    const bool sharp_magnified = source.sampler.mag_filter == Filter::nearest;
    const bool sharp_minified = source.sampler.min_filter == Filter::nearest;
    Nearest nearest{sharp_magnified || sharp_minified};
    if (nearest.possible)
        nearest.lanes = select(lod <= 0.0f, B(sharp_magnified), B(sharp_minified));
    return arithmetic.finish(
        Filterer<K, Arithmetic>{source, point, arithmetic, nearest}.across_levels(lod));
}

template <class Arithmetic>
Color<Wave> filter_any_kind(const Source& source, const Point& point, const F& lod,
                            const Arithmetic& arithmetic) {
    if (is_cube(source.dimension)) return filter_as<Kind::cube>(source, point, lod, arithmetic);
    if (source.dimension == Dimension::d3)
        return filter_as<Kind::volume>(source, point, lod, arithmetic);
    return filter_as<Kind::flat>(source, point, lod, arithmetic);
}

template <class Arithmetic, class Pick>
Color<Wave> gather_as(const Source& source, const Point& point, const Arithmetic& arithmetic,
                      Pick pick) {
    const Nearest linear;
    const MipLevel level{source, 0};
    const auto gather = [&](const auto& filterer) {
        const auto axes = filterer.axes(level);
        return filterer.footprint(level, level.origin + point.first_texel, axes[0], axes[1]);
    };
    const auto texels =
        is_cube(source.dimension)
            ? gather(Filterer<Kind::cube, Arithmetic>{source, point, arithmetic, linear})
            : gather(Filterer<Kind::flat, Arithmetic>{source, point, arithmetic, linear});
    return {pick(texels[2]), pick(texels[3]), pick(texels[1]), pick(texels[0])};
}

}  // namespace

Color<Wave> filter(const Source& source, const Point& point, const F& lod) {
    using Rgba8 = KnownPacking<Format::rgba8unorm>;
    using Srgb = KnownPacking<Format::rgba8unorm_srgb>;
    using Half = KnownPacking<Format::rgba16float>;
    using Depth = KnownPacking<Format::depth32float>;
    const Packing& packing = source.packing;
    const AnyPacking any{packing};
    const bool flat = !is_cube(source.dimension) && source.dimension != Dimension::d3;
    if (source.compares) {
        if (flat && packing == Depth::value)
            return filter_as<Kind::flat>(source, point, lod, Comparison{Depth{}, source, point});
        return filter_any_kind(source, point, lod, Comparison{any, source, point});
    }
    if (flat && packing == Rgba8::value)
        return filter_as<Kind::flat>(source, point, lod, FixedPoint<Rgba8>{});
    if (flat && packing == Srgb::value)
        return filter_as<Kind::flat>(source, point, lod, FloatingPoint<Srgb>{});
    if (flat && packing == Half::value)
        return filter_as<Kind::flat>(source, point, lod, FloatingPoint<Half>{});
    if (packing.encoding == Encoding::unorm && packing.channels[0].bits == 8) {
        return filter_any_kind(source, point, lod, FixedPoint<AnyPacking>{any});
    }
    return filter_any_kind(source, point, lod, FloatingPoint<AnyPacking>{any});
}

[[gnu::flatten]] Color<Wave> gather_footprint(const Source& source, const Point& point,
                                              std::size_t channel) {
    const AnyPacking any{source.packing};
    if (source.compares)
        return gather_as(source, point, Comparison{any, source, point},
                         [](const F& result) { return result; });
    return gather_as(source, point, FloatingPoint<AnyPacking>{any},
                     [channel](const Color<Wave>& texel) { return texel[channel]; });
}

Color<Wave> fetch_texel(const Source& source, const U& index) {
    return decode_any(source.packing, fetch_any(source, index));
}

}  // namespace quadrille::detail::sampling
