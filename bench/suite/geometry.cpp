// Features of the pipeline's front: shapes, index order, attribute layouts and sheer size.
#include <numeric>
#include <utility>
#include <vector>

#include "kit.hpp"

namespace quadrille::bench {
namespace {

Frame shape(const GridDesc& desc) {
    return single_draw(cleared(make_target(), Depth::on), painted(), grid(desc));
}

Frame lit_frame(const DrawCall& call, int width = scenes::frame_width,
                int height = scenes::frame_height) {
    return single_draw(cleared(make_target(width, height), Depth::on), lit(), call, knot_camera());
}

/// 102,400 triangles, on few enough vertices for 16-bit indices.
scenes::Mesh knot() { return scenes::make_knot(640, 80); }

/// 0 to `count` − 1, in an order that is the same with every standard library.
std::vector<std::uint32_t> shuffled(std::size_t count) {
    std::vector<std::uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    scenes::detail::Random random{1};
    for (std::size_t left = count; left > 1; --left)
        std::swap(order[left - 1], order[random.next() % left]);
    return order;
}

DrawCall with_shuffled_triangles(scenes::Mesh mesh) {
    std::vector<std::uint32_t> indices;
    for (const std::size_t triangle : shuffled(mesh.indices.size() / 3)) {
        for (std::size_t k = 0; k < 3; ++k) indices.push_back(mesh.indices[3 * triangle + k]);
    }
    mesh.indices = indices;
    return upload(mesh);
}

DrawCall with_shuffled_vertices(const scenes::Mesh& mesh) {
    const std::vector<std::uint32_t> place = shuffled(mesh.vertices.size());
    scenes::Mesh moved = mesh;
    for (std::size_t v = 0; v < place.size(); ++v) moved.vertices[place[v]] = mesh.vertices[v];
    for (std::uint32_t& index : moved.indices) index = place[index];
    return upload(moved);
}

DrawCall with_short_indices(const scenes::Mesh& mesh) {
    return {
        .attributes = upload(mesh).attributes,
        .indices = Buffer{std::vector<std::uint16_t>(mesh.indices.begin(), mesh.indices.end())}};
}

DrawCall without_indices(const scenes::Mesh& mesh) {
    std::vector<scenes::Vertex> vertices;
    vertices.reserve(mesh.indices.size());
    for (const std::uint32_t index : mesh.indices) vertices.push_back(mesh.vertices[index]);
    return {.attributes = upload<MeshVertex>(vertices)};
}

Buffer<Vec3> column(const scenes::Mesh& mesh, scenes::Vec3 scenes::Vertex::*field) {
    std::vector<scenes::Vec3> values;
    values.reserve(mesh.vertices.size());
    for (const scenes::Vertex& vertex : mesh.vertices) values.push_back(vertex.*field);
    return upload<Vec3>(values);
}

DrawCall in_separate_buffers(const scenes::Mesh& mesh) {
    return {.attributes = {column(mesh, &scenes::Vertex::position),
                           column(mesh, &scenes::Vertex::normal)},
            .indices = Buffer{mesh.indices}};
}

/// As an OBJ file has them: each corner names its position and its normal separately.
DrawCall multi_indexed(const scenes::Mesh& mesh) {
    return {.count = static_cast<std::uint32_t>(mesh.indices.size()),
            .attributes = {indexed(column(mesh, &scenes::Vertex::position), Buffer{mesh.indices}),
                           indexed(column(mesh, &scenes::Vertex::normal), Buffer{mesh.indices})}};
}

/// Twelve bytes a vertex: half-float positions and 8-bit normals.
DrawCall packed(const scenes::Mesh& mesh) {
    std::vector<std::uint32_t> words;
    for (const auto& [position, normal, uv] : mesh.vertices) {
        words.push_back(pack2x16float(Vec2{position.x, position.y}));
        words.push_back(pack2x16float(Vec2{position.z, 1}));
        words.push_back(pack4x8snorm(Vec4{normal.x, normal.y, normal.z, 0}));
    }
    const Buffer source{words};
    return {.attributes = {Attribute{source, VertexFormat::float16x4, 0, 12},
                           Attribute{source, VertexFormat::snorm8x4, 8, 12}},
            .indices = Buffer{mesh.indices}};
}

}  // namespace

Cases geometry_features() {
    return {
        // About 4,000 triangles that cover the screen once.
        {"shape/square", [] { return shape({.columns = 60, .rows = 36}); }},
        {"shape/thin_horizontal", [] { return shape({.columns = 2, .rows = 1080}); }},
        {"shape/thin_vertical", [] { return shape({.columns = 2160}); }},
        {"shape/thin_diagonal", [] { return shape({.columns = 2160, .slant = 1}); }},

        {"indices/ordered", [] { return lit_frame(upload(knot())); }},
        {"indices/16_bit", [] { return lit_frame(with_short_indices(knot())); }},
        {"indices/shuffled_triangles", [] { return lit_frame(with_shuffled_triangles(knot())); }},
        {"indices/shuffled_vertices", [] { return lit_frame(with_shuffled_vertices(knot())); }},
        {"indices/none", [] { return lit_frame(without_indices(knot())); }},

        {"attributes/interleaved", [] { return lit_frame(upload(knot())); }},
        {"attributes/separate", [] { return lit_frame(in_separate_buffers(knot())); }},
        {"attributes/multi_index", [] { return lit_frame(multi_indexed(knot())); }},
        {"attributes/packed", [] { return lit_frame(packed(knot())); }},

        {"target_size/1920x1080", [] { return lit_frame(upload(knot())); }},
        {"target_size/1917x1079", [] { return lit_frame(upload(knot()), 1917, 1079); }},
        {"target_size/3840x2160", [] { return lit_frame(upload(knot()), 3840, 2160); }},

        {"more_triangles/1x", [] { return lit_frame(upload(scenes::make_knot(1280, 160))); }},
        {"more_triangles/10x", [] { return lit_frame(upload(scenes::make_knot(4096, 500))); }},

        {"more_pixels/1x", [] { return lit_frame(upload(knot())); }},
        {"more_pixels/10x", [] { return lit_frame(upload(knot()), 6000, 3456); }},
    };
}

}  // namespace quadrille::bench
