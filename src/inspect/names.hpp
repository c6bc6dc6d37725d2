// The pipeline's state in words, spelt as in the API.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <quadrille/inspect/records.hpp>

namespace quadrille::detail {

std::string_view spell(Topology topology);
std::string_view spell(Compare compare);
/// As in "source × src_alpha + destination × one_minus_src_alpha".
std::string spell(const BlendComponent& blend);
/// As in "UVec2".
std::string spell(const Field& field);
/// As in "64×32 at (0, 16)".
std::string spell(const PixelRegion& region);
/// As in "the near plane and clip distance 1", from the bits of `ClipPlane`.
std::string spell_planes(std::uint16_t planes);

/// As in "1 triangle" and "69,666 triangles".
std::string counted(std::uint64_t count, std::string_view noun);

/// "point", "line" or "triangle".
std::string_view primitive_noun(Topology topology);

/// A draw's state, as names and values.
std::vector<std::pair<std::string, std::string>> describe_state(const PassRecord& pass,
                                                                const DrawRecord& draw);

}  // namespace quadrille::detail
