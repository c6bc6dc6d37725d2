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

constexpr Vec4 sky{0.4, 0.6, 0.8, 1};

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

/// What the passes share: the meshes, and the textures that one draws and another reads.
struct Scene {
    DrawCall ring, mirror;
    Mat4 sun_camera = orthographic(-5, 5, -5, 5, 0, 12) * look_at(6.0f * toward_sun, {});
    Texture2D shadow_map{{.width = 1024, .height = 1024, .format = Format::depth32float}};
    TextureCube surroundings{{.width = 256, .height = 256}};
    Image color{400, 280}, normals{400, 280};
};

/// First, depth as the sun sees it. The bias stops a surface from shadowing itself.
void record_shadows(CommandList& list, const Scene& scene) {
    const Pipeline depth_only{project, PipelineDesc{.depth = {.bias_slope_scale = 2}}};
    list.render({.depth = DepthAttachment{scene.shadow_map}}, [&](RenderPass& pass) {
        pass.draw(depth_only, scene.ring, scene.sun_camera);
        pass.draw(depth_only, scene.mirror, scene.sun_camera);
    });
}

/// Then the ring as the mirror sees it, through one face of the cube map.
void record_face(CommandList& list, const Scene& scene, std::uint32_t face) {
    const Pipeline matt{vertex<Sunlit>, sunlit};
    const PassDesc target{.colors = {{scene.surroundings.layer(face), sky}},
                          .depth = DepthAttachment{}};
    list.render(target, [&](RenderPass& pass) {
        pass.draw(matt, scene.ring, {face_camera(face), scene.sun_camera, scene.shadow_map});
    });
}

/// Last, everything as the eye sees it, into two targets.
void record_view(CommandList& list, const Scene& scene) {
    const Pipeline matt{vertex<Sunlit>, sunlit_with_normal};
    const Pipeline shiny{vertex<Mirrored>, mirrored_with_normal};
    const Mat4 camera =
        perspective(radians(36.0f), 400.0f / 280, 1, 20) * look_at(eye, {0, -0.9, 0});
    const PassDesc targets{.colors = {{scene.color, sky}, {scene.normals, Vec4{night, 1}}},
                           .depth = DepthAttachment{},
                           .samples = 4};
    list.render(targets, [&](RenderPass& pass) {
        pass.draw(matt, scene.ring, {camera, scene.sun_camera, scene.shadow_map});
        pass.draw(shiny, scene.mirror, {camera, scene.surroundings});
    });
}

int main() {
    const Buffer<Vec3> sphere = make_sphere();
    const Ball chrome{.centre = {}, .radii = Vec3{1}, .color = Vec3{0.8}};
    const DrawCall ring{.attributes = {sphere, per_instance(make_ring())}};
    const DrawCall mirror{.attributes = {sphere, per_instance(Buffer<Ball>{chrome})}};
    const Scene scene{ring, mirror};

    // Recording draws nothing, so threads can do it at once.
    std::vector<CommandList> lists(8);
    std::vector<std::thread> threads(6);
    record_shadows(lists[0], scene);
    for (std::uint32_t face = 0; face < 6; ++face) {
        threads[face] = std::thread{[&, face] { record_face(lists[1 + face], scene, face); }};
    }
    record_view(lists[7], scene);
    for (std::thread& thread : threads) thread.join();
    submit(lists);

    std::cout << "The sky in the mirror: " << scene.color.at(200, 80) << '\n';
    side_by_side({scene.color, scene.normals}).save("13_passes.png");
    std::vector<Texture2D> faces;
    for (std::uint32_t face = 0; face < 6; ++face) faces.push_back(scene.surroundings.layer(face));
    side_by_side(faces, 0.5f).save("13_cube_map.png");
}
