// All of the assignment's program but `shade`. It is a library, so that a submission links quickly.
#include <quadrille/quadrille.hpp>

#include "assignment/shader.hpp"
#include "kit/palette.hpp"
#include "kit/sphere.hpp"

using namespace quadrille;

struct Vertex {
    Vec3 on_sphere;
    float x;
    Vec3 color;
    float shininess;
};

struct Varyings {
    Vec4 position;
    Surface surface;
    float shininess;
};

int main() {
    const Vec3 eye{0, 0, 8};
    const Mat4 camera = perspective(radians(20.0f), 2.6f, 1, 20) * look_at(eye, {0, 0, 0});
    const auto vertex = [&](const Vertex& in) {
        const Vec3 world = in.on_sphere + Vec3{in.x, 0, 0};
        // The normal is too short on purpose: a shader that trusts its length should fail.
        return Varyings{
            camera * Vec4{world, 1}, {0.5f * in.on_sphere, eye - world, in.color}, in.shininess};
    };
    const auto fragment = [](const Varyings& in) {
        return Vec4{shade(in.surface, {{-0.48, 0.64, 0.6}, 0.25f, in.shininess}), 1};
    };
    const DrawCall balls{
        .attributes = {make_sphere(), per_instance(Buffer<float>{-2.3f, 0, 2.3f}),
                       per_instance(Buffer<Vec3>{0.7f * teal, 0.7f * amber, 0.7f * coral}),
                       per_instance(Buffer<float>{20, 60, 180})}};
    const Image image{520, 200, Vec4{night, 1}};
    draw({.colors = {{image}}, .depth = DepthAttachment{}, .samples = 4}, balls, vertex, fragment);
    image.save("assignment.png");
}
