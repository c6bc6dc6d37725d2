// Brings a file's coordinates into the range where floats serve them well.
#pragma once

#include <cfloat>

#include <quadrille/model/model.hpp>

#include "model/numbers.hpp"

namespace quadrille::loader {

/// The box around some points.
struct Extent {
    Point low{DBL_MAX, DBL_MAX, DBL_MAX};
    Point high{-DBL_MAX, -DBL_MAX, -DBL_MAX};

    void include(const Point& point) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], point[axis]);
            high[axis] = std::max(high[axis], point[axis]);
        }
    }
};

/// Sets the model's offset, scale and bounds from the finite extent of its vertices.
void centre(Model& model, const Extent& extent);

/// Where a point of the file lies in a model that has been centred.
inline Vec3 place(const Model& model, const Point& point) {
    // Subtracting comes before narrowing: near map coordinates such as 8,400,000, floats are a
    // whole metre apart.
    const auto along = [&](std::size_t i) { return (point[i] - model.offset[i]) / model.scale; };
    return {along(0), along(1), along(2)};
}

}  // namespace quadrille::loader
