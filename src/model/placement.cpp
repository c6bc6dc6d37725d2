#include "placement.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

namespace quadrille::loader {
namespace {

// The length of a cross product takes a model's size to the fourth power, which must stay well
// inside a float's range. Dividing by a power of two loses no bits.
double scale_for(double half_extent) {
    const bool usable = half_extent == 0 || (half_extent >= 0x1p-16 && half_extent <= 0x1p16);
    return usable ? 1.0 : std::ldexp(1.0, std::ilogb(half_extent));
}

}  // namespace

std::vector<Vec3> place(std::span<const double> xyz, std::span<const Corner> corners,
                        Model& model) {
    std::array low{DBL_MAX, DBL_MAX, DBL_MAX};
    std::array high{-DBL_MAX, -DBL_MAX, -DBL_MAX};
    for (const Corner& corner : corners) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double value = xyz[std::size_t{3} * corner.position + axis];
            low[axis] = std::min(low[axis], value);
            high[axis] = std::max(high[axis], value);
        }
    }

    double half_extent = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        // Halved first, so that neither can overflow.
        model.offset[axis] = high[axis] / 2 + low[axis] / 2;
        half_extent = std::max(half_extent, high[axis] / 2 - low[axis] / 2);
    }
    model.scale = scale_for(half_extent);

    // Subtracting comes before narrowing: near map coordinates such as 8,400,000, floats are a
    // whole metre apart.
    const auto narrow = [&](const double* p) {
        return Vec3{(p[0] - model.offset[0]) / model.scale, (p[1] - model.offset[1]) / model.scale,
                    (p[2] - model.offset[2]) / model.scale};
    };
    model.bounds = {narrow(low.data()), narrow(high.data())};
    std::vector<Vec3> positions(xyz.size() / 3);
    for (std::size_t i = 0; i < positions.size(); ++i) positions[i] = narrow(&xyz[3 * i]);
    return positions;
}

}  // namespace quadrille::loader
