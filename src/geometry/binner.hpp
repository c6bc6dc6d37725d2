// Binning: which primitives of a chunk reach each row of tiles.
#pragma once

#include <vector>

#include "geometry/culler.hpp"

namespace quadrille::detail {

struct RowBins {
    std::vector<Bin> bins;  ///< They do not point to their entries yet.
    WordBuffer entries;     ///< Those of each bin, then those of the next.
};

/// Sorts the survivors into rows of tiles with one sweep for each row. A tile finds its own among
/// them in the same way, so that even a primitive that fills the screen costs one entry per row.
void bin_by_row(Survivors& survivors, const WordBuffer& vertices, RowBins& rows);

}  // namespace quadrille::detail
