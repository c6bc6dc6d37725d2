// What follows the fragment shader: its say over coverage, the late tests, and the write to the
// tile.
#pragma once

#include <cstdint>

#include "raster/depth_stencil.hpp"
#include "raster/fragments.hpp"

namespace quadrille::detail {

/// Narrows the batch's coverage by `discard`, the shader's sample mask and alpha-to-coverage, then
/// runs the stencil and depth tests. Returns how many samples passed.
std::uint64_t test_late(Tile& tile, const Framebuffer& framebuffer, FragmentBatch& batch,
                        ShaderBatch& rows);

/// Blends the shader's colours into every attachment, in order.
void merge_colors(Tile& tile, const Framebuffer& framebuffer, const FragmentBatch& batch,
                  const Row* outputs);

}  // namespace quadrille::detail
