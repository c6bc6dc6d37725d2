// Turns a loaded model into buffers, textures and draws.
#pragma once

#include <quadrille/model/model.hpp>

#include "cli/scene.hpp"

namespace quadrille::cli {

Scene make_scene(Model model);

}  // namespace quadrille::cli
