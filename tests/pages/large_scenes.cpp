#include "pages/large_scenes.hpp"

#include <numbers>
#include <random>

#include "inspect/scenes.hpp"

namespace quadrille::scenes {
namespace {

template <template <class> class S>
struct Surface {
    S<Vec3> position;
    S<Vec3> normal;
    S<Vec2> uv;
};
struct Varyings {
    Wide<Vec4> position;
    Wide<Vec3> normal;
    Wide<Vec2> uv;
};
struct Material {
    Mat4 camera;
    Texture2D texture;
    Sampler sampler{{.wrap_u = Wrap::repeat, .wrap_v = Wrap::repeat}};
};

Texture2D checks(const std::string& label, Rgba8 light, Rgba8 dark) {
    constexpr std::uint32_t size = 256;
    std::vector<Rgba8> texels;
    for (std::uint32_t i = 0; i < size * size; ++i) {
        texels.push_back((i % size / 64 + i / size / 64) % 2 == 0 ? light : dark);
    }
    return {{.label = label, .width = size, .height = size, .levels = all_levels}, texels};
}

DrawCall torus(std::uint32_t rings) {
    const std::uint32_t around = 2 * rings;
    std::vector<Surface<Plain>> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i <= around; ++i) {
        for (std::uint32_t j = 0; j <= rings; ++j) {
            const Vec2 uv{static_cast<float>(i) / static_cast<float>(around),
                          static_cast<float>(j) / static_cast<float>(rings)};
            const Vec2 angle = uv * 2 * std::numbers::pi_v<float>;
            const Vec3 outwards{cos(angle.x), 0, sin(angle.x)};
            const Vec3 normal = outwards * cos(angle.y) + Vec3{0, sin(angle.y), 0};
            vertices.push_back({outwards + normal * 0.42f, normal, uv * Vec2{5, 2}});
            if (i == around || j == rings) continue;
            const std::uint32_t corner = i * (rings + 1) + j;
            indices.insert(indices.end(),
                           {corner, corner + 1, corner + rings + 2, corner + rings + 1});
        }
    }
    return {.attributes = Buffer(vertices), .indices = Buffer(indices)};
}

constexpr auto project = [](const Surface<Wide>& in, const Material& material) {
    return Varyings{material.camera * Wide<Vec4>{in.position, 1}, in.normal, in.uv};
};

constexpr auto shade = [](const Varyings& in, const Material& material) {
    const Wide<Vec4> texel = sample(material.texture, material.sampler, in.uv);
    const Wide<float> facing = dot(normalize(in.normal), normalize(Vec3{-1, 1.2f, 0.3f}));
    probe("facing", facing);
    Wide<float> light = 0.3f;
    branch(facing > 0, [&] {
        const auto is_bright = [](const Wide<float>& glint) { return glint > 0.3f && glint < 1; };
        loop(facing, is_bright, [&](const Wide<float>& glint) {
            light += 0.04f;
            return glint * glint;
        });
        light += 0.6f * facing;
    });
    return Wide<Vec4>{Wide<Vec3>{texel.x, texel.y, texel.z} * light, 1};
};

}  // namespace

void ring(std::uint32_t width, std::uint32_t height, std::uint32_t rings) {
    const Mat4 camera =
        perspective(0.7f, static_cast<float>(width) / static_cast<float>(height), 0.5f, 50.0f) *
        look_at(Vec3{0, 1.9f, 3.2f}, Vec3{0, -0.15f, 0}, Vec3{0, 1, 0});
    const Vec3 up{0, 1, 0};
    const Buffer<Surface<Plain>> ground{{{-9, -0.5f, 9}, up, {0, 0}},
                                        {{9, -0.5f, 9}, up, {8, 0}},
                                        {{9, -0.5f, -9}, up, {8, 8}},
                                        {{-9, -0.5f, -9}, up, {0, 8}}};
    const auto pipeline = [](const std::string& label) {
        return Pipeline{
            project, shade, {.label = label, .topology = Topology::quads, .cull = Cull::back}};
    };
    render({.label = "scene",
            .colors = {{Image{width, height}, Vec4{0.1f, 0.12f, 0.16f, 1}}},
            .depth = DepthAttachment{}},
           [&](RenderPass& pass) {
               pass.draw(pipeline("floor"), {.attributes = ground},
                         {camera, checks("tiles", {96, 112, 140, 255}, {62, 74, 98, 255})});
               pass.draw(pipeline("ring"), torus(rings),
                         {camera, checks("paint", {255, 200, 90, 255}, {226, 96, 52, 255})});
           });
}

void confetti(std::uint32_t draws) {
    std::mt19937 engine{1};
    const auto random = [&] { return static_cast<float>(engine() >> 8U) * 0x1p-24f; };
    render({.colors = {{Image{1920, 1080}, blue}}, .depth = DepthAttachment{}},
           [&](RenderPass& pass) {
               for (std::uint32_t i = 0; i < draws; ++i) {
                   Corners corners;
                   Vec2 centre{};
                   while (corners.size() < 300'000 / draws) {
                       if (corners.size() % 3 == 0) centre = Vec2{random(), random()} * 2 - 1;
                       corners.push_back({{centre + Vec2{random(), random()} * 0.05f, random(), 1},
                                          {random(), random(), random(), random()}});
                   }
                   paint(pass, corners, {.blend = alpha_blend});
               }
           });
}

}  // namespace quadrille::scenes
