// The kinds of texture read, and the choice between them. Each writes the shader's `Vec4` to `out`.
#pragma once

#include "pipeline/hazards.hpp"
#include "sampling/kernels.hpp"
#include "sampling/prefetch.hpp"

namespace quadrille::detail::sampling {

template <class W>
[[gnu::noinline, gnu::flatten]] void plan_ordinary(const AnySource& any, Plan<W>& __restrict plan) {
    const Source<true> source{any.view, any.sampler, any.lookup};
    if (source.levels() == 1) return plan_read<W>(source, find_point<W>(source), 0, plan);
    const F<W> lod = find_lod<W>(source);
    plan_read(source, find_point<W>(source), lod, plan);
}

template <class W>
[[gnu::noinline, gnu::flatten]] void plan_any(const AnySource& source, const Point<W>& point,
                                              const F<W>& lod, Plan<W>& __restrict plan) {
    plan_read(source, point, lod, plan);
}

/// Averages up to 16 filtered taps.
template <class W>
[[gnu::noinline, gnu::flatten]] void read_anisotropic(const AnySource& source, Point<W> point,
                                                      float* out) {
    const auto [lod, taps, axis] = find_anisotropy<W>(source);
    const Vec<F<W>, 2> centre{point.u, point.v};
    Plan<W> plan;
    Color<W> mean;
    for (int tap = 1; in_any_lane(taps >= tap); ++tap) {
        const F<W> along = F<W>(tap) / (taps + 1.0f) - 0.5f;
        point.u = fma(axis.x, along, centre.x);
        point.v = fma(axis.y, along, centre.y);
        plan_any(source, point, lod, plan);
        filter(source, plan, out);
        // A running mean, which unlike a sum returns a constant texture's value exactly.
        const Color<W> color = source.lookup.reference != nullptr
                                   ? Color<W>{read_scalar<W>(out)}
                                   : Color<W>{read_vector<W>(out, 3), read_scalar<W>(out, 3)};
        mean = select(taps >= tap, fma(color - mean, 1.0f / static_cast<float>(tap), mean), mean);
    }
    write_result<W>(mean, 0, out);
}

template <class W>
[[gnu::noinline, gnu::flatten]] void gather_texels(const AnySource& source, const Point<W>& point,
                                                   float* out) {
    Plan<W> plan;
    if (source.is_cube()) {
        plan_any<W>(source, point, 0, plan);
    } else {
        plan_flat_gather(source, point, plan.taps[0][0]);
    }
    const auto gather = [&](const auto& filterer, const auto& arithmetic) {
        const auto texels = filterer.footprint(plan.taps[0][0]);
        const auto pick = [&](std::size_t corner) {
            return arithmetic.finish(texels[corner])[source.lookup.gather_channel];
        };
        return Color<PartOf<W>>{pick(2), pick(3), pick(1), pick(0)};
    };
    const AnyPacking format{packing_of(source.view)};
    if (source.lookup.reference != nullptr)
        return for_each_part<Numbers::comparison, W>(source, format, out, 4, gather);
    for_each_part<Numbers::floating, W>(source, format, out, 4, gather);
}

/// A load is a plan of one nearest texel, whose result is dropped outside the texture.
template <class W>
[[gnu::noinline, gnu::flatten]] void load_texel(const AnySource& source, float* out) {
    const Lookup& lookup = source.lookup;
    const U<W> level = lookup.level != nullptr ? read_scalar<W, std::uint32_t>(lookup.level) : 0;
    const Vec<U<W>, 3> position =
        read_vector<W, std::uint32_t>(lookup.coordinate, source.coordinates()) +
        to_uint(IVec3{lookup.offset.x, lookup.offset.y, lookup.offset.z});
    const U<W> image =
        lookup.layer != nullptr ? read_scalar<W, std::uint32_t>(lookup.layer) : position.z;
    const auto mip =
        MipLevel<W>::at(source.data, source.part, to_int(min(level, source.part.levels - 1)));
    const I<W> images = source.is_volume() ? texels_in(mip.depth) : source.part.layers;
    const B<W> inside = level < source.part.levels && position.x < to_uint(texels_in(mip.width)) &&
                        position.y < to_uint(texels_in(mip.height)) && image < to_uint(images);
    const U<W> index = mip.origin + (image + source.part.first_layer) * source.data.image_pitch +
                       position.y * source.data.pitch + position.x;

    Plan<W> plan;
    plan.levels = plan.slices = 1;
    plan.nearest = true;
    store_lanes(&plan.taps[0][0].index[0], select(inside, index, 0U));
    filter(source, plan, out);
    if (in_any_lane(!inside))
        write_result<W>(
            select(inside, Color<W>{read_vector<W>(out, 3), read_scalar<W>(out, 3)}, 0.0f), 0, out);
}

template <class W>
[[gnu::noinline, gnu::flatten]] void read_unusual(const AnySource& source, float* out) {
    const Lookup& lookup = source.lookup;
    check_offset(source.view, lookup.offset);
    if (lookup.kind == LookupKind::load) return load_texel<W>(source, out);
    const Point<W> point = find_point<W>(source);
    if (source.gathers()) return gather_texels(source, point, out);
    if (source.takes_many_taps()) return read_anisotropic(source, point, out);
    Plan<W> plan;
    plan_any(source, point, find_lod<W>(source), plan);
    filter(source, plan, out);
}

template <class W>
void read(const AnyTexture& view, const SamplerState& sampler, const Lookup& lookup, float* out) {
    check_not_attached(view.handle());
    const AnySource source{view, sampler, lookup};
    if (lookup.reference != nullptr && !info(source.data.format).has_depth)
        fail_without_depth(view);
    if (flow.trace != nullptr) [[unlikely]]
        trace_level<W>(source);
    if (!is_ordinary(view, sampler, lookup)) return read_unusual<W>(source, out);
    Plan<W> plan;
    plan_ordinary(source, plan);
    if constexpr (std::is_same_v<W, WideWave>) prefetch(source.data, plan);
    filter(source, plan, out);
}

}  // namespace quadrille::detail::sampling
