#include "geometry/fetch.hpp"

#include "resource/codec.hpp"

namespace quadrille::detail {

[[gnu::flatten]] void fetch_attributes(const VertexInput& input, const Steps& steps,
                                       std::size_t count, Row* rows) {
    for (const Fetch& shared : input.fetches()) {
        const Fetch fetch = shared;  // A local copy, which the stores below cannot alias.
        const std::uint32_t* step = steps[static_cast<std::size_t>(fetch.step)];
        const auto last =
            static_cast<std::uint32_t>(std::min<std::uint64_t>(fetch.elements - 1, UINT32_MAX));
        const bool is_long = count == batch_lanes && fetch.row == 0 && fetch.stride <= 64;
        const std::size_t bytes_to_prefetch = is_long ? Group::size * fetch.stride : 0;
        const Mask has_any = fetch.elements != 0;
        for (std::size_t first = 0; first < count; first += Group::size) {
            Uints element = load_uints(step + first);
            Mask inside = has_any;
            if (fetch.indices) {
                inside &= element < fetch.indices.count;
                element = gather_indices(fetch.indices, element);
            }
            inside &= element <= last;
            const Spilled offset{select(inside, element * fetch.stride, 0U)};
            Words<> words =
                load_records([&](std::size_t lane) { return fetch.bytes + offset[lane]; });
            // Vertices mostly come in the order that they are stored in.
            for (std::size_t byte = 0; byte < bytes_to_prefetch; byte += 64)
                __builtin_prefetch(fetch.bytes + offset[0] + 2 * batch_lanes * fetch.stride + byte,
                                   0, 2);
            repeat<4>([&](std::size_t k) { words[k] = select(inside, words[k], 0U); });
            if (fetch.packing) {
                const auto decoded =
                    bitcast<std::uint32_t>(decode_any(*fetch.packing, Words<>{words}));
                words = {decoded.x, decoded.y, decoded.z, decoded.w};
            }
            QUADRILLE_UNROLL
            for (std::size_t k = 0; k < 4; ++k) {
                if (k < fetch.rows) store_lanes(&rows[fetch.row + k][first], words[k]);
            }
        }
    }
}

}  // namespace quadrille::detail
