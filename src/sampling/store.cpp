// A shader's writes to a storage texture.
#include <quadrille/shader/storage.hpp>

#include "resource/codec.hpp"
#include "resource/texture_data.hpp"
#include "support/message.hpp"

namespace quadrille::detail {

void fail_undeclared_store(const Resource& resource) {
    fail(ErrorCode::shader_stage, resource.name,
         ": a shader writes it, but the draw's bindings hold no storage, so hidden "
         "fragments and their writes would be skipped. Pass it in the bindings instead of "
         "capturing it.");
}

void check_can_store(const AnyTexture& texture) {
    if (!info(texture.format()).is_color()) {
        fail(ErrorCode::texture_format, data_of(texture).name, ": format is ",
             name_of(texture.format()),
             ", which shaders cannot store to. Use a colour format such as r32float.");
    }
}

[[gnu::flatten]] void store_texels(const AnyTexture& texture, const Lookup& lookup,
                                   const void* color, bool wide) {
    const Surface surface = surface_of(texture);
    const Packing packing = packing_of(texture);
    const std::size_t dimensions = coordinate_count(texture.dimension());
    const LaneBits may_store = storing_lanes(data_of(texture));
    const LaneBits lanes = wide ? may_store : may_store != 0 ? 1 : 0;
    for (std::size_t first = 0; first < Warp::size && lanes >> first != 0; first += Group::size) {
        const auto word = [&](const void* argument, std::size_t component) {
            const auto* words = static_cast<const std::uint32_t*>(argument);
            if (wide) return load_uints(words + component * Warp::size + first);
            std::uint32_t value = 0;
            std::memcpy(&value, words + component, sizeof value);
            return Uints{value};
        };
        const Uints x = word(lookup.coordinate, 0);
        const Uints y = dimensions > 1 ? word(lookup.coordinate, 1) : 0;
        const Uints z = dimensions > 2            ? word(lookup.coordinate, 2)
                        : lookup.layer != nullptr ? word(lookup.layer, 0)
                                                  : 0;
        const Words<> words =
            encode_any(packing, bitcast<float>(Vec<Uints, 4>{word(color, 0), word(color, 1),
                                                             word(color, 2), word(color, 3)}));
        const Spilled xs{x};
        const Spilled ys{y};
        const Spilled zs{z};
        LaneBits inside =
            to_bits(x < surface.width && y < surface.height && z < surface.images) & lanes >> first;
        // A grid's invocations come in rows, and mostly write rows.
        if ((inside & to_bits(x - lane_numbers() == xs[0] && y == ys[0] && z == zs[0])) ==
            every_lane<Group>) {
            store_texels(surface.at(xs[0], ys[0], zs[0]), packing.bytes, words, Group::size);
            if (xs[0] == 0 || ys[0] == 0)
                repeat_edges(texture, {xs[0], ys[0], zs[0], Group::size, 1, 1});
            continue;
        }
        std::array<Texel, Group::size> texels;
        store_records(words, [&](std::size_t lane) { return &texels[lane]; });
        for (; inside != 0; inside &= inside - 1) {
            const std::size_t lane = lowest_of(inside);
            std::byte* to = surface.at(xs[lane], ys[lane], zs[lane]);
            if (packing.bytes == 4) {
                std::memcpy(to, &texels[lane], 4);
            } else {
                std::memcpy(to, &texels[lane], packing.bytes);
            }
            if (xs[lane] == 0 || ys[lane] == 0)
                repeat_edges(texture, {xs[lane], ys[lane], zs[lane], 1, 1, 1});
        }
    }
}

}  // namespace quadrille::detail
