// The kinds of texture read, and the choice between them. Each writes a wave of results to `out`.
#pragma once

#include "pipeline/hazards.hpp"
#include "sampling/filter.hpp"
#include "sampling/projection.hpp"

namespace quadrille::detail::sampling {

/// `out` is the shader's `Vec4`, plain or wide.
template <class W>
void write_result(const Color<W>& color, Arguments<W> arguments, float* out) {
    repeat<4>([&](std::size_t c) {
        if constexpr (std::is_same_v<W, PlainWave>) {
            out[c] = simd::raw<float>(color[c].part(0))[0];
        } else {
            store_lanes(out + c * Warp::size + arguments.first_lane, color[c]);
        }
    });
}

/// The number type that a format is filtered in. A `KnownPacking` says so at compile time.
template <bool Compares, bool Fixed, class Format, class W>
auto arithmetic_for(const Format& format, const SamplerState& sampler, const Point<W>& point) {
    if constexpr (Compares) {
        return Comparison<Format, W>{format, sampler, point};
    } else if constexpr (Fixed) {
        return FixedPoint<Format, W>{format};
    } else {
        return FloatingPoint<Format, W>{{}, format};
    }
}

constexpr bool filters_in_fixed_point(const Packing& packing) {
    return packing.encoding == Encoding::unorm && packing.channels[0].bits == 8;
}

template <class W>
[[gnu::noinline, gnu::flatten]] Color<W> filter_any(const AnySource& source, const Point<W>& point,
                                                    const F<W>& lod) {
    const AnyPacking format{packing_of(source.view)};
    const auto filter = [&](const auto& arithmetic) {
        return Filterer{source, point, arithmetic}.filter(lod);
    };
    if (source.lookup.reference != nullptr)
        return filter(Comparison<AnyPacking, W>{format, source.sampler, point});
    if (filters_in_fixed_point(format.get())) return filter(FixedPoint<AnyPacking, W>{format});
    return filter(FloatingPoint<AnyPacking, W>{{}, format});
}

/// Averages up to 16 filtered taps along the longer axis of the pixel's footprint, from the mip
/// level that suits its shorter axis (Vulkan, "Texel Anisotropic Filtering").
template <class W>
Color<W> filter_anisotropic(const AnySource& source, Arguments<W> arguments, Point<W> point) {
    const Steps<W> steps = find_steps(source, arguments);
    const F<W> along_x = squared_texels(source, steps.dx);
    const F<W> along_y = squared_texels(source, steps.dy);
    const F<W> longer = max(along_x, along_y);
    const F<W> ratio = clamp(sqrt(longer / min(along_x, along_y)), 1.0f,
                             static_cast<float>(source.sampler.max_anisotropy));
    const F<W> lod = with_bias_and_limits(source, arguments, level_for(longer / (ratio * ratio)));
    const F<W> taps = ceil(ratio);
    const Vec<F<W>, 2> axis =
        select(taps == 1.0f, 0.0f, select(along_x > along_y, steps.dx.xy(), steps.dy.xy()));
    const Vec<F<W>, 2> centre{point.u, point.v};
    Color<W> mean;
    for (int tap = 1; in_any_lane(taps >= tap); ++tap) {
        const F<W> along = F<W>(tap) / (taps + 1.0f) - 0.5f;
        point.u = fma(axis.x, along, centre.x);
        point.v = fma(axis.y, along, centre.y);
        // A running mean, which unlike a sum returns a constant texture's value exactly.
        mean = select(
            taps >= tap,
            fma(filter_any(source, point, lod) - mean, 1.0f / static_cast<float>(tap), mean), mean);
    }
    return mean;
}

template <class W>
Color<W> gather_texels(const AnySource& source, const Point<W>& point) {
    const AnyPacking format{packing_of(source.view)};
    const Spot<W> spot =
        find_any_spot(source, point, MipLevel<W>::first_of(source.data, source.part), {});
    const auto gather = [&](const auto& arithmetic) -> Color<W> {
        const auto texels = Filterer{source, point, arithmetic}.footprint(spot);
        const auto pick = [&](std::size_t corner) {
            return arithmetic.finish(texels[corner])[source.lookup.gather_channel];
        };
        return {pick(2), pick(3), pick(1), pick(0)};
    };
    if (source.lookup.reference != nullptr)
        return gather(Comparison<AnyPacking, W>{format, source.sampler, point});
    return gather(FloatingPoint<AnyPacking, W>{{}, format});
}

template <class W>
Color<W> load_texel(const AnySource& source, Arguments<W> arguments) {
    const Lookup& lookup = source.lookup;
    const U<W> level =
        lookup.level != nullptr ? arguments.template scalar<std::uint32_t>(lookup.level) : 0;
    const Vec<U<W>, 3> position =
        arguments.template vector<std::uint32_t>(lookup.coordinate, source.coordinates()) +
        to_uint(IVec3{lookup.offset.x, lookup.offset.y, lookup.offset.z});
    const U<W> image = lookup.layer != nullptr
                           ? arguments.template scalar<std::uint32_t>(lookup.layer)
                           : position.z;
    const auto mip =
        MipLevel<W>::at(source.data, source.part, to_int(min(level, source.part.levels - 1)));
    const I<W> images = source.is_volume() ? mip.depth : source.part.layers;
    const B<W> inside = level < source.part.levels && position.x < to_uint(mip.width) &&
                        position.y < to_uint(mip.height) && image < to_uint(images);
    const U<W> index = mip.origin + (image + source.part.first_layer) * source.data.image_pitch +
                       position.y * source.data.pitch + position.x;
    const Packing packing = packing_of(source.view);
    return select(inside,
                  decode_any(packing, fetch_one_of_any(source.data.bytes, packing.bytes,
                                                       select(inside, index, 0U))),
                  0.0f);
}

template <class W>
using Reader = void (*)(const AnyTexture& view, const SamplerState& sampler, const Lookup& lookup,
                        Arguments<W> arguments, float* out);

template <class W>
[[gnu::flatten]] void read_any(const AnyTexture& view, const SamplerState& sampler,
                               const Lookup& lookup, Arguments<W> arguments, float* out) {
    const AnySource source{view, sampler, lookup};
    const auto read = [&] {
        if (lookup.kind == LookupKind::load) return load_texel(source, arguments);
        const Point<W> point = find_point(source, arguments);
        if (lookup.kind == LookupKind::gather) return gather_texels(source, point);
        if (source.is_anisotropic() && source.coordinates() == 2 && lookup.level == nullptr)
            return filter_anisotropic(source, arguments, point);
        return filter_any(source, point, find_lod(source, arguments));
    };
    write_result(read(), arguments, out);
}

template <Format Known, bool Compares, class W>
[[gnu::flatten]] void read_ordinary(const AnyTexture& view, const SamplerState& sampler,
                                    const Lookup& lookup, Arguments<W> arguments, float* out) {
    const Source<true> source{view, sampler, lookup};
    const Point<W> point = find_point(source, arguments);
    const auto arithmetic = arithmetic_for<Compares, filters_in_fixed_point(info(Known).packing)>(
        KnownPacking<Known>{}, sampler, point);
    write_result(Filterer{source, point, arithmetic}.filter(find_lod(source, arguments)), arguments,
                 out);
}

template <class W>
Reader<W> choose_reader(const AnyTexture& view, const SamplerState& sampler, const Lookup& lookup) {
    check_not_attached(view.handle());
    if (is_ordinary(view, sampler, lookup)) {
        const Format format = data_of(view).format;
        if (lookup.reference != nullptr)
            return format == Format::depth32float ? read_ordinary<Format::depth32float, true, W>
                                                  : read_any<W>;
        if (format == Format::rgba8unorm) return read_ordinary<Format::rgba8unorm, false, W>;
        if (format == Format::rgba8unorm_srgb)
            return read_ordinary<Format::rgba8unorm_srgb, false, W>;
        if (format == Format::rgba16float) return read_ordinary<Format::rgba16float, false, W>;
    }
    check_offset(view, lookup.offset);
    return read_any<W>;
}

}  // namespace quadrille::detail::sampling
