// The numbers behind the overlays: one for each pixel, as `OverlayKind` defines them.
#pragma once

#include <vector>

#include <quadrille/inspect/overlay.hpp>

namespace quadrille::detail {

std::vector<float> measure(const PassRecord& pass, OverlayKind kind, WarpSize size);

}  // namespace quadrille::detail
