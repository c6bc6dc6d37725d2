// Brings a file's coordinates into the range where floats serve them well.
#pragma once

#include <span>
#include <vector>

#include <quadrille/model/model.hpp>

#include "geometry.hpp"

namespace quadrille::loader {

/// Narrows finite x, y, z triples to float, centred on the ones that `corners` use, and sets the
/// model's bounds, offset and scale. `corners` must not be empty.
std::vector<Vec3> place(std::span<const double> xyz, std::span<const Corner> corners, Model& model);

}  // namespace quadrille::loader
