// The meshes and textures that scenes are made of.
#pragma once

#include <cstdint>
#include <vector>

#include <quadrille/pipeline/pass.hpp>

#include "inputs.hpp"

namespace quadrille::conformance {

/// Four tiles, none of them whole but the first, and odd so that quads overhang.
inline constexpr std::uint32_t scene_width = 99, scene_height = 75;

struct Vertex {
    Vec4 position;  ///< In clip space.
    Vec4 color;     ///< Also the texture coordinate and the clip distances.
};
using Mesh = std::vector<Vertex>;

/// The vertex that lands at `ndc`.
Vertex vertex_at(Vec3 ndc, float w, Vec4 color);

/// Primitives with this many corners, each within `size` of a random centre, in perspective.
Mesh scatter(std::uint32_t seed, std::size_t primitives, std::size_t corners, float size);

/// Corners on a grid of `steps` to the pixel, so that edges run through samples and diamonds.
Mesh on_grid(Mesh mesh, float steps);

/// A triangle that covers the view, with a different colour everywhere.
Mesh backdrop(float depth = 0.5f);

/// Part `index` of a scene that is cut into `columns` × `rows`.
Viewport cell(std::uint32_t index, std::uint32_t columns, std::uint32_t rows);

/// Red follows x and green y, with a check in blue and a tint for each level and layer.
void paint(AnyTexture level, std::uint32_t number);

/// With all its mip levels.
template <Dimension D>
Texture<D> painted(TextureDesc desc) {
    desc.levels = D == Dimension::multisampled ? 1 : all_levels;
    const Texture<D> texture{desc};
    for (std::uint32_t i = 0; i < texture.levels(); ++i) paint(texture.level(i), i);
    return texture;
}

}  // namespace quadrille::conformance
