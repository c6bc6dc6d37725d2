// Each of these mistakes would otherwise give a matrix of NaNs, or a picture of nothing.
#include <array>
#include <cstddef>

#include <quadrille/math/camera.hpp>

#include "support/message.hpp"

namespace quadrille::detail {
namespace {

/// Neither zero, infinite nor NaN.
bool can_divide(float x) { return abs(x) > 0 && abs(x) < infinity; }

}  // namespace

void check_perspective(float fov_y, float aspect, float z_near, float z_far) {
    if (!(fov_y > 0 && fov_y < pi)) {
        fail(ErrorCode::transform, "perspective: fov_y is ", fov_y,
             ", but is in radians, between 0 and pi. For degrees, use radians().");
    }
    if (!can_divide(aspect)) {
        fail(ErrorCode::transform, "perspective: aspect is ", aspect,
             ". Divide the width by the height, as floats.");
    }
    if (!(z_near > 0 && z_near < infinity && z_far > 0 && z_far != z_near)) {
        fail(ErrorCode::transform, "perspective: z_near is ", z_near, " and z_far is ", z_far,
             ". Give two different distances in front of the eye, both above 0.");
    }
}

void check_box(Vec3 first, Vec3 last) {
    constexpr std::array names{"left and right", "bottom and top", "z_near and z_far"};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (can_divide(last[axis] - first[axis])) continue;
        fail(ErrorCode::transform, "orthographic: ", names[axis], " are ", first[axis], " and ",
             last[axis], ". Give two different finite numbers.");
    }
}

void check_direction(Vec3 direction, const char* what, const char* advice) {
    if (can_divide(dot(direction, direction))) return;
    fail(ErrorCode::transform, what, " is (", direction.x, ", ", direction.y, ", ", direction.z,
         "), which cannot be normalised. ", advice);
}

}  // namespace quadrille::detail
