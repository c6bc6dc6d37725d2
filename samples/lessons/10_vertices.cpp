// Lesson 10. A vertex is not a point: it is one combination of attributes, however they are stored.
#include <iostream>
#include <numeric>

#include <quadrille/quadrille.hpp>

#include "kit/palette.hpp"
#include "kit/pictures.hpp"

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

int main() {
    // Each value once, and for each of the 24 corners an index into each list.
    // clang-format off
    const Buffer<Vec3> points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                              {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
    const Buffer<Vec2> uvs{        {1, 0}, {2, 0},
                           {0, 1}, {1, 1}, {2, 1}, {3, 1}, {4, 1},
                           {0, 2}, {1, 2}, {2, 2}, {3, 2}, {4, 2},
                                   {1, 3}, {2, 3}};
    const Buffer<Vec4> colors{{paper, 1}, {teal, 1}, {coral, 1}, {paper, 1}, {paper, 1}, {amber, 1}};
    using List = Buffer<std::uint32_t>;
    //                  left     front    right     back       bottom   top
    const List point_of{0,4,6,2, 4,5,7,6, 5,1,3,7,  1,0,2,3,   0,1,5,4, 6,7,3,2};
    const List    uv_of{2,3,8,7, 3,4,9,8, 4,5,10,9, 5,6,11,10, 0,1,4,3, 8,9,13,12};
    const List color_of{0,0,0,0, 1,1,1,1, 2,2,2,2,  3,3,3,3,   4,4,4,4, 5,5,5,5};
    // clang-format on
    const DrawCall box{
        .attributes = {indexed(points, point_of), indexed(uvs, uv_of), indexed(colors, color_of)}};
    const std::size_t box_bytes = bytes(points, uvs, colors, point_of, uv_of, color_of);

    const Image expected = picture(box);
    const auto report = [&](const char* layout, std::size_t size, const Image& image) {
        std::cout << size << " bytes, " << layout << ": off by "
                  << largest_difference(image, expected) << '\n';
    };
    std::cout << box_bytes << " bytes, an index for each attribute\n";

    // A GPU has one index for all attributes, so each combination must be written out.
    const Buffer<Vertex> vertices{draw(box, [](const Vertex& in) { return in; })};
    std::vector<std::uint32_t> counting(vertices.size());
    std::iota(counting.begin(), counting.end(), 0);
    const List order{counting};
    report("one index", bytes(vertices, order),
           picture({.attributes = vertices, .indices = order}));
    report("no index, interleaved", bytes(vertices), picture({.attributes = vertices}));

    const Buffer<Vec3> xyz{draw(box, [](const Vertex& in) { return in.position; })};
    const Buffer<Vec2> uv{draw(box, [](const Vertex& in) { return in.uv; })};
    const Buffer<Vec4> rgba{draw(box, [](const Vertex& in) { return in.color; })};
    report("no index, three buffers", bytes(xyz, uv, rgba),
           picture({.attributes = {xyz, uv, rgba}}));

    // A strip zigzags over a face. An index with every bit set starts the next.
    std::vector<std::uint32_t> zigzag;
    for (std::uint32_t v = 0; v < 24; v += 4) {
        zigzag.insert(zigzag.end(), {v + 1, v + 2, v, v + 3, ~0U});
    }
    const List strip{zigzag};
    report("a strip", bytes(vertices, strip),
           picture({.attributes = vertices, .indices = strip}, Topology::triangle_strip));

    side_by_side({expected, picture(box, Topology::quads, unfolded)}).save("10_vertices.png");
}
