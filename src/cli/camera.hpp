// Where to stand to see a whole model.
#pragma once

#include <quadrille/math/matrix.hpp>
#include <quadrille/model/model.hpp>

namespace quadrille::cli {

struct Camera {
    Mat4 view;  ///< It turns, moves and scales evenly, so it serves for normals too.
    Mat4 projection;
};

/// Fills nine tenths of the picture's width or height with the model, whatever its size.
Camera frame(const Model& model, float aspect);

}  // namespace quadrille::cli
