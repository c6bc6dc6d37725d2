// Times your own mesh and shader, and shows where the time goes: sample_benchmark [MODEL.obj]
#include <iomanip>
#include <iostream>
#include <numbers>
#include <vector>

#include <quadrille/model/model.hpp>
#include <quadrille/quadrille.hpp>

#include "kit/stopwatch.hpp"

using namespace quadrille;

struct Vertex {
    Wide<Vec3> position, normal;
};

struct Varyings {
    Wide<Vec4> position;
    Wide<Vec3> normal;
};

// Put your own shaders here.
constexpr auto vertex_shader = [](const Vertex& in, const Mat4& camera) {
    return Varyings{camera * Wide<Vec4>{in.position, 1}, in.normal};
};
constexpr auto fragment_shader = [](const Varyings& in) {
    const Wide<float> light = max(dot(normalize(in.normal), Vec3{0.48f, 0.64f, 0.6f}), 0.0f);
    return Wide<Vec4>{Vec3{0.9f, 0.7f, 0.5f} * (0.15f + 0.85f * light), 1};
};

Model make_sphere() {
    constexpr std::uint32_t rings = 100, sides = 200;
    constexpr float step = std::numbers::pi_v<float> / rings;
    Mesh mesh;
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        for (std::uint32_t side = 0; side <= sides; ++side) {
            const float down = step * to_float(ring), around = step * to_float(side);
            const Vec3 point{sin(down) * sin(around), cos(down), sin(down) * cos(around)};
            mesh.vertices.push_back({.position = point, .normal = point});
            if (ring == rings || side == sides) continue;
            const std::uint32_t top = ring * (sides + 1) + side, bottom = top + sides + 1;
            mesh.indices.insert(mesh.indices.end(),
                                {top, bottom, top + 1, top + 1, bottom, bottom + 1});
        }
    }
    return {.meshes = {mesh}, .bounds = {Vec3{-1.0f}, Vec3{1.0f}}};
}

int main(int argc, char** argv) try {
    if (argc > 2) throw std::invalid_argument{"give one OBJ file at most"};
    const Model model = argc > 1 ? load_model(argv[1]) : make_sphere();
    std::vector<DrawCall> calls;
    for (const Mesh& mesh : model.meshes) {
        if (mesh.kind == MeshKind::triangles)
            calls.push_back({.attributes = Buffer{mesh.vertices}, .indices = Buffer{mesh.indices}});
    }
    if (calls.empty()) throw std::invalid_argument{std::string{argv[1]} + " has no triangles"};

    // A model is centred on the origin, so this brings all of it into view.
    const float radius = length(model.bounds.max);
    if (radius == 0) throw std::invalid_argument{std::string{argv[1]} + " is a single point"};
    const Mat4 camera = perspective(radians(40.0f), 16.0f / 9, radius, 5 * radius) *
                        look_at({0, 0, 3 * radius}, {0, 0, 0});
    const Pipeline pipeline{vertex_shader, fragment_shader};
    const Image image{1920, 1080};
    PassDesc desc{.colors = {{image, Vec4{0, 0, 0, 1}}}, .depth = DepthAttachment{}};
    const auto frame = [&] {
        render(desc, [&](RenderPass& pass) {
            for (const DrawCall& call : calls) pass.draw(pipeline, call, camera);
        });
    };
    const double milliseconds = milliseconds_per_call(frame);

    // Reading the clock slows a frame, so the profile comes from one that is not timed.
    const ProfileQuery query;
    desc.profile = query;
    frame();
    const Profile profile = query.result();

    std::cout << std::fixed << std::setprecision(3) << profile.primitives << " triangles, "
              << profile.fragments << " fragments\n"
              << milliseconds << " ms per frame; threads: " << Workers::current_count() << '\n'
              << "Time per stage, summed over the threads:\n";
    profile.for_each_stage([](std::string_view stage, double seconds) {
        std::cout << std::setw(15) << stage << std::setw(10) << 1000 * seconds << " ms\n";
    });
} catch (const std::exception& error) {
    std::cerr << "sample_benchmark: " << error.what() << '\n';
    return 2;
}
