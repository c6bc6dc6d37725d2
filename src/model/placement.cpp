#include "model/placement.hpp"

namespace quadrille::loader {
namespace {

// The length of a cross product takes a model's size to the fourth power, which must stay well
// inside a float's range. Dividing by a power of two loses no bits.
double scale_for(double half_extent) {
    const bool usable = half_extent == 0 || (half_extent >= 0x1p-16 && half_extent <= 0x1p16);
    return usable ? 1.0 : std::ldexp(1.0, std::ilogb(half_extent));
}

}  // namespace

void centre(Model& model, const Extent& extent) {
    double half_extent = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        // Halved first, so that neither can overflow.
        const double low = extent.low[axis] / 2, high = extent.high[axis] / 2;
        model.offset[axis] = high + low;
        half_extent = std::max(half_extent, high - low);
    }
    model.scale = scale_for(half_extent);
    model.bounds = {place(model, extent.low), place(model, extent.high)};
}

}  // namespace quadrille::loader
