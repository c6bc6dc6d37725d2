// Frames that test the size of the inspector's page.
#pragma once

#include <cstdint>

namespace quadrille::scenes {

/// A lit and textured ring above a floor, of 4 · `rings`² triangles.
void ring(std::uint32_t width, std::uint32_t height, std::uint32_t rings);

/// As hard to compress as may be: at 1080p, 100,000 random blended triangles that share nothing.
void confetti(std::uint32_t draws);

}  // namespace quadrille::scenes
