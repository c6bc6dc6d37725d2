// The everyday render target.
#pragma once

#include <cstdint>
#include <ostream>
#include <vector>

#include <quadrille/resource/texture.hpp>

namespace quadrille {

struct Rgba8 {
    std::uint8_t r = 0, g = 0, b = 0, a = 0;

    bool operator==(const Rgba8&) const = default;
    friend std::ostream& operator<<(std::ostream& out, Rgba8 c) {
        return out << '(' << +c.r << ", " << +c.g << ", " << +c.b << ", " << +c.a << ')';
    }
};

/// A 2D `rgba8unorm` texture.
class Image : public Texture2D {
public:
    /// Transparent black.
    Image(std::uint32_t width, std::uint32_t height)
        : Texture2D({.width = width, .height = height}) {}
    Image(std::uint32_t width, std::uint32_t height, Vec4 color) : Image(width, height) {
        fill(color);
    }

    /// Row 0 is the top one.
    [[nodiscard]] Rgba8 at(std::uint32_t x, std::uint32_t y) const {
        return read<Rgba8>({.x = x, .y = y, .width = 1, .height = 1}).front();
    }

    [[nodiscard]] std::vector<Rgba8> pixels() const { return read<Rgba8>(); }

    /// Whether they have the same size and pixels.
    bool operator==(const Image& other) const {
        return width() == other.width() && pixels() == other.pixels();
    }
};

}  // namespace quadrille
