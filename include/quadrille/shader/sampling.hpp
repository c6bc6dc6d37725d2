// Reading textures in a shader. The result is wide if any argument is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <quadrille/resource/sampler.hpp>
#include <quadrille/resource/texture.hpp>

namespace quadrille {

// Options, which follow the coordinate in any order: `sample(texture, sampler, uv, Level{2})`.

/// The mip level to read. Sampling mixes the two levels around a fraction.
template <class T>
struct Level {
    T value;
};
/// Added to the level that derivatives choose.
template <class T>
struct Bias {
    T value;
};
/// The coordinate's derivatives, from which the level follows.
template <class T>
struct Gradient {
    T dx, dy;
};
/// Which image of an array, or which sample of a multisampled texture.
template <class T>
struct Layer {
    T value;
};
/// Added to the texel position, each from −8 to 7.
struct Offset {
    int x = 0, y = 0, z = 0;
};

template <class T>
Level(T) -> Level<T>;
template <class T>
Bias(T) -> Bias<T>;
template <class T>
Gradient(T, T) -> Gradient<T>;
template <class T>
Layer(T) -> Layer<T>;

namespace detail {

enum class LookupKind : std::uint8_t { sample, gather, load };

/// One texture read. Pointers are to scalars or vectors: all wide, or all plain. Null means absent.
struct Lookup {
    // Not an aggregate: compilers clear one of those as a block, which the reads soon after must
    // wait for.
    Lookup(LookupKind lookup_kind, std::uint8_t channel, const void* position)
        : kind{lookup_kind}, gather_channel{channel}, coordinate{position} {}

    LookupKind kind;
    std::uint8_t gather_channel;
    const void* coordinate;
    const void* level = nullptr;
    const void* bias = nullptr;
    const void* dx = nullptr;
    const void* dy = nullptr;
    const void* layer = nullptr;
    const void* reference = nullptr;
    Offset offset{};
};

/// Each channel for all the lanes of a warp, then the next.
struct alignas(64) TexelLanes {
    std::array<float, 4 * Warp::size> values;
};

/// Integer texels come back as the bits of the floats.
void look_up(const AnyTexture& texture, const SamplerState& sampler, const Lookup& lookup,
             std::array<float, 4>& out);
void look_up(const AnyTexture& texture, const SamplerState& sampler, const Lookup& lookup,
             TexelLanes& out);

constexpr bool is_cube(Dimension d) { return d == Dimension::cube || d == Dimension::cube_array; }
constexpr bool is_layered(Dimension d) {
    return d == Dimension::d2_array || d == Dimension::cube_array || d == Dimension::multisampled;
}
constexpr std::size_t coordinate_count(Dimension d) {
    return d == Dimension::d1 ? 1 : d == Dimension::d3 || is_cube(d) ? 3 : 2;
}

template <class T>
struct Reference {
    T value;
};

template <template <class> class Kind, class T>
inline constexpr bool is_option = false;
template <template <class> class Kind, class T>
inline constexpr bool is_option<Kind, Kind<T>> = true;
template <template <class> class Kind, class... Options>
inline constexpr bool has_option = (is_option<Kind, Options> || ...);

template <class... Arguments>
inline constexpr bool any_wide = ((census<Arguments>.wide > 0) || ...);

/// `value` with scalars of type `S`. Plain integers may stand for floats, as in `Level{0}`.
template <class S, class V>
auto with_scalars(const V& value) {
    static_assert(Operand<V>, "Coordinates and options are floats, not doubles: write 0.5f.");
    return map(
        []<class X>(const X& x) {
            if constexpr (FloatScalar<S>) {
                return S(to_float(x));
            } else {
                static_assert(IntegerScalar<X>,
                              "Layers, and the positions and levels of loads, are integers.");
                return S(to_int(x));
            }
        },
        value);
}

/// Adds the options to `lookup` one by one, each converted to the lookup's spelling and kept alive
/// on the stack, and then calls `finish`. `F` is the type of a level: an integer for loads.
template <class F, class Finish>
auto with_options(Lookup& /*lookup*/, Finish finish) {
    return finish();
}

template <class F, class Finish, class Option, class... Rest>
auto with_options(Lookup& lookup, Finish finish, const Option& option, const Rest&... rest) {
    if constexpr (std::is_same_v<Option, Offset>) {
        lookup.offset = option;
        return with_options<F>(lookup, finish, rest...);
    } else if constexpr (is_option<Gradient, Option>) {
        const auto dx = with_scalars<F>(option.dx);
        const auto dy = with_scalars<F>(option.dy);
        lookup.dx = &dx;
        lookup.dy = &dy;
        return with_options<F>(lookup, finish, rest...);
    } else {
        using S = std::conditional_t<is_option<Layer, Option>, Like<F, std::int32_t>, F>;
        const S value = with_scalars<S>(option.value);
        (is_option<Layer, Option>   ? lookup.layer
         : is_option<Level, Option> ? lookup.level
         : is_option<Bias, Option>  ? lookup.bias
                                    : lookup.reference) = &value;
        return with_options<F>(lookup, finish, rest...);
    }
}

template <std::size_t N, class Option>
inline constexpr bool gradient_fits = true;
template <std::size_t N, class T>
inline constexpr bool gradient_fits<N, Gradient<T>> = size_of<T> == N;

template <LookupKind Kind, Dimension D, class T, class Coordinate, class... Options>
auto read_texture(const Texture<D, T>& texture, const SamplerState& sampler, std::uint8_t channel,
                  const Coordinate& coordinate, const Options&... options) {
    constexpr bool wide = any_wide<Coordinate, Options...>;
    constexpr int level_sources = has_option<Level, Options...> + has_option<Gradient, Options...> +
                                  has_option<Bias, Options...>;
    static_assert(size_of<Coordinate> == coordinate_count(D) &&
                      (gradient_fits<coordinate_count(D), Options> && ...),
                  "A 1D texture takes one coordinate, a 2D one takes two, and 3D and cube textures "
                  "take three.");
    static_assert(
        is_layered(D) == has_option<Layer, Options...>,
        "Arrays and multisampled textures need a Layer{i}, and other textures take none.");
    static_assert(level_sources <= 1, "Give only one of Level, Bias and Gradient.");
    static_assert(
        Kind != LookupKind::sample || wide || has_option<Level, Options...> ||
            has_option<Gradient, Options...>,
        "A plain shader cannot see its neighbours to choose a mip level. Pass Level{0}, or "
        "take a Derivatives<Input> parameter and pass Gradient{d.dx.uv, d.dy.uv}.");
    static_assert(Kind != LookupKind::gather || level_sources == 0,
                  "A gather always reads the view's first level.");
    static_assert(Kind != LookupKind::load || level_sources == has_option<Level, Options...>,
                  "A load takes a Level, not a Bias or Gradient.");
    static_assert(Kind == LookupKind::load || D != Dimension::multisampled,
                  "A multisampled texture cannot be filtered: resolve it, or load() one sample.");
    static_assert(
        !is_cube(D) || (Kind != LookupKind::load && !(std::is_same_v<Options, Offset> || ...)),
        "Cube textures have no texel positions: use layer() to view one face.");

    using Number = std::conditional_t<Kind == LookupKind::load, std::int32_t, float>;
    using S = std::conditional_t<wide, Wide<Number>, Number>;
    const auto position = with_scalars<S>(coordinate);
    Lookup lookup{Kind, channel, &position};
    std::conditional_t<wide, TexelLanes, std::array<float, 4>> texel;
    with_options<S>(
        lookup, [&] { look_up(texture, sampler, lookup, texel); }, options...);
    const auto channel_at = [&](std::size_t c) {
        if constexpr (wide) {
            return load_lanes<T, Warp>(&texel.values[c * Warp::size]);
        } else {
            return bitcast<T>(texel[c]);
        }
    };
    if constexpr (Kind == LookupKind::sample && has_option<Reference, Options...>) {
        return channel_at(0);
    } else {
        return Vec<Like<S, T>, 4>{channel_at(0), channel_at(1), channel_at(2), channel_at(3)};
    }
}

}  // namespace detail

/// The filtered colour at `coordinate`. Without a `Level` or `Gradient`, the mip level follows from
/// how the coordinate changes across the quad, which only a wide fragment shader can see.
template <Dimension D, class Coordinate, class... Options>
auto sample(const Texture<D>& texture, const Sampler& sampler, const Coordinate& coordinate,
            const Options&... options) {
    return detail::read_texture<detail::LookupKind::sample>(texture, sampler.state(), 0, coordinate,
                                                            options...);
}

/// The filtered share of texels that `reference` passes the sampler's comparison with.
template <Dimension D, class Coordinate, FloatScalar F, class... Options>
auto sample_compare(const Texture<D>& texture, const ComparisonSampler& sampler,
                    const Coordinate& coordinate, const F& reference, const Options&... options) {
    return detail::read_texture<detail::LookupKind::sample>(
        texture, sampler.state(), 0, coordinate, detail::Reference<F>{reference}, options...);
}

/// Reports the wrong kind of sampler.
template <Dimension D, class Coordinate, FloatScalar F, class... Options>
F sample_compare(const Texture<D>& /*texture*/, const Sampler& /*sampler*/,
                 const Coordinate& /*coordinate*/, const F& reference,
                 const Options&... /*options*/) {
    static_assert(detail::never<F>,
                  "sample_compare() needs a ComparisonSampler, such as "
                  "ComparisonSampler{Compare::less_equal}.");
    return reference;
}

/// One channel of the four texels that a linear filter would mix: bottom-left, bottom-right,
/// top-right and top-left.
template <std::uint8_t Channel = 0, Dimension D, class T, class Coordinate, class... Options>
requires(Channel < 4 && D != Dimension::d1 &&
         D != Dimension::d3) auto gather(const Texture<D, T>& texture, const Sampler& sampler,
                                         const Coordinate& coordinate, const Options&... options) {
    return detail::read_texture<detail::LookupKind::gather>(texture, sampler.state(), Channel,
                                                            coordinate, options...);
}

/// The four comparisons that `sample_compare` would mix, in `gather`'s order.
template <Dimension D, class Coordinate, FloatScalar F, class... Options>
requires(D != Dimension::d1 &&
         D != Dimension::d3) auto gather_compare(const Texture<D>& texture,
                                                 const ComparisonSampler& sampler,
                                                 const Coordinate& coordinate, const F& reference,
                                                 const Options&... options) {
    return detail::read_texture<detail::LookupKind::gather>(
        texture, sampler.state(), 0, coordinate, detail::Reference<F>{reference}, options...);
}

/// One texel, unfiltered, at an integer position. Outside the texture it is all zeros.
template <Dimension D, class T, class Position, class... Options>
auto load(const Texture<D, T>& texture, const Position& position, const Options&... options) {
    return detail::read_texture<detail::LookupKind::load>(texture, {}, 0, position, options...);
}

}  // namespace quadrille
