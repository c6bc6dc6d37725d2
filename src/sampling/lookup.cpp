// A shader's texture read: from its arguments to a point and a mip level for the filters.
#include <optional>

#include "pipeline/hazards.hpp"
#include "sampling/cube.hpp"
#include "sampling/source.hpp"
#include "support/message.hpp"
#include "support/platform.hpp"

namespace quadrille::detail {
namespace sampling {
namespace {

/// Reads a wave of lanes from a lookup's arguments. A plain argument fills the whole wave.
template <bool IsWide>
struct Arguments {
    std::size_t first_lane = 0;

    template <class T = float>
    [[nodiscard]] Lanes<T, Wave> scalar(const void* argument, std::size_t component = 0) const {
        if constexpr (IsWide) {
            return load_lanes<T, Wave>(static_cast<const T*>(argument) + component * Warp::size +
                                       first_lane);
        } else {
            return static_cast<const T*>(argument)[component];
        }
    }

    template <class T = float>
    [[nodiscard]] Vec<Lanes<T, Wave>, 3> vector(const void* argument, Dimension dimension) const {
        const std::size_t size = coordinate_count(dimension);
        return {scalar<T>(argument), size > 1 ? scalar<T>(argument, 1) : 0,
                size > 2 ? scalar<T>(argument, 2) : 0};
    }
};

/// Within 1/128, and exact at powers of two: the float's bits, with their sag filled in.
F rough_log2(const F& x) {
    const U bits = bitcast<std::uint32_t>(min(x, 0x1p126f));
    const F mantissa = to_float(to_int(bits & 0x7f'ffffU)) * 0x1p-23f;
    return fma(fma(mantissa, -0.346f, 1.346f), mantissa, to_float(to_int(bits >> 23) - 127));
}

struct Gradients {
    Vec<F, 3> dx, dy;
};

Gradients across_quads(const Vec<F, 3>& coordinate) {
    return {
        map([](const F& x) { return quad_shuffle<1, 1, 1, 1>(x) - quad_shuffle<0, 0, 0, 0>(x); },
            coordinate),
        map([](const F& x) { return quad_shuffle<2, 2, 2, 2>(x) - quad_shuffle<0, 0, 0, 0>(x); },
            coordinate)};
}

/// The square of a step's length in texels of the view's first level.
F squared_texels(const Source& source, const Vec<F, 3>& step) {
    const auto size = [&](std::uint32_t whole) {
        return static_cast<float>(size_at(whole, source.part.first_level));
    };
    const Vec<F, 2> flat = step.xy() * Vec2{size(source.data.width), size(source.data.height)};
    if (source.dimension != Dimension::d3) return dot(flat, flat);
    const F deep = step.z * size(source.data.images);
    return fma(deep, deep, dot(flat, flat));
}

/// Averages up to 16 filtered taps along the longer axis of the pixel's footprint, from the mip
/// level that suits its shorter axis (Vulkan, "Texel Anisotropic Filtering").
[[gnu::noinline, gnu::flatten]] Color<Wave> filter_anisotropic(const Source& source, Point point,
                                                               const Gradients& steps,
                                                               const F& bias) {
    const F along_x = squared_texels(source, steps.dx);
    const F along_y = squared_texels(source, steps.dy);
    const F longer = max(along_x, along_y);
    const F ratio = clamp(sqrt(longer / min(along_x, along_y)), 1.0f,
                          static_cast<float>(source.sampler.max_anisotropy));
    const F lod = clamp(fma(rough_log2(longer / (ratio * ratio)), 0.5f, bias),
                        source.sampler.min_lod, source.sampler.max_lod);
    const F taps = ceil(ratio);
    const Vec<F, 2> axis =
        select(taps == 1.0f, 0.0f, select(along_x > along_y, steps.dx.xy(), steps.dy.xy()));
    const Vec<F, 2> centre{point.u, point.v};
    Color<Wave> mean;
    for (int tap = 1; to_bits(taps >= tap) != 0; ++tap) {
        const F along = F(tap) / (taps + 1.0f) - 0.5f;
        point.u = fma(axis.x, along, centre.x);
        point.v = fma(axis.y, along, centre.y);
        // A running mean, which unlike a sum returns a constant texture's value exactly.
        mean = select(taps >= tap,
                      fma(filter(source, point, lod) - mean, 1.0f / static_cast<float>(tap), mean),
                      mean);
    }
    return mean;
}

template <bool IsWide>
[[gnu::noinline]] Color<Wave> load_texel(const Source& source, const Lookup& lookup,
                                         Arguments<IsWide> arguments) {
    const U level =
        lookup.level != nullptr ? arguments.template scalar<std::uint32_t>(lookup.level) : 0;
    const Vec<U, 3> position =
        arguments.template vector<std::uint32_t>(lookup.coordinate, source.dimension);
    const U image = lookup.layer != nullptr ? arguments.template scalar<std::uint32_t>(lookup.layer)
                                            : position.z;
    const Vec<U, 3> at = Vec<U, 3>{position.xy(), image} +
                         to_uint(IVec3{source.offset.x, source.offset.y,
                                       lookup.layer != nullptr ? 0 : source.offset.z});
    const MipLevel mip{source, to_int(min(level, source.part.levels - 1))};
    const I images = source.dimension == Dimension::d3 ? mip.depth : source.part.layers;
    const B inside =
        level < source.part.levels && all(at < to_uint(Vec<I, 3>{mip.width, mip.height, images}));
    const U index = mip.origin + (at.z + source.part.first_layer) * source.data.image_pitch +
                    at.y * source.data.pitch + at.x;
    return select(inside, fetch_texel(source, select(inside, index, 0U)), 0.0f);
}

template <bool IsWide>
Color<Wave> look_up(const Source& source, const Lookup& lookup, Arguments<IsWide> arguments) {
    if (lookup.kind == LookupKind::load) return load_texel(source, lookup, arguments);

    const SamplerState& sampler = source.sampler;
    const bool cube = is_cube(source.dimension);
    const Vec<F, 3> coordinate = arguments.vector(lookup.coordinate, source.dimension);
    Point point{coordinate.x,
                source.dimension == Dimension::d1 ? 0.5f : coordinate.y,
                coordinate.z,
                0,
                source.part.first_layer * source.data.image_pitch,
                source.compares ? arguments.scalar(lookup.reference) : 0};
    if (lookup.layer != nullptr) {
        const std::uint32_t faces = cube ? 6 : 1;
        const I layer = clamp(arguments.template scalar<std::int32_t>(lookup.layer), 0,
                              source.part.layers / faces - 1);
        point.first_texel += to_uint(layer) * (faces * source.data.image_pitch);
    }

    const bool level_matters = source.part.levels > 1 || sampler.min_filter != sampler.mag_filter ||
                               sampler.max_anisotropy > 1;
    const bool needs_steps =
        lookup.kind == LookupKind::sample && lookup.level == nullptr && level_matters;
    Gradients steps;
    if (needs_steps) {
        steps = lookup.dx == nullptr ? across_quads(coordinate)
                                     : Gradients{arguments.vector(lookup.dx, source.dimension),
                                                 arguments.vector(lookup.dy, source.dimension)};
    }
    if (cube) {
        const CubeFace<F> face{coordinate};
        const Vec<F, 3> local = face.project(coordinate);
        const F half_scale = 0.5f / local.z;
        const Vec<F, 2> centred = local.xy() * half_scale;
        point.face = face.index();
        point.u = centred.x + 0.5f;
        point.v = centred.y + 0.5f;
        const auto by_quotient_rule = [&](const Vec<F, 3>& step) {
            const Vec<F, 3> moved = face.project(step);
            return Vec<F, 3>{fma(centred, -2.0f * moved.z, moved.xy()) * half_scale, 0};
        };
        steps = {by_quotient_rule(steps.dx), by_quotient_rule(steps.dy)};
    }
    if (lookup.kind == LookupKind::gather)
        return gather_footprint(source, point, lookup.gather_channel);

    F lod = lookup.level != nullptr ? arguments.scalar(lookup.level) : 0;
    if (needs_steps) {
        const F bias =
            lookup.bias != nullptr ? clamp(arguments.scalar(lookup.bias), -16.0f, 15.99f) : 0;
        if (sampler.max_anisotropy > 1 && coordinate_count(source.dimension) == 2)
            return filter_anisotropic(source, point, steps, bias);
        lod =
            fma(rough_log2(max(squared_texels(source, steps.dx), squared_texels(source, steps.dy))),
                0.5f, bias);
    }
    return filter(source, point, clamp(lod, sampler.min_lod, sampler.max_lod));
}

void check(const AnyTexture& texture, const Lookup& lookup) {
    const auto [x, y, z] = lookup.offset;
    if (static_cast<unsigned>((x + 8) | (y + 8) | (z + 8)) > 15) {
        fail(ErrorCode::sample_offset, data_of(texture).name, ": the offset is (", x, ", ", y, ", ",
             z, "). Keep each part from -8 to 7, and add any more to the coordinate.");
    }
    check_not_attached(texture.handle());
}

}  // namespace
}  // namespace sampling

void fail_without_quads() {
    fail(ErrorCode::shader_stage,
         "shader: derivatives need neighbouring pixels, which only a fragment shader has. "
         "To sample a texture in another stage, pass Level{0} or a Gradient.");
}

[[gnu::flatten]] Vec4 look_up_plain(const AnyTexture& texture, const SamplerState& sampler,
                                    const Lookup& lookup) {
    sampling::check(texture, lookup);
    const auto color =
        sampling::look_up({texture, sampler, lookup}, lookup, sampling::Arguments<false>{});
    return map([](const sampling::F& channel) { return to_array(channel)[0]; }, color);
}

[[gnu::flatten]] Wide<Vec4> look_up_wide(const AnyTexture& texture, const SamplerState& sampler,
                                         const Lookup& lookup) {
    sampling::check(texture, lookup);
    if (lookup.kind == LookupKind::sample && lookup.level == nullptr && lookup.dx == nullptr &&
        !flow.has_quads)
        fail_without_quads();
    const sampling::Source source{texture, sampler, lookup};
    constexpr std::size_t waves = Warp::size / sampling::Wave::size;
    const auto colors = [&]<std::size_t... W>(std::index_sequence<W...>) {
        return std::array{sampling::look_up(
            source, lookup, sampling::Arguments<true>{W * sampling::Wave::size})...};
    }
    (std::make_index_sequence<waves>{});
    const auto channel = [&](std::size_t c) {
        return Wide<float>::from_parts([&](std::size_t i) {
            return colors[i / sampling::F::register_count][c].part(i % sampling::F::register_count);
        });
    };
    return {channel(0), channel(1), channel(2), channel(3)};
}

}  // namespace quadrille::detail
