// Which Quadrille this is. The header needs no instruction-set flags.
#pragma once

#include <quadrille/config.hpp>
#include <string_view>

namespace quadrille {

inline constexpr std::string_view version = QUADRILLE_VERSION;

/// What the library was built for: "avx512", "avx2", "sse4" or "neon". No pixel depends on it.
inline constexpr std::string_view instruction_set = QUADRILLE_ISA_NAME;

/// Goes up whenever a release changes any pixel. Releases that share it draw the same bytes.
inline constexpr int image_revision = 4;

}  // namespace quadrille
