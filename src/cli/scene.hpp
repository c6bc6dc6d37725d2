// Something to draw, wherever it came from. Commands know scenes only in this form.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <quadrille/resource/texture.hpp>

namespace quadrille::cli {

struct Canvas {
    Texture2D picture;  ///< In an sRGB format, so shaders write linear light.
    std::uint32_t samples = 1;

    [[nodiscard]] Vec2 size() const { return {picture.width(), picture.height()}; }
    [[nodiscard]] float aspect() const { return size().x / size().y; }
};

struct Contents {
    std::size_t triangles = 0, lines = 0, points = 0, materials = 0, textures = 0;
};

struct Scene {
    Contents contents{};
    std::vector<std::string> warnings{};        ///< They hold no control codes.
    std::function<void(const Canvas&)> draw{};  ///< Replaces every pixel.
};

}  // namespace quadrille::cli
