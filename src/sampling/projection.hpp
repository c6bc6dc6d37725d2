// From a shader's arguments to a point in the texture, and to the mip level that suits the pixel.
#pragma once

#include <type_traits>

#include "sampling/cube.hpp"
#include "sampling/source.hpp"

namespace quadrille::detail::sampling {

/// One component of a lookup's argument, from the given lane on.
template <class W, class T = float, class Shape = W>
Lanes<T, Shape> read_scalar(const void* argument, std::size_t component = 0, std::size_t lane = 0) {
    if constexpr (std::is_same_v<W, PlainWave>) {
        return static_cast<const T*>(argument)[component];
    } else {
        return load_lanes<T, Shape>(static_cast<const T*>(argument) + component * W::size + lane);
    }
}

template <class W, class T = float>
Vec<Lanes<T, W>, 3> read_vector(const void* argument, std::size_t size) {
    return {read_scalar<W, T>(argument), size > 1 ? read_scalar<W, T>(argument, 1) : 0,
            size > 2 ? read_scalar<W, T>(argument, 2) : 0};
}

/// How far the coordinate moves from one pixel to the next.
template <class W>
struct Steps {
    Vec<F<W>, 3> dx, dy;
};

template <class W, bool Ordinary>
Point<W> find_point(const Source<Ordinary>& source) {
    const Lookup& lookup = source.lookup;
    const Vec<F<W>, 3> coordinate = read_vector<W>(lookup.coordinate, source.coordinates());
    Point<W> point{coordinate.x, source.coordinates() == 1 ? 0.5f : coordinate.y, coordinate.z, 0,
                   source.part.first_layer * source.data.image_pitch};
    if (lookup.layer != nullptr) {
        const std::uint32_t faces = source.is_cube() ? 6 : 1;
        const I<W> layer =
            clamp(read_scalar<W, std::int32_t>(lookup.layer), 0, source.part.layers / faces - 1);
        point.first_texel += to_uint(layer) * (faces * source.data.image_pitch);
    }
    if (source.is_cube()) {
        const CubeFace<float, W> face{coordinate};
        const Vec<F<W>, 3> local = face.project(coordinate);
        const F<W> half_scale = 0.5f / local.z;
        point.face = face.index();
        point.u = local.x * half_scale + 0.5f;
        point.v = local.y * half_scale + 0.5f;
    }
    return point;
}

/// The given gradient, or else the coarse derivatives. On a cube, they follow by the quotient rule.
template <class W, bool Ordinary>
Steps<W> find_steps(const Source<Ordinary>& source) {
    const Lookup& lookup = source.lookup;
    const Vec<F<W>, 3> coordinate = read_vector<W>(lookup.coordinate, source.coordinates());
    const Steps<W> steps =
        lookup.dx != nullptr
            ? Steps<W>{read_vector<W>(lookup.dx, source.coordinates()),
                       read_vector<W>(lookup.dy, source.coordinates())}
            : Steps<W>{map(
                           [](const F<W>& x) {
                               return quad_shuffle<1, 1, 1, 1>(x) - quad_shuffle<0, 0, 0, 0>(x);
                           },
                           coordinate),
                       map(
                           [](const F<W>& x) {
                               return quad_shuffle<2, 2, 2, 2>(x) - quad_shuffle<0, 0, 0, 0>(x);
                           },
                           coordinate)};
    if (!source.is_cube()) return steps;
    const CubeFace<float, W> face{coordinate};
    const Vec<F<W>, 3> local = face.project(coordinate);
    const F<W> half_scale = 0.5f / local.z;
    const auto on_face = [&](const Vec<F<W>, 3>& step) {
        const Vec<F<W>, 3> moved = face.project(step);
        return Vec<F<W>, 3>{fma(local.xy() * half_scale, -2.0f * moved.z, moved.xy()) * half_scale,
                            0};
    };
    return {on_face(steps.dx), on_face(steps.dy)};
}

/// The square of a step's length in texels of the view's first level.
template <class W, bool Ordinary>
F<W> squared_texels(const Source<Ordinary>& source, const Vec<F<W>, 3>& step) {
    const auto size = [&](std::uint32_t whole) {
        return static_cast<float>(to_int(size_at(whole, source.part.first_level)));
    };
    const Vec<F<W>, 2> flat = step.xy() * Vec2{size(source.data.width), size(source.data.height)};
    if (!source.is_volume()) return dot(flat, flat);
    const F<W> deep = step.z * size(source.data.images);
    return fma(deep, deep, dot(flat, flat));
}

// A level of detail is in 1/256 mip levels from here on. Nothing else can start until it is known,
// so its chain of operations is kept short.

/// log2 of the length, within 1/256 and exact at powers of two: a float's bits are a logarithm that
/// sags between those, and a parabola fills in the sag. NaN counts as huge.
template <class W>
F<W> level_for(const F<W>& squared_length) {
    const I<W> bits = bitcast<std::int32_t>(min(squared_length, 0x1p126f));
    const F<W> mantissa = to_float(bitcast<std::int32_t>(squared_length) & 0x7f'ffff);
    return fma(fma(mantissa, -0.173f * 0x1p-38f, 0.173f * 0x1p-15f), mantissa,
               to_float(bits - bitcast<std::int32_t>(1.0f)) * 0x1p-16f);
}

template <class W, bool Ordinary>
F<W> level_for_steps(const Source<Ordinary>& source, const Steps<W>& steps) {
    return level_for(max(squared_texels(source, steps.dx), squared_texels(source, steps.dy)));
}

/// A quad's lanes share their coarse derivatives, so one register holds those of the whole warp.
inline F<WideWave> level_for_quads(const Source<true>& source) {
    using One = simd::OneRegister;
    const auto corners = several<2>([&](std::size_t c) {
        return transpose_quads(several<4>([&](std::size_t part) {
            return read_scalar<WideWave, std::uint32_t, One>(source.lookup.coordinate, c,
                                                             part * One::size);
        }));
    });
    const auto at = [&](std::size_t lane) {
        return bitcast<float>(Vec<U<One>, 3>{corners[0][lane], corners[1][lane], 0U});
    };
    const F<One> level = level_for_steps(source, Steps<One>{at(1) - at(0), at(2) - at(0)});
    const Vec<F<One>, 4> parts = spread_words(level);
    return F<WideWave>::from_parts([&](std::size_t part) { return parts[part].part(0); });
}

/// The result rounds to a level of the view. Even with only one, it is positive if minified.
template <class W, bool Ordinary>
F<W> with_bias_and_limits(const Source<Ordinary>& source, const F<W>& lod) {
    const void* bias = source.lookup.bias;
    const float last = max(256 * to_float(to_int(source.levels() - 1)), 0.25f);
    return clamp(
        bias != nullptr ? fma(clamp(read_scalar<W>(bias), -16.0f, 15.99f), 256.0f, lod) : lod,
        min(256 * source.sampler.min_lod, last), min(256 * source.sampler.max_lod, last));
}

template <class W, bool Ordinary>
F<W> find_lod(const Source<Ordinary>& source) {
    if (source.levels() == 1 && source.min_filter() == source.mag_filter()) return 0;
    if (source.lookup.level != nullptr)
        return with_bias_and_limits(source, 256.0f * read_scalar<W>(source.lookup.level));
    if constexpr (Ordinary && std::is_same_v<W, WideWave>) {
        if (source.lookup.dx == nullptr)
            return with_bias_and_limits(source, level_for_quads(source));
    }
    return with_bias_and_limits(source, level_for_steps(source, find_steps<W>(source)));
}

template <class W>
struct Anisotropy {
    F<W> lod, taps;
    Vec<F<W>, 2> axis;
};

/// Taps lie along the longer axis of the pixel's footprint, in the mip level that suits its shorter
/// axis (Vulkan, "Texel Anisotropic Filtering").
template <class W>
Anisotropy<W> find_anisotropy(const AnySource& source) {
    const Steps<W> steps = find_steps<W>(source);
    const F<W> along_x = squared_texels(source, steps.dx);
    const F<W> along_y = squared_texels(source, steps.dy);
    const F<W> longer = max(along_x, along_y);
    const F<W> ratio = clamp(sqrt(longer / min(along_x, along_y)), 1.0f,
                             static_cast<float>(source.sampler.max_anisotropy));
    const F<W> taps = ceil(ratio);
    return {with_bias_and_limits(source, level_for(longer / (ratio * ratio))), taps,
            select(taps == 1.0f, 0.0f, select(along_x > along_y, steps.dx.xy(), steps.dy.xy()))};
}

}  // namespace quadrille::detail::sampling
