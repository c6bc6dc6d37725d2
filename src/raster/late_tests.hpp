// The tests that must wait for the fragment shader.
#pragma once

#include <cstdint>

#include "raster/fragments.hpp"

namespace quadrille::detail {

/// Narrows the batch's coverage by `discard`, the shader's sample mask and alpha-to-coverage, then
/// runs the stencil and depth tests. Returns how many samples passed.
std::uint64_t test_late(Tile& tile, const Framebuffer& framebuffer, FragmentBatch& batch,
                        ShaderBatch& rows);

}  // namespace quadrille::detail
