// What the draws of a pass did, packed for the page. A table runs through all the draws in order,
// and ends early rather than pass `max_bytes`. web/geometry.js and web/pictures.js read them.
#pragma once

#include <quadrille/inspect/records.hpp>

#include "inspect/page/packing.hpp"

namespace quadrille::detail {

PackedTable pack_vertices(const PassRecord& pass, std::size_t max_bytes);
PackedTable pack_primitives(const PassRecord& pass, std::size_t max_bytes);
PackedTable pack_outlines(const PassRecord& pass, std::size_t max_bytes);

/// A row is a draw, and a chunk is an array of 32-bit words. For each draw and attachment it holds
/// a count, that many pixels, then their values XOR their last ones, which makes most of them zero.
PackedTable pack_writes(const PassRecord& pass, std::size_t max_bytes);

}  // namespace quadrille::detail
