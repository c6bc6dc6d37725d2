// Fills the fragment shader's input rows from the primitives' corners.
#pragma once

#include <cstddef>
#include <optional>

#include "raster/fragments.hpp"

namespace quadrille::detail {

/// `sample` is set when the shader runs once per sample.
void interpolate(const Tile& tile, const FragmentBatch& batch, std::optional<std::size_t> sample,
                 ShaderBatch& rows);

}  // namespace quadrille::detail
