// Runs the filter over a wave. The commonest formats and kinds of mixing each get a kernel of their
// own from the one template.
#pragma once

#include "sampling/filter.hpp"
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
