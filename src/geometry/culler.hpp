// Decides each primitive's fate, 16 at a time: dropped, clipped or kept.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "geometry/clipper.hpp"

namespace quadrille::detail {

/// A chunk's kept primitives: the four words of each `Primitive`, and the tiles that it may touch.
struct Survivors {
    std::array<WordBuffer, 4> words;
    WordBuffer tiles;  ///< A byte each, from the lowest: first and last column, first and last row.

    [[nodiscard]] std::size_t size() const { return tiles.size(); }
    void clear() {
        for (WordBuffer& word : words) word.shrink_to(0);
        tiles.shrink_to(0);
    }
};

/// Appends what survives of the segment, in order. Returns how many primitives left the clipper.
std::size_t cull(const Assembly& assembly, const Clipper& clipper, const DrawState& state,
                 std::uint32_t samples, std::uint32_t segment_number, Survivors& survivors);

}  // namespace quadrille::detail
