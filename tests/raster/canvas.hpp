// The few shaders and shapes that the directed tests share.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <quadrille/pipeline/pass.hpp>
#include <quadrille/resource/image.hpp>

namespace quadrille::test {

struct Painted {
    Vec4 position;
    Vec4 color{1, 1, 1, 1};
};
using Shape2D = std::vector<Painted>;
using Texel = std::array<float, 4>;

Painted pass_through(const Painted& vertex);

/// Writes the vertices' colour, interpolated.
Pipeline<> painter(const PipelineDesc& desc = {});

DrawCall call_for(const Shape2D& vertices);

/// A pass with one draw.
void paint(const PassDesc& pass, const Shape2D& vertices, const PipelineDesc& desc = {});

/// Vertices at these places in a texture, given in pixels.
Shape2D at_pixels(const AnyTexture& target, const std::vector<Vec2>& pixels,
                  Vec4 color = {1, 1, 1, 1}, float depth = 0.5f);

/// One front-facing triangle that covers the whole view.
Shape2D whole_view(Vec4 color, float depth = 0.5f);

/// An `rgba32float` texture.
Texture2D floats(std::uint32_t width, std::uint32_t height);
TextureMultisampled multisampled(std::uint32_t width, std::uint32_t height,
                                 Format format = Format::rgba32float);

/// One string for each row, with '#' where red is not zero and '.' where it is.
using Picture = std::vector<std::string>;
Picture picture_of(const Image& image);

/// The red channel of a texture of floats: row by row, then sample by sample.
std::vector<float> reds_of(const AnyTexture& texture);

}  // namespace quadrille::test
