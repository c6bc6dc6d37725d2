// Carries out a plan: nearest, bilinear and trilinear filtering, written once for every format.
#pragma once

#include "sampling/arithmetic.hpp"
#include "sampling/block.hpp"
#include "sampling/fetch.hpp"
#include "sampling/plan.hpp"
#include "sampling/projection.hpp"

namespace quadrille::detail::sampling {

/// `out` is the shader's `Vec4`, plain or wide.
template <class W, class P>
void write_result(const Color<P>& color, std::size_t lane, float* out, std::size_t channels = 4) {
    repeat<4>([&](std::size_t c) {
        if (c >= channels) return;
        if constexpr (std::is_same_v<W, PlainWave>) {
            out[c] = simd::raw<float>(color[c].part(0))[0];
        } else {
            store_lanes(out + c * W::size + lane, color[c]);
        }
    });
}

/// What a plan calls for. The commonest have loops of their own, with nothing left to decide.
enum class Mixing : std::uint8_t { bilinear, blocks, trilinear, any };

/// Filters the lanes of one part of the wave.
template <class W, class Arithmetic>
class Filterer {
public:
    using P = PartOf<W>;
    using Value = typename Arithmetic::Value;

    Filterer(const std::byte* texels, std::uint32_t pitch, const Arithmetic& arithmetic,
             std::size_t lane)
        : texels_{texels}, pitch_{pitch}, arithmetic_{arithmetic}, lane_{lane} {}

    template <Mixing Known>
    [[nodiscard]] Value filter(const Plan<W>& plan) const {
        if constexpr (Known == Mixing::bilinear) {
            return maybe_shared(plan.taps[0][0]);
        } else if constexpr (Known == Mixing::blocks) {
            return by_corners(plan.taps[0][0], [&](const std::byte* texels) {
                return fetch_block<P>(texels, pitch_, &plan.taps[0][0].index[0][lane_]);
            });
        } else if constexpr (Known == Mixing::trilinear) {
            const Value larger = bilinear(plan.taps[0][0]);
            return Arithmetic::mix(larger, bilinear(plan.taps[1][0]), weight(plan.between_levels));
        } else {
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
                result = level == 0
                             ? in_level
                             : Arithmetic::mix(result, in_level, weight(plan.between_levels));
            }
            return result;
        }
    }

    /// Each texel by itself, wherever it lies.
    [[nodiscard]] Footprint<Value> scattered(const Taps<W>& taps) const {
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

    [[nodiscard]] Footprint<Value> footprint(const Taps<W>& taps) const {
        return in_this_part(taps.straddling) ? scattered(taps) : square(taps);
    }

private:
    [[nodiscard]] Value nearest(const Taps<W>& taps) const {
        return arithmetic_.decode(
            Several<Words<P>, 1>{fetch_one<P>(texels_, bytes(), &taps.index[0][lane_])})[0];
    }

    [[nodiscard]] Footprint<Value> square(const Taps<W>& taps) const {
        return arithmetic_.decode(fetch_square<P>(texels_, bytes(), pitch_, &taps.index[0][lane_]));
    }

    [[nodiscard]] Value mix_corners(const Footprint<Value>& texels, const Taps<W>& taps) const {
        const auto across = weight(taps.x);
        return Arithmetic::mix(Arithmetic::mix(texels[0], texels[1], across),
                               Arithmetic::mix(texels[2], texels[3], across), weight(taps.y));
    }

    /// On a copy, so that the common path can keep the original in registers.
    [[gnu::noinline, gnu::flatten]] static Value across_edges(const Filterer& copy,
                                                              const Taps<W>& taps) {
        return copy.mix_corners(copy.scattered(taps), taps);
    }

    [[nodiscard]] Value bilinear(const Taps<W>& taps) const {
        if (in_this_part(taps.straddling)) [[unlikely]]
            return Value{across_edges(Filterer{*this}, taps)};
        return mix_corners(square(taps), taps);
    }

    /// `fetch(texels)` reads one corner of every lane's footprint.
    template <class Fetch>
    [[nodiscard]] Value by_corners(const Taps<W>& taps, Fetch fetch) const {
        const auto corner = [&](std::size_t i) {
            return fetch(texels_ + (i % 2 + i / 2 * pitch_) * bytes());
        };
        return mix_corners(arithmetic_.decode(several<4>(corner)), taps);
    }

    /// Under strong magnification, all the lanes of a register often share one footprint.
    [[nodiscard]] Value maybe_shared(const Taps<W>& taps) const {
        const std::uint32_t* index = &taps.index[0][lane_];
        if (!std::is_same_v<W, PlainWave> && index[0] == index[simd::register_size - 1] &&
            !in_this_part(taps.straddling) && !in_any_lane(from_first_lanes<P>(index) != 0U)) {
            return by_corners(taps, [&](const std::byte* texels) {
                return fetch_first<P>(texels, bytes(), index);
            });
        }
        return bilinear(taps);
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
    std::uint32_t pitch_;
    Arithmetic arithmetic_;
    std::size_t lane_;
};

enum class Numbers : std::uint8_t { fixed, floating, comparison };

/// Calls `use(filterer, arithmetic)` for each part of the wave, and writes out what it returns.
template <Numbers Kind, class W, class Format, class Use>
void for_each_part(const AnySource& source, const Format& format, float* out, std::size_t channels,
                   Use use) {
    using P = PartOf<W>;
    const std::byte* texels = source.data.bytes;
    const std::uint32_t pitch = source.data.pitch;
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
            use(Filterer<W, std::remove_const_t<decltype(arithmetic)>>{texels, pitch, arithmetic,
                                                                       lane},
                arithmetic),
            lane, out, channels);
    }
}

/// A comparison writes only the first channel.
template <Numbers Kind, Mixing Known, class W, class Format>
[[gnu::noinline, gnu::flatten]] void filter_as(const AnySource& source, const Format& format,
                                               const Plan<W>& plan, float* __restrict out) {
    for_each_part<Kind, W>(source, format, out, Kind == Numbers::comparison ? 1 : 4,
                           [&](const auto& filterer, const auto& arithmetic) {
                               return arithmetic.finish(filterer.template filter<Known>(plan));
                           });
}

template <Numbers Kind, Format Known, class W>
void filter_one_level(const AnySource& source, const Plan<W>& plan, float* out) {
    constexpr KnownPacking<Known> format;
    if constexpr (std::is_same_v<W, WideWave>) {
        const WideTaps& taps = plan.taps[0][0];
        if (forms_blocks(taps, source.data.pitch)) {
            prefetch_next_tile(source.data, taps, format.get().bytes);
            if constexpr (Known != Format::rgba16float) {
                return filter_as<Kind, Mixing::blocks>(source, format, plan, out);
            } else if (weights_agree(taps)) {
                return filter_half_blocks(source.data, taps, out);
            }
        }
    }
    filter_as<Kind, Mixing::bilinear>(source, format, plan, out);
}

template <Numbers Kind, Format Known, class W>
void filter_known(const AnySource& source, const Plan<W>& plan, float* out) {
    if (plan.levels == 1) return filter_one_level<Kind, Known>(source, plan, out);
    filter_as<Kind, Mixing::trilinear>(source, KnownPacking<Known>{}, plan, out);
}

template <class W>
void filter(const AnySource& source, const Plan<W>& plan, float* out) {
    const Format format = source.data.format;
    const bool compares = source.lookup.reference != nullptr;
    if (plan.slices == 1 && !plan.nearest) {
        if (compares) {
            if (format == Format::depth32float && plan.levels == 1)
                return filter_one_level<Numbers::comparison, Format::depth32float>(source, plan,
                                                                                   out);
        } else if (format == Format::rgba8unorm) {
            return filter_known<Numbers::fixed, Format::rgba8unorm>(source, plan, out);
        } else if (format == Format::rgba8unorm_srgb) {
            return filter_known<Numbers::floating, Format::rgba8unorm_srgb>(source, plan, out);
        } else if (format == Format::rgba16float) {
            return filter_known<Numbers::floating, Format::rgba16float>(source, plan, out);
        } else if (format == Format::r32float || format == Format::depth32float) {
            return filter_known<Numbers::floating, Format::r32float>(source, plan, out);
        }
    }
    const AnyPacking any{packing_of(source.view)};
    if (compares) return filter_as<Numbers::comparison, Mixing::any>(source, any, plan, out);
    if (any.value.encoding == Encoding::unorm && any.value.channels[0].bits == 8)
        return filter_as<Numbers::fixed, Mixing::any>(source, any, plan, out);
    filter_as<Numbers::floating, Mixing::any>(source, any, plan, out);
}

}  // namespace quadrille::detail::sampling
