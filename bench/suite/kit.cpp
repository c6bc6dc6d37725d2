#include "kit.hpp"

#include <algorithm>
#include <vector>

namespace quadrille::bench {
namespace {

void add_corners(const GridDesc& desc, float depth, std::vector<Corner>& corners) {
    for (std::uint32_t row = 0; row <= desc.rows; ++row) {
        for (std::uint32_t column = 0; column <= desc.columns; ++column) {
            const float across = to_float(column) / to_float(desc.columns);
            const float down = to_float(row) / to_float(desc.rows);
            const Vec2 ndc{across * (2 + desc.slant) - 1 - down * desc.slant, 1 - 2 * down};
            // Turned a little, since rows of texels seldom line up with rows of pixels.
            const Vec2 turned{across - 0.05f * down, down + 0.1f * across};
            corners.push_back({{ndc, depth}, turned * desc.uv_span + depth});
        }
    }
}

/// Like an optimised asset's, the triangles come in narrow bands, so that indices soon repeat.
void add_cells(const GridDesc& desc, std::uint32_t first, std::vector<std::uint32_t>& indices) {
    constexpr std::uint32_t band_rows = 8;
    const std::uint32_t stride = desc.columns + 1;
    for (std::uint32_t band = 0; band < desc.rows; band += band_rows) {
        for (std::uint32_t column = 0; column < desc.columns; ++column) {
            for (std::uint32_t row = band; row < std::min(band + band_rows, desc.rows); ++row) {
                const std::uint32_t top = first + row * stride + column, bottom = top + stride;
                for (const std::uint32_t index :
                     {top, bottom, top + 1, top + 1, bottom, bottom + 1})
                    indices.push_back(index);
            }
        }
    }
}

}  // namespace

DrawCall grid(const GridDesc& desc) {
    std::vector<Corner> corners;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t layer = 0; layer < desc.layers; ++layer) {
        const float progress = to_float(layer + 1) / to_float(desc.layers + 1);
        add_cells(desc, static_cast<std::uint32_t>(corners.size()), indices);
        add_corners(desc, desc.order == Order::front_to_back ? progress : 1 - progress, corners);
    }
    return {.attributes = Buffer{corners}, .indices = Buffer{indices}};
}

DrawCall layers(std::uint32_t count, Order order) {
    return grid({.columns = 96, .rows = 54, .layers = count, .order = order});
}

Pipeline<> painted(const PipelineDesc& desc) {
    return {corner_vertex,
            [](const Use::Mapped& in) {
                return Wide<Vec4>{0.3f * in.uv, 0.5f, 0.5f};
            },
            desc};
}

Pipeline<Material> textured(const PipelineDesc& desc) {
    return {corner_vertex,
            [](const Use::Mapped& in, const Material& material) {
                return sample(material.texture, material.sampler, in.uv);
            },
            desc};
}

Pipeline<Mat4> lit() { return {Use::dense_vertex, Use::dense_fragment, {.cull = Cull::back}}; }

Mat4 knot_camera() {
    return perspective(radians(40.0f), 16.0f / 9, 1, 40) * look_at({0, 0.5f, 9.5f}, {0, 0, 0});
}

void paint_tiles(const Texture2D& image) {
    static const Material source{upload(scenes::make_tile_texture(1024)), trilinear_repeat()};
    render({.colors = {{image}}}, [](RenderPass& pass) {
        pass.draw(textured(), grid({.uv_span = {1, 1}}), source);
    });
}

Texture2D tiles(std::uint32_t width, std::uint32_t height, Format format) {
    Texture2D texture{{.width = width, .height = height, .format = format, .levels = all_levels}};
    paint_tiles(texture.level(0));
    texture.generate_mips();
    return texture;
}

}  // namespace quadrille::bench
