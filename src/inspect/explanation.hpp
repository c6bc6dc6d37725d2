// What to tell someone whose draw lost everything.
#pragma once

#include <string>
#include <string_view>

#include <quadrille/inspect/diagnosis.hpp>

namespace quadrille::detail {

/// `lost` is the number of primitives or samples that were left for `stage` to remove.
std::string explain(const DrawRecord& draw, LossStage stage, std::uint64_t lost);

/// Whether every position has z from −w to w, where OpenGL clips.
bool fits_opengl_depth(const DrawRecord& draw);

inline constexpr std::string_view opengl_depth_advice =
    "Every z is from −w to w, as a matrix made for OpenGL gives, but here z starts at 0. Use "
    "perspective() or orthographic(), or return (z + w) / 2.";

}  // namespace quadrille::detail
