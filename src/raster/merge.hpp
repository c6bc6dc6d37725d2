// The last step: the shader's colours are blended into the tile.
#pragma once

#include <array>
#include <cstddef>

#include "raster/fragments.hpp"
#include "resource/codec.hpp"

namespace quadrille::detail {

/// How one attachment is written, worked out once for all the batches of a `DrawState` in a tile.
struct ColorMerge {
    using Kernel = void (*)(const ColorMerge&, const FragmentBatch&);

    ColorMerge(Tile& tile, const Framebuffer& framebuffer, const DrawState& state,
               std::size_t attachment, const Row* outputs);

    void operator()(const FragmentBatch& batch) const { kernel(*this, batch); }

    Plane* planes;
    Packing packing;
    ColorTarget target;
    Texel protected_bits;
    Vec4 constant;
    Kernel kernel;
    std::array<const Row*, 4> source{}, second_source{};
};

}  // namespace quadrille::detail
