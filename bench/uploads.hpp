// The scenes' data as Quadrille's resources.
#pragma once

#include <bit>
#include <vector>

#include <quadrille/quadrille.hpp>

#include "scenes.hpp"

namespace quadrille::bench {

inline constexpr Vec3 to_light{scenes::to_light.x, scenes::to_light.y, scenes::to_light.z};

struct MeshVertex {
    Vec3 position, normal;
    Vec2 uv;
};

/// A buffer of `To`, from elements with the same bytes.
template <class To, class From>
Buffer<To> upload(const std::vector<From>& values) {
    std::vector<To> converted;
    converted.reserve(values.size());
    for (const From& value : values) converted.push_back(std::bit_cast<To>(value));
    return Buffer{converted};
}

DrawCall upload(const scenes::Mesh& mesh);
Texture2D upload(const scenes::Texture& texture);
Sampler trilinear_repeat();
Image make_target(int width = scenes::frame_width, int height = scenes::frame_height);

enum class Depth { off, on };
PassDesc cleared(const AnyTexture& image, Depth depth);

}  // namespace quadrille::bench
