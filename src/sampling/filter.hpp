// Carries out a plan: nearest, bilinear and trilinear filtering, written once for every format.
#pragma once

#include "sampling/arithmetic.hpp"
#include "sampling/fetch.hpp"
#include "sampling/plan.hpp"
#include "sampling/projection.hpp"

namespace quadrille::detail::sampling {

/// `out` is the shader's `Vec4`, plain or wide.
template <class W, class P>
void write_result(const Color<P>& color, std::size_t lane, float* out) {
    repeat<4>([&](std::size_t c) {
        if constexpr (std::is_same_v<W, PlainWave>) {
            out[c] = simd::raw<float>(color[c].part(0))[0];
        } else {
            store_lanes(out + c * W::size + lane, color[c]);
        }
    });
}

/// Filters the lanes of one part of the wave.
template <class W, class Arithmetic>
class Filterer {
public:
    using P = PartOf<W>;
    using Value = typename Arithmetic::Value;

    Filterer(const TextureData& data, const Arithmetic& arithmetic, std::size_t lane)
        : texels_{data.bytes}, pitch_{data.pitch}, arithmetic_{arithmetic}, lane_{lane} {}

    [[nodiscard]] Color<P> filter(const Plan<W>& plan) const {
        Value result;
        for (std::size_t level = 0; level < plan.levels; ++level) {
            Value in_level;
            for (std::size_t slice = 0; slice < plan.slices; ++slice) {
                const Taps<W>& taps = plan.taps[level][slice];
                const Value in_image = plan.nearest ? nearest(taps) : bilinear(taps);
                in_level = slice == 0 ? in_image
                                      : Arithmetic::mix(in_level, in_image,
                                                        weight(plan.between_slices[level]));
            }
            result = level == 0 ? in_level
                                : Arithmetic::mix(result, in_level, weight(plan.between_levels));
        }
        return arithmetic_.finish(result);
    }

    [[nodiscard]] Footprint<Value> footprint(const Taps<W>& taps) const {
        if (!in_this_part(taps.straddling)) [[likely]]
            return arithmetic_.decode(
                fetch_square<P>(texels_, bytes(), pitch_, &taps.index[0][lane_]));
        const auto texels = arithmetic_.decode(several<4>([&](std::size_t corner) {
            return fetch_one<P>(texels_, bytes(), &taps.index[corner][lane_]);
        }));
        if (!in_this_part(taps.at_cube_corner)) return texels;
        // Only three texels meet at a cube's corner. The fourth is their mean.
        return several<4>([&](std::size_t corner) {
            const Value two = Arithmetic::mix(texels[corner ^ 1U], texels[corner ^ 2U],
                                              Arithmetic::share(1.0f / 2));
            return select(load(taps.missing) == corner,
                          Arithmetic::mix(two, texels[corner ^ 3U], Arithmetic::share(1.0f / 3)),
                          texels[corner]);
        });
    }

private:
    [[nodiscard]] Value nearest(const Taps<W>& taps) const {
        return arithmetic_.decode(
            Several<Words<P>, 1>{fetch_one<P>(texels_, bytes(), &taps.index[0][lane_])})[0];
    }

    [[nodiscard]] Value bilinear(const Taps<W>& taps) const {
        const Footprint<Value> texels = footprint(taps);
        const auto across = weight(taps.x);
        return Arithmetic::mix(Arithmetic::mix(texels[0], texels[1], across),
                               Arithmetic::mix(texels[2], texels[3], across), weight(taps.y));
    }

    [[nodiscard]] std::size_t bytes() const { return arithmetic_.format.get().bytes; }
    [[nodiscard]] bool in_this_part(LaneBits lanes) const {
        return (lanes >> lane_ & every_lane<P>) != 0;
    }
    [[nodiscard]] I<P> load(const LaneArray<W>& lanes) const {
        return load_lanes<std::int32_t, P>(&lanes[lane_]);
    }
    [[nodiscard]] auto weight(const LaneArray<W>& positions) const {
        return Arithmetic::weight(load(positions));
    }

    const std::byte* texels_;
    std::size_t pitch_;
    Arithmetic arithmetic_;
    std::size_t lane_;
};

enum class Numbers : std::uint8_t { fixed, floating, comparison };

/// Calls `use(filterer, arithmetic)` for each part of the wave, and writes out what it returns.
template <Numbers Kind, class W, class Format, class Use>
void for_each_part(const AnySource& source, const Format& format, float* out, Use use) {
    using P = PartOf<W>;
    for (std::size_t lane = 0; lane < W::size; lane += P::size) {
        const auto arithmetic = [&] {
            if constexpr (Kind == Numbers::comparison) {
                return Comparison<Format, P>{
                    format, source.sampler.compare,
                    read_scalar<W, float, P>(source.lookup.reference, 0, lane)};
            } else if constexpr (Kind == Numbers::fixed) {
                return FixedPoint<Format, P>{format};
            } else {
                return FloatingPoint<Format, P>{{}, format};
            }
        }();
        write_result<W>(
            use(Filterer<W, std::remove_const_t<decltype(arithmetic)>>{source.data, arithmetic,
                                                                       lane},
                arithmetic),
            lane, out);
    }
}

template <Numbers Kind, class W, class Format>
[[gnu::noinline, gnu::flatten]] void filter_as(const AnySource& source, const Format& format,
                                               const Plan<W>& plan, float* __restrict out) {
    for_each_part<Kind, W>(
        source, format, out,
        [&](const auto& filterer, const auto& /*arithmetic*/) { return filterer.filter(plan); });
}

template <class W>
void filter(const AnySource& source, const Plan<W>& plan, float* out) {
    const Format format = source.data.format;
    if (source.lookup.reference != nullptr) {
        if (format == Format::depth32float)
            return filter_as<Numbers::comparison>(source, KnownPacking<Format::depth32float>{},
                                                  plan, out);
        return filter_as<Numbers::comparison>(source, AnyPacking{packing_of(source.view)}, plan,
                                              out);
    }
    if (format == Format::rgba8unorm)
        return filter_as<Numbers::fixed>(source, KnownPacking<Format::rgba8unorm>{}, plan, out);
    if (format == Format::rgba8unorm_srgb)
        return filter_as<Numbers::floating>(source, KnownPacking<Format::rgba8unorm_srgb>{}, plan,
                                            out);
    if (format == Format::rgba16float)
        return filter_as<Numbers::floating>(source, KnownPacking<Format::rgba16float>{}, plan, out);
    const AnyPacking any{packing_of(source.view)};
    if (any.value.encoding == Encoding::unorm && any.value.channels[0].bits == 8)
        return filter_as<Numbers::fixed>(source, any, plan, out);
    filter_as<Numbers::floating>(source, any, plan, out);
}

}  // namespace quadrille::detail::sampling
