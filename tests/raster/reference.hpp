// A slow, scalar rasterizer that follows docs/rules.md and shares no code with the engine.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "raster/scene.hpp"

namespace quadrille::test {

/// A number worked out in double, and how far from it the rules let the engine be.
struct Bounded {
    double value = 0, error = 0;
};

/// As `Sample`.
struct ExpectedSample {
    std::array<std::uint8_t, 4> color{};
    std::array<std::uint32_t, 4> identity{};
    std::array<Bounded, 4> values{};
    Bounded depth{};
    std::uint32_t stencil = 0;
    /// Set once a depth test here was so close that the rules allow either outcome.
    bool undecided = false;
};

struct ExpectedFrame {
    std::vector<ExpectedSample> samples;
    std::vector<Bounded> passed;
};

ExpectedFrame draw_with_reference(const Scene& scene);

}  // namespace quadrille::test
