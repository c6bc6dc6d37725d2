// Reading indices and attributes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pipeline/vertex_input.hpp"
#include "simd/movement.hpp"

namespace quadrille::detail {

/// The index at each lane's position, or 0 beyond the end.
inline Uints gather_indices(const Indices::View& indices, const Uints& position) {
    const Mask inside = position < indices.count;
    const Spilled offset{select(inside, position * indices.stride, 0U)};
    const Uints word =
        load_pairs([&](std::size_t lane) { return indices.bytes + offset[lane]; })[0];
    return select(inside, indices.width == 2 ? word & 0xffffU : word, 0U);
}

/// 16 indices from `first` on. Those beyond the end hold anything.
inline Uints load_indices(const Indices::View& indices, std::uint32_t first) {
    if (indices.stride != indices.width) return gather_indices(indices, lane_numbers() + first);
    const std::byte* from = indices.bytes + std::size_t{first} * indices.width;
    return indices.width == 2 ? load_widened<std::uint16_t>(from) : load_uints(from);
}

/// What selects the elements of a batch of vertices, in the order of `Step`.
using Steps = std::array<const std::uint32_t*, 3>;

/// Fills the vertex shader's input rows.
void fetch_attributes(const VertexInput& input, const Steps& steps, std::size_t count, Row* rows);

}  // namespace quadrille::detail
