// The last pass of the built-in scene: depth of field and a vignette.
#pragma once

#include "cli/scene.hpp"

namespace quadrille::cli::showcase {

/// `sharp` holds each pixel's distance in alpha. What lies at the distance `focus` stays sharp.
void apply_lens(const Frame& frame, const Texture2D& sharp, float focus);

}  // namespace quadrille::cli::showcase
