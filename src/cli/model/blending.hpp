// Draws what can be seen through. That is right only from back to front, so the order has to cut
// across meshes.
#pragma once

#include <span>

#include <quadrille/pipeline/pass.hpp>

#include "cli/model/parts.hpp"

namespace quadrille::cli {

/// Call it after the solid parts are drawn. `parts` are the model's, bound to the frame.
void draw_blended(RenderPass& pass, const Model& model, std::span<const Part> parts);

}  // namespace quadrille::cli
