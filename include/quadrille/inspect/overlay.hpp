// One measurement for each pixel of a pass, as numbers and as a picture with a legend.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <quadrille/inspect/warps.hpp>
#include <quadrille/resource/image.hpp>

namespace quadrille {

enum class OverlayKind : std::uint8_t {
    overdraw,       ///< Fragments here, whatever came of them.
    helper_waste,   ///< Of the lanes here, the share that were helpers, from 0 to 1.
    divergence,     ///< `StepCost::idle_share` of the visible fragment's warp, or else the last's.
    mip_level,      ///< The level that the visible fragment read.
    depth,          ///< What the pass left in its depth attachment.
    triangle_size,  ///< The visible triangle's area, in pixels.
};

struct LegendEntry {
    Rgba8 color{};
    std::string label{};
    std::uint64_t pixels = 0;  ///< That have this colour.
};

struct Overlay {
    std::string title{}, description{};
    std::uint32_t width = 0, height = 0;
    /// Top row first. NaN where there is nothing to measure or nothing was recorded; an overdraw
    /// of none is 0.
    std::vector<float> values{};
    std::vector<LegendEntry> legend{};
    std::vector<std::uint8_t> entries{};  ///< For each pixel, its place in `legend`.

    /// Throws `std::out_of_range` outside the pass.
    [[nodiscard]] float at(std::uint32_t x, std::uint32_t y) const;
    /// The size of the pass.
    [[nodiscard]] Image image() const;
    /// The same, with the title and the legend to its right.
    [[nodiscard]] Image image_with_legend() const;
};

/// Overlays cover the whole pass. `size` matters only to divergence, which beyond `pass.detail`
/// knows only the visible fragments, and so may miss some.
Overlay overlay(const PassRecord& pass, OverlayKind kind, WarpSize size = WarpSize::lanes32);

}  // namespace quadrille
