// Copy this file, name it after yourself, and light the balls: see docs/course/assignment.md.
#include "shader.hpp"

using namespace quadrille;

Vec3 shade(const Surface& surface, const Light& light) {
    // Still to come: the diffuse light, and the highlight.
    return surface.color * light.ambient;
}
