// Fills the fragment shader's input rows from the primitives' corners.
#pragma once

#include <cstddef>
#include <optional>

#include "raster/fragments.hpp"

namespace quadrille::detail {

/// All but the position, unless the shader takes derivatives. `sample` is set when the shader runs
/// once per sample.
void interpolate(const Tile& tile, const FragmentBatch& batch,
                 const std::optional<std::size_t>& sample, ShaderBatch& rows);

/// For each lane, the weights of corners 1 and 2.
using WeightRows = std::array<Row, 2>;

/// With perspective, at the pixels' centres.
void interpolate_weights(const FragmentBatch& batch, WeightRows& rows);

void interpolate_position(const Tile& tile, const FragmentBatch& batch,
                          const std::optional<std::size_t>& sample, Row* rows);

}  // namespace quadrille::detail
