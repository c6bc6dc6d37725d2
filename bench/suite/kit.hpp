// The geometry, shaders and textures that sweeps and features share.
#pragma once

#include <cstdint>

#include "frames.hpp"
#include "shaders.hpp"

namespace quadrille::bench {

/// A vertex that is already in NDC.
struct Corner {
    Vec3 position;
    Vec2 uv;
};

enum class Order { front_to_back, back_to_front };

struct GridDesc {
    std::uint32_t columns = 1, rows = 1;
    std::uint32_t layers = 1;  ///< Copies of the grid, each at a depth of its own.
    Order order = Order::front_to_back;
    float slant = 0;  ///< How far right the top edge lies of the bottom one, in NDC.
    /// On a 1080p target, a pixel spans 1.4 texels of 1024: between two mip levels.
    Vec2 uv_span{2.625f, 1.477f};
};

/// Two triangles for each cell. Each layer covers every pixel exactly once.
DrawCall grid(const GridDesc& desc = {});

/// Cells of 20×20 pixels on a 1080p target.
DrawCall layers(std::uint32_t count, Order order = Order::front_to_back);

using Use = Shaders<Wide>;

struct WideCorner {
    Wide<Vec3> position;
    Wide<Vec2> uv;
};

inline constexpr auto corner_vertex = [](const WideCorner& in) {
    return Use::Mapped{{in.position, 1}, in.uv};
};

/// Shades a grid with a translucent colour made from its uv.
Pipeline<> painted(const PipelineDesc& desc = {});
/// Shades a grid with one sample of a texture.
Pipeline<Material> textured(const PipelineDesc& desc = {});
/// Lights positions and normals, as the `dense` scene does.
Pipeline<Mat4> lit();

/// The `mesh` scene's camera.
Mat4 knot_camera();

/// Draws coloured tiles into a 2D image of any format.
void paint_tiles(const Texture2D& image);
/// Those tiles, with all mip levels.
Texture2D tiles(std::uint32_t width = 1024, std::uint32_t height = 1024,
                Format format = Format::rgba8unorm);

}  // namespace quadrille::bench
