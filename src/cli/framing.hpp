// Where to stand to see a model.
#pragma once

#include <quadrille/model/model.hpp>

#include "cli/camera.hpp"
#include "cli/options.hpp"

namespace quadrille::cli {

/// With no options, the model fills nine tenths of the picture's width or height, whatever its
/// size. Throws if the options do not suit the model.
Camera aim_camera(const Model& model, const CameraOptions& options, float aspect);

}  // namespace quadrille::cli
