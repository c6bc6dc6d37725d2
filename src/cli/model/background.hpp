// The pass that a model is drawn in, over a background that may be transparent.
#pragma once

#include <functional>

#include "cli/scene.hpp"

namespace quadrille::cli {

/// Clears the frame's picture and its depth, and calls `record` to draw into them.
void render_on_background(const Frame& frame, const std::function<void(RenderPass&)>& record);

}  // namespace quadrille::cli
