// In GLSL, a swizzle can be assigned to.
#include <quadrille/quadrille.hpp>

using namespace quadrille;

Vec4 dim(Vec4 color) {
    color.rgb() *= 0.5f;
    return color;
}
