// Wrappers that say what a value in a shader's signature means, as WGSL's attributes do.
#pragma once

#include <concepts>
#include <cstdint>

#include <quadrille/math/wide.hpp>

namespace quadrille {

enum class Tag : std::uint8_t {
    // Built-in inputs. The engine keeps a row of lanes for each, in this order.
    vertex_index,
    instance_index,
    primitive_index,
    front_facing,
    sample_index,
    sample_mask,
    // Interpolation.
    flat,
    linear,
    centroid,
    per_sample,
    // Built-in outputs, besides the sample mask.
    clip_distance,
    frag_depth,
    second_source,
};

/// A `T` with a meaning. It converts both ways; where a template needs the `T`, use `.value`.
template <class T, Tag Meaning>
struct Tagged {
    T value{};

    Tagged() = default;
    template <Operand From>
    requires std::convertible_to<From, T>
    constexpr Tagged(const From& from) : value(from) {}
    constexpr Tagged(const T& from) : value(from) {}
    constexpr operator const T&() const { return value; }
};

template <class T, Tag Meaning>
struct detail::Widen<Tagged<T, Meaning>> {
    using Type = Tagged<Wide<T>, Meaning>;
};

// Fields of what a vertex shader returns. Unwrapped floats are interpolated with perspective at the
// pixel's centre; integers and bools are always flat. The wrappers nest: `Linear<Centroid<Vec2>>`.

/// Not interpolated: the whole primitive has its first vertex's value.
template <class T>
using Flat = Tagged<T, Tag::flat>;
/// Linear on the screen, with no perspective correction.
template <class T>
using Linear = Tagged<T, Tag::linear>;
/// Interpolated at a point that the primitive covers.
template <class T>
using Centroid = Tagged<T, Tag::centroid>;
/// Interpolated at each sample, which makes the fragment shader run once per sample.
template <class T>
using PerSample = Tagged<T, Tag::per_sample>;
/// The primitive is cut off where this is negative.
using ClipDistance = Tagged<float, Tag::clip_distance>;

// Extra parameters of a vertex shader.
using VertexIndex = Tagged<std::uint32_t, Tag::vertex_index>;
using InstanceIndex = Tagged<std::uint32_t, Tag::instance_index>;

// Extra parameters of a fragment shader.
using PrimitiveIndex = Tagged<std::uint32_t, Tag::primitive_index>;
using FrontFacing = Tagged<bool, Tag::front_facing>;
/// Taking this makes the shader run once per sample.
using SampleIndex = Tagged<std::uint32_t, Tag::sample_index>;
/// As a parameter, the samples covered. As a field of the result, the samples to keep.
using SampleMask = Tagged<std::uint32_t, Tag::sample_mask>;

// Fields of what a fragment shader returns, besides one colour for each attachment.

/// Replaces the interpolated depth.
using FragDepth = Tagged<float, Tag::frag_depth>;
/// The colour that the `src1` blend factors use.
using SecondSource = Tagged<Vec4, Tag::second_source>;

}  // namespace quadrille
