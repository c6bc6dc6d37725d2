// A pass's quads and warps, packed for the page. web/quads.js and web/warps.js read them.
#pragma once

#include <array>
#include <map>

#include <quadrille/inspect/warps.hpp>

#include "inspect/page/packing.hpp"

namespace quadrille::detail {

inline constexpr std::array warp_sizes{WarpSize::lanes16, WarpSize::lanes32, WarpSize::lanes64};

struct LaneTables {
    PixelRegion region{};
    std::map<std::string, PackedTable> tables{};
};

/// For as much of the middle of `pass.detail` as fits in `max_bytes`.
LaneTables pack_lanes(const PassRecord& pass, std::size_t max_bytes);

}  // namespace quadrille::detail
