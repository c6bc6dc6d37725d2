// A texture view and a sampler, as the filters see them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <quadrille/shader/sampling.hpp>

#include "resource/codec.hpp"
#include "resource/texture_data.hpp"

namespace quadrille::detail::sampling {

/// The lanes that are filtered together.
struct Wave {
    static constexpr std::size_t size = QUADRILLE_AVX512 ? 32 : simd::register_size * 2;
};

using F = Lanes<float, Wave>;
using I = Lanes<std::int32_t, Wave>;
using U = Lanes<std::uint32_t, Wave>;
using B = Lanes<bool, Wave>;

struct Source {
    Source(const AnyTexture& view, const SamplerState& state, const Lookup& lookup)
        : data{data_of(view)},
          part{view.handle().part},
          dimension{view.dimension()},
          packing{packing_of(view)},
          sampler{state},
          offset{lookup.offset},
          compares{lookup.reference != nullptr} {}

    const TextureData& data;
    Subresources part;
    Dimension dimension;
    Packing packing;
    const SamplerState& sampler;
    Offset offset;
    bool compares;
};

/// Where each lane reads. On a cube, u and v are already on the face.
struct Point {
    F u, v, w;
    I face;
    U first_texel;  ///< Of the lane's layer, or of its cube's first face.
    F reference;
};

/// Each lane's mip level.
struct MipLevel {
    I width, height, depth;
    U origin;

    /// `level` counts from the view's first.
    MipLevel(const Source& source, const I& level) {
        const I absolute = level + source.part.first_level;
        const auto shrunk = [&](std::uint32_t size) { return max(I(size) >> absolute, 1); };
        width = shrunk(source.data.width);
        height = shrunk(source.data.height);
        depth = shrunk(source.data.images);
        origin = look_up_16(source.data.origin.data(), to_uint(absolute));
    }
};

/// The texel at each lane's index, and the one to its right.
inline std::array<Words<Wave>, 2> fetch_pairs(const std::byte* texels, std::size_t bytes,
                                              const Spilled<std::uint32_t, Wave>& index) {
    const auto address = [&](std::size_t lane) { return texels + index[lane] * bytes; };
    if (bytes <= 4) {
        const auto words = load_pairs<Wave>(address);
        return {Words<Wave>{words[0]},
                Words<Wave>{bytes == 4 ? words[1] : words[0] >> (8 * bytes)}};
    }
    const Words<Wave> words = load_records<Wave>(address);
    if (bytes == 8) return {Words<Wave>{words[0], words[1]}, Words<Wave>{words[2], words[3]}};
    return {words, load_records<Wave>([&](std::size_t lane) { return address(lane) + 16; })};
}

// What the lookups in lookup.cpp are made of.
Color<Wave> filter(const Source& source, const Point& point, const F& lod);
Color<Wave> gather_footprint(const Source& source, const Point& point, std::size_t channel);
Color<Wave> fetch_texel(const Source& source, const U& index);

}  // namespace quadrille::detail::sampling
