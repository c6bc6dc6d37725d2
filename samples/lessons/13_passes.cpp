// Lesson 13. What one pass draws, the next can read. A frame is a chain of passes.
#include <iostream>
#include <thread>

#include <quadrille/quadrille.hpp>

#include "kit/palette.hpp"
#include "kit/pictures.hpp"
#include "kit/sphere.hpp"
#include "lessons/13_shaders.hpp"

using namespace quadrille;
using namespace shaders;

struct Ball {
    Vec3 centre, radii, color;
};

/// A flattened ball for the ground, and nine that stand on it in a ring.
Buffer<Ball> make_ring() {
    std::vector<Ball> balls{{{0, -1, 0}, {4.5, 0.02, 4.5}, paper}};
    for (std::size_t i = 0; i < 9; ++i) {
        const float angle = radians(40 * static_cast<float>(i) + 20);
        const Vec3 color = std::array{teal, amber, coral}[i % 3];
        balls.push_back({{2.8f * sin(angle), -0.4, 2.8f * cos(angle)}, Vec3{0.6}, color});
    }
    return Buffer{balls};
}

/// The view from the origin through one face of a cube map, which is a mirror image.
Mat4 face_camera(std::uint32_t face) {
    const std::array<Vec3, 6> ahead{
        {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    const Vec3 up = ahead[face].y == 0 ? Vec3{0, 1, 0} : Vec3{0, 0, -ahead[face].y};
    return scaling({-1, 1, 1}) * perspective(radians(90.0f), 1, 0.1f, 20) *
           look_at({}, ahead[face], up);
}

int main() {
    const Buffer<Vec3> sphere = make_sphere();
    const DrawCall ring{.attributes = {sphere, per_instance(make_ring())}};
    const Ball chrome{.centre = {}, .radii = Vec3{1}, .color = Vec3{0.8}};
    const DrawCall mirror{.attributes = {sphere, per_instance(Buffer<Ball>{chrome})}};

    const Texture2D shadow_map{{.width = 1024, .height = 1024, .format = Format::depth32float}};
    const TextureCube surroundings{{.width = 256, .height = 256}};
    const Image color{400, 280}, normals{400, 280};
    const Vec4 sky{0.4, 0.6, 0.8, 1};
    const Mat4 sun_camera = orthographic(-5, 5, -5, 5, 0, 12) * look_at(6.0f * toward_sun, {});
    std::vector<CommandList> lists(8);

    // First, depth as the sun sees it. The bias stops a surface from shadowing itself.
    const Pipeline depth_only{project, PipelineDesc{.depth = {.bias_slope_scale = 2}}};
    lists[0].render({.depth = DepthAttachment{shadow_map}}, [&](RenderPass& pass) {
        pass.draw(depth_only, ring, sun_camera);
        pass.draw(depth_only, mirror, sun_camera);
    });

    // Then the ring as the mirror sees it. Recording draws nothing, so threads can do it at once.
    const Pipeline for_cube{vertex<Sunlit>, sunlit};
    const auto record_face = [&](std::uint32_t face) {
        lists[1 + face].render(
            {.colors = {{surroundings.layer(face), sky}}, .depth = DepthAttachment{}},
            [&](RenderPass& pass) {
                pass.draw(for_cube, ring, {face_camera(face), sun_camera, shadow_map});
            });
    };
    std::vector<std::thread> threads(6);
    for (std::uint32_t face = 0; face < 6; ++face) threads[face] = std::thread{record_face, face};
    for (std::thread& thread : threads) thread.join();

    // Last, everything as the eye sees it, into two targets.
    const Pipeline matt{vertex<Sunlit>, with_normal<Sunlit, sunlit>};
    const Pipeline shiny{vertex<Mirrored>, with_normal<Mirrored, mirrored>};
    const Mat4 camera =
        perspective(radians(36.0f), 400.0f / 280, 1, 20) * look_at(eye, {0, -0.9, 0});
    const PassDesc view{.colors = {{color, sky}, {normals, Vec4{night, 1}}},
                        .depth = DepthAttachment{},
                        .samples = 4};
    lists[7].render(view, [&](RenderPass& pass) {
        pass.draw(matt, ring, {camera, sun_camera, shadow_map});
        pass.draw(shiny, mirror, {camera, surroundings});
    });

    submit(lists);
    std::cout << "The sky in the mirror: " << color.at(200, 80) << '\n';
    side_by_side({color, normals}).save("13_passes.png");
    std::vector<Texture2D> faces;
    for (std::uint32_t face = 0; face < 6; ++face) faces.push_back(surroundings.layer(face));
    side_by_side(faces, 0.5f).save("13_cube_map.png");
}
