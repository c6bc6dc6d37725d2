// Blinn and Phong's lighting.
#include "shader.hpp"

using namespace quadrille;

Vec3 shade(const Surface& surface, const Light& light) {
    const Vec3 normal = normalize(surface.normal);
    const Vec3 halfway = normalize(light.direction + normalize(surface.to_eye));
    const float diffuse = max(dot(normal, light.direction), 0.0f);
    const float highlight = pow(max(dot(normal, halfway), 0.0f), light.shininess);
    return surface.color * (light.ambient + diffuse) + highlight;
}
