#include "raster/canvas.hpp"

namespace quadrille::test {

Painted pass_through(const Painted& vertex) { return vertex; }

Pipeline<> painter(const PipelineDesc& desc) {
    return {pass_through, [](const Painted& in) { return in.color; }, desc};
}

DrawCall call_for(const Shape2D& vertices) { return {.attributes = Buffer(vertices)}; }

void paint(const PassDesc& pass, const Shape2D& vertices, const PipelineDesc& desc) {
    render(pass, [&](RenderPass& open) { open.draw(painter(desc), call_for(vertices)); });
}

Shape2D at_pixels(const AnyTexture& target, const std::vector<Vec2>& pixels, Vec4 color,
                  float depth) {
    Shape2D vertices(pixels.size());
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        vertices[i] = {{2 * pixels[i].x / to_float(target.width()) - 1,
                        1 - 2 * pixels[i].y / to_float(target.height()), depth, 1},
                       color};
    }
    return vertices;
}

Shape2D whole_view(Vec4 color, float depth) {
    return {{{-1, -1, depth, 1}, color}, {{3, -1, depth, 1}, color}, {{-1, 3, depth, 1}, color}};
}

Texture2D floats(std::uint32_t width, std::uint32_t height) {
    return Texture2D{{.width = width, .height = height, .format = Format::rgba32float}};
}

TextureMultisampled multisampled(std::uint32_t width, std::uint32_t height, Format format) {
    return TextureMultisampled{{.width = width, .height = height, .format = format}};
}

Picture picture_of(const Image& image) {
    Picture rows(image.height());
    std::size_t place = 0;
    for (const Rgba8 pixel : image.pixels()) rows[place++ / image.width()] += ".#"[pixel.r != 0];
    return rows;
}

std::vector<float> reds_of(const AnyTexture& texture) {
    std::vector<float> reds;
    for (const Texel& texel : texture.read<Texel>()) reds.push_back(texel[0]);
    return reds;
}

}  // namespace quadrille::test
