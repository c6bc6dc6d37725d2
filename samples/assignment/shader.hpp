// What a submission must define. docs/course/assignment.md sets the task.
#pragma once

#include <quadrille/math.hpp>

/// The directions were interpolated, so neither has length 1.
struct Surface {
    quadrille::Vec3 normal, to_eye;
    quadrille::Vec3 color;
};

struct Light {
    quadrille::Vec3 direction;  ///< Toward the light, with length 1.
    float ambient;
    float shininess;
};

/// The colour of one fragment.
quadrille::Vec3 shade(const Surface& surface, const Light& light);
