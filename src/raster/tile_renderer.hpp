// The tile stage: everything that one batch of a pass does to one tile, in submission order.
#pragma once

#include <cstdint>
#include <span>

#include "pipeline/stage_clock.hpp"
#include "raster/attachments.hpp"

namespace quadrille::detail {

/// A chunk's bin in one row of tiles.
struct RowBin {
    Bin bin;
    const Segment* segments;
    const std::uint32_t* vertices;
    const Primitive* primitives;

    [[nodiscard]] bool reaches(std::uint32_t column) const {
        return bin.first_column <= column && column <= bin.last_column;
    }
};

/// Tiles are independent of one another. Returns what was counted, if the pass counts.
Statistics render_tile(const RecordedPass& pass, const Transfers& transfers, std::uint32_t column,
                       std::uint32_t row, std::span<const RowBin> bins, StageClock& clock);

}  // namespace quadrille::detail
