// The scene that is drawn when no model is given.
#pragma once

#include "cli/scene.hpp"

namespace quadrille::cli::showcase {

/// It is generated with Quadrille's own maths alone, so it has the same bytes on every CPU.
Scene make();

}  // namespace quadrille::cli::showcase
