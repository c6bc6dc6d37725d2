// Carries out a plan: nearest, bilinear and trilinear filtering, written once for every format.
#pragma once

#include "sampling/arithmetic.hpp"
#include "sampling/block.hpp"
#include "sampling/fetch.hpp"
#include "sampling/plan.hpp"

namespace quadrille::detail::sampling {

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
            !in_this_part(taps.straddling) && !any_bit_set(from_first_lanes<P>(index))) {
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

}  // namespace quadrille::detail::sampling
