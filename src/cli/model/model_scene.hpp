// Draws a loaded model, in any of the views.
#pragma once

#include <quadrille/model/model.hpp>

#include "cli/scene.hpp"

namespace quadrille::cli {

Scene make_scene(Model model);

}  // namespace quadrille::cli
