// Lesson 10. A vertex is not a point: it is one combination of attributes, however they are stored.
#include <iostream>
#include <numeric>

#include <quadrille/quadrille.hpp>

#include "kit/palette.hpp"
#include "kit/pictures.hpp"
#include "lessons/10_box.hpp"

using namespace quadrille;

struct Vertex {
    Vec3 position;
    Vec2 uv;  // Its place on the box when that is unfolded into a cross.
    Vec4 color;
};

struct Varyings {
    Vec4 position;
    Vec2 uv;
    Vec4 color;
};

Varyings folded(const Vertex& in) {
    const Mat4 camera =
        perspective(radians(22.0f), 4.0f / 3, 1, 9) * look_at({3, 2.4, 3.8}, Vec3{0.5});
    return {camera * Vec4{in.position, 1}, in.uv, in.color};
}

Varyings unfolded(const Vertex& in) {
    return {{in.uv * Vec2{0.45, 0.6} - 0.9f, 0, 1}, in.uv, in.color};
}

Vec4 rings(const Varyings& in) {
    const float wave = cos(12 * distance(in.uv, Vec2{2, 2}));
    return {in.color.rgb() * (0.75f + 0.25f * smoothstep(-0.3f, 0.3f, wave)), 1};
}

Image picture(const DrawCall& box, Topology topology = Topology::quads,
              Varyings (*vertex)(const Vertex&) = folded) {
    const Image image{320, 240, Vec4{night, 1}};
    const PassDesc pass{.colors = {{image}}, .depth = DepthAttachment{}, .samples = 4};
    draw(pass, box, vertex, rings, PipelineDesc{.topology = topology});
    return image;
}

std::size_t bytes(const auto&... buffers) { return (buffers.size_bytes() + ...); }

/// The corners in order: 0 to 23.
Buffer<std::uint32_t> make_order() {
    std::vector<std::uint32_t> order(24);
    std::iota(order.begin(), order.end(), 0);
    return Buffer{order};
}

/// A strip zigzags over a face. An index with every bit set starts the next.
Buffer<std::uint32_t> make_strip() {
    std::vector<std::uint32_t> strip;
    for (std::uint32_t v = 0; v < 24; v += 4) {
        strip.insert(strip.end(), {v + 1, v + 2, v, v + 3, ~0U});
    }
    return Buffer{strip};
}

int main() {
    const auto [points, uvs, colors, point_of, uv_of, color_of] = Box{};
    const DrawCall box{
        .attributes = {indexed(points, point_of), indexed(uvs, uv_of), indexed(colors, color_of)}};
    const std::size_t box_bytes = bytes(points, uvs, colors, point_of, uv_of, color_of);
    std::cout << box_bytes << " bytes, an index for each attribute\n";

    const Image expected = picture(box);
    const auto report = [&](const char* layout, std::size_t size, const Image& image) {
        std::cout << size << " bytes, " << layout << ": off by "
                  << largest_difference(image, expected) << '\n';
    };

    // A GPU has one index for all attributes, so each combination must be written out.
    const Buffer<Vertex> vertices{draw(box, [](const Vertex& in) { return in; })};
    const Buffer<std::uint32_t> order = make_order();
    report("one index", bytes(vertices, order),
           picture({.attributes = vertices, .indices = order}));
    report("no index, interleaved", bytes(vertices), picture({.attributes = vertices}));

    const Buffer<Vec3> xyz{draw(box, [](const Vertex& in) { return in.position; })};
    const Buffer<Vec2> uv{draw(box, [](const Vertex& in) { return in.uv; })};
    const Buffer<Vec4> rgba{draw(box, [](const Vertex& in) { return in.color; })};
    report("no index, three buffers", bytes(xyz, uv, rgba),
           picture({.attributes = {xyz, uv, rgba}}));

    const Buffer<std::uint32_t> strip = make_strip();
    report("a strip", bytes(vertices, strip),
           picture({.attributes = vertices, .indices = strip}, Topology::triangle_strip));

    side_by_side({expected, picture(box, Topology::quads, unfolded)}).save("10_vertices.png");
}
