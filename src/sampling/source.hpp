// A texture read has three steps: project the shader's arguments to a point and a mip level, plan
// which texels to mix, and filter them. Each is a template on a wave `W`: the lanes of one read.
#pragma once

#include <cstddef>
#include <cstdint>

#include <quadrille/shader/sampling.hpp>

#include "resource/codec.hpp"
#include "resource/texture_data.hpp"

namespace quadrille::detail::sampling {

/// A whole warp, but with plain assignment.
struct WideWave {
    static constexpr std::size_t size = Warp::size;
};

/// A plain shader's read runs the same code, with one value in every lane.
struct PlainWave {
    static constexpr std::size_t size = simd::register_size;
};

template <class W>
using F = Lanes<float, W>;
template <class W>
using I = Lanes<std::int32_t, W>;
template <class W>
using U = Lanes<std::uint32_t, W>;
template <class W>
using B = Lanes<bool, W>;

template <class W>
bool in_any_lane(const B<W>& mask) {
    simd::Bools any = mask.part(0);
    QUADRILLE_UNROLL
    for (std::size_t i = 1; i < mask.register_count; ++i) any = any | mask.part(i);
    return simd::to_bits(any) != 0;
}

/// `in_any_lane(words != 0)`, with one comparison for all the registers.
template <class T, class W>
bool any_bit_set(const Lanes<T, W>& words) {
    auto any = words.part(0);
    QUADRILLE_UNROLL
    for (std::size_t i = 1; i < words.register_count; ++i) any = any | words.part(i);
    return simd::to_bits(simd::reinterpret<simd::Bools>(any != decltype(any)(0))) != 0;
}

/// `Ordinary` promises a 2D texture or array, sampled linearly with no mirroring, anisotropy or
/// offset. Most reads are, and with that known at compile time little of the code remains.
template <bool Ordinary>
struct Source {
    const AnyTexture& view;
    const SamplerState& sampler;
    const Lookup& lookup;
    const TextureData& data = data_of(view);
    const Subresources& part = view.handle().part;

    [[nodiscard]] bool is_cube() const { return !Ordinary && detail::is_cube(view.dimension()); }
    [[nodiscard]] bool is_volume() const { return !Ordinary && view.dimension() == Dimension::d3; }
    [[nodiscard]] std::size_t coordinates() const {
        return Ordinary ? 2 : coordinate_count(view.dimension());
    }
    /// A gather takes the linear footprint in the first level, whatever the sampler says.
    [[nodiscard]] bool gathers() const { return !Ordinary && lookup.kind == LookupKind::gather; }
    [[nodiscard]] std::uint32_t levels() const { return gathers() ? 1 : part.levels; }
    [[nodiscard]] Offset offset() const { return Ordinary ? Offset{} : lookup.offset; }
    [[nodiscard]] bool takes_many_taps() const {
        return !Ordinary && sampler.max_anisotropy > 1 && coordinates() == 2 &&
               lookup.level == nullptr;
    }
    [[nodiscard]] Filter min_filter() const {
        return Ordinary || gathers() ? Filter::linear : sampler.min_filter;
    }
    [[nodiscard]] Filter mag_filter() const {
        return Ordinary || gathers() ? Filter::linear : sampler.mag_filter;
    }
    [[nodiscard]] static Wrap wrap(Wrap chosen) {
        return Ordinary && chosen != Wrap::clamp ? Wrap::repeat : chosen;
    }
};

using AnySource = Source<false>;

inline bool is_ordinary(const AnyTexture& view, const SamplerState& sampler, const Lookup& lookup) {
    return lookup.kind == LookupKind::sample && coordinate_count(view.dimension()) == 2 &&
           (lookup.offset.x | lookup.offset.y | lookup.offset.z) == 0 &&
           sampler.min_filter == Filter::linear && sampler.mag_filter == Filter::linear &&
           sampler.max_anisotropy == 1 && sampler.wrap_u != Wrap::mirror &&
           sampler.wrap_v != Wrap::mirror;
}

[[noreturn]] void fail_without_depth(const AnyTexture& view);
void check_offset(const AnyTexture& view, Offset offset);

template <class W>
void trace_level(const AnySource& source);

/// Where each lane reads. On a cube, u and v are already on the face.
template <class W>
struct Point {
    F<W> u, v, w;
    I<W> face;
    U<W> first_texel;  ///< Of the lane's layer, or of its cube's first face.
};

/// Each lane's mip level.
template <class W>
struct MipLevel {
    F<W> width, height, depth;  ///< In 1/256 texels.
    U<W> origin;

    static MipLevel first_of(const TextureData& data, const Subresources& part) {
        const auto extent = [&](std::size_t axis) {
            return bitcast<float>(data.extents[axis][part.first_level]);
        };
        return {extent(0), extent(1), extent(2), data.origin[part.first_level]};
    }

    /// `level` counts from the view's first.
    static MipLevel at(const TextureData& data, const Subresources& part, const I<W>& level) {
        // Narrow registers search a short table sooner, and the later levels are seldom read.
        return simd::register_size < 16 && !any_bit_set(level & ~7) ? among<8>(data, part, level)
                                                                    : among<16>(data, part, level);
    }

    template <std::uint32_t Levels>
    static MipLevel among(const TextureData& data, const Subresources& part, const I<W>& level) {
        const auto from = [&](const PerLevel& table) {
            return look_up_few<Levels>(&table[part.first_level], to_uint(level));
        };
        const auto extent = [&](std::size_t axis) {
            return bitcast<float>(from(data.extents[axis]));
        };
        return {extent(0), extent(1), extent(2), from(data.origin)};
    }
};

template <class W>
I<W> texels_in(const F<W>& extent) {
    return nearest_int(extent) >> 8;
}

}  // namespace quadrille::detail::sampling
