#include "props.hpp"

namespace quadrille::conformance {

Vertex vertex_at(Vec3 ndc, float w, Vec4 color) { return {{ndc * w, w}, color}; }

Mesh scatter(std::uint32_t seed, std::size_t primitives, std::size_t corners, float size) {
    Random random{seed};
    Mesh mesh;
    for (std::size_t p = 0; p < primitives; ++p) {
        const Vec3 centre{random.between(-1, 1), random.between(-1, 1), 0.5f};
        for (std::size_t c = 0; c < corners; ++c) {
            const Vec3 offset{random.between(-size, size), random.between(-size, size),
                              random.between(-0.45f, 0.45f)};
            const Vec4 color{random.between(0, 1), random.between(0, 1), random.between(0, 1),
                             random.between(0.2f, 1)};
            mesh.push_back(vertex_at(centre + offset, random.between(0.5f, 3), color));
        }
    }
    return mesh;
}

Mesh backdrop(float depth) {
    return {vertex_at({-1, -1, depth}, 1, {0, 0.1f, 0.9f, 0.3f}),
            vertex_at({3, -1, depth}, 1, {2, 0.1f, 0.2f, 1.7f}),
            vertex_at({-1, 3, depth}, 1, {0, 1.9f, -0.5f, 0.4f})};
}

Viewport cell(std::uint32_t index, std::uint32_t columns, std::uint32_t rows) {
    const std::uint32_t width = scene_width / columns;
    const std::uint32_t height = scene_height / rows;
    return {to_float(index % columns * width), to_float(index / columns * height), to_float(width),
            to_float(height)};
}

Mesh on_grid(Mesh mesh, float steps) {
    const Vec2 scale = Vec2{scene_width, scene_height} * (steps / 2);
    for (Vertex& v : mesh) {
        const Vec2 ndc = v.position.xy() / v.position.w;
        v.position = {round((ndc + 1.0f) * scale) / scale - 1.0f, 0.5f, 1};
    }
    return mesh;
}

void paint(AnyTexture level, std::uint32_t number) {
    Random random{number};
    std::vector<std::uint8_t> bytes;
    std::vector<float> floats;
    const std::uint32_t width = level.width(), height = level.height();
    for (std::uint32_t i = 0; i < width * height * level.depth(); ++i) {
        const std::uint32_t x = i % width, y = i / width % height, z = i / width / height;
        for (const std::uint32_t value :
             {x * 240 / width + random.below(16), y * 240 / height + random.below(16),
              (x + y) % 2 * 70 + (z * 50 + number * 80) % 185, 200 + random.below(56)}) {
            bytes.push_back(static_cast<std::uint8_t>(value));
            floats.push_back(to_float(value) / 251);
        }
    }
    if (level.format() == Format::rgba32float) {
        level.write(floats);
    } else {
        level.write(bytes);
    }
}

}  // namespace quadrille::conformance
