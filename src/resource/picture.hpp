// A texture as an 8-bit picture shows it.
#pragma once

#include <cstdint>
#include <vector>

#include <quadrille/resource/texture.hpp>

namespace quadrille::detail {

/// One of its 2D images, as `save` writes it: RGBA with red in the low byte, top row first.
std::vector<std::uint32_t> picture_of(const AnyTexture& texture, std::size_t image = 0);

}  // namespace quadrille::detail
