// A slow, obvious sampler in double precision, which shares no code with the library's.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include <quadrille/resource/sampler.hpp>

#include "reference_formats.hpp"

namespace quadrille::reference {

using Point = std::array<double, 3>;

struct MipLevel {
    std::array<int, 3> size;  ///< The third counts slices, layers or faces.
    std::vector<Color> texels;

    [[nodiscard]] const Color& at(int x, int y, int z) const;
};

enum class Shape { line, flat, volume, cube };

struct Texture {
    Shape shape;
    std::vector<MipLevel> levels;
};

/// Everything about a read but its point and its level.
struct Reader {
    const Texture& texture;
    SamplerDesc sampler{};
    int layer = 0;
    std::array<int, 3> offset{};
    std::optional<Compare> compare{};
    double reference = 0;

    [[nodiscard]] Color sample(Point point, double level) const;
    /// The level that these derivatives choose, before any clamp.
    [[nodiscard]] double level_for(Point point, Point dx, Point dy) const;
    /// With anisotropy, for flat textures.
    [[nodiscard]] Color sample_footprint(Point point, Point dx, Point dy) const;
    [[nodiscard]] Color gather(Point point, std::size_t channel) const;
};

}  // namespace quadrille::reference
