// Sorting an overlay's numbers into the entries of its legend.
#include <quadrille/inspect/overlay.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <limits>
#include <stdexcept>

#include "inspect/measurements.hpp"
#include "support/message.hpp"

namespace quadrille {
namespace {

using detail::message;

constexpr float above_zero = std::numeric_limits<float>::min();

constexpr Rgba8 empty_color{16, 18, 24, 255};
constexpr Rgba8 unknown_color{112, 116, 126, 255};

/// From cheap to costly. It only gets lighter, so it reads without colour vision too.
constexpr std::array<Rgba8, 8> heat{{{38, 58, 128, 255},
                                     {98, 62, 166, 255},
                                     {158, 62, 166, 255},
                                     {212, 72, 128, 255},
                                     {242, 112, 82, 255},
                                     {251, 162, 60, 255},
                                     {250, 212, 82, 255},
                                     {252, 248, 190, 255}}};

/// For bands that only need telling apart.
constexpr std::array<Rgba8, 12> spectrum{{{214, 62, 62, 255},
                                          {242, 142, 48, 255},
                                          {244, 214, 72, 255},
                                          {134, 200, 78, 255},
                                          {40, 160, 112, 255},
                                          {72, 204, 214, 255},
                                          {58, 132, 226, 255},
                                          {70, 72, 184, 255},
                                          {150, 94, 214, 255},
                                          {226, 122, 200, 255},
                                          {246, 196, 204, 255},
                                          {244, 244, 244, 255}}};

/// The values from `from` up to the next band's.
struct Band {
    float from;
    std::string label;
    Rgba8 color;
};

struct Scale {
    std::string title, description;
    std::string unknown;  ///< The label for a pixel that has fragments but no value.
    std::vector<Band> bands;
};

std::vector<Band> mip_bands(const std::vector<float>& values) {
    float highest = 0;
    for (const float level : values) highest = std::fmax(highest, level);
    std::vector<Band> bands;
    for (const Rgba8 color : spectrum) {
        const auto level = static_cast<float>(bands.size());
        if (level > highest) break;
        bands.push_back({level, message("level ", level), color});
    }
    if (bands.size() == spectrum.size()) bands.back().label += " or more";
    return bands;
}

// Perspective crowds depths near 1, so the bands hold equal numbers of pixels, not equal ranges.
std::vector<Band> depth_bands(std::vector<float> values) {
    std::erase_if(values, [](float value) { return std::isnan(value); });
    std::vector<Band> bands;
    auto unsorted = values.begin();
    for (std::size_t i = 0; i < heat.size() && !values.empty(); ++i) {
        const auto first =
            values.begin() + static_cast<std::ptrdiff_t>(values.size() * i / heat.size());
        std::nth_element(unsorted, first, values.end());
        unsorted = first;
        if (!bands.empty() && *first == bands.back().from) continue;
        bands.push_back(
            {*first, message("from ", std::setprecision(7), *first), heat[heat.size() - 1 - i]});
    }
    return bands;
}

Scale scale_of(OverlayKind kind, WarpSize size, const std::vector<float>& values) {
    switch (kind) {
        case OverlayKind::overdraw:
            return {"Overdraw",
                    "Fragments at each pixel, whatever came of them.",
                    "",
                    {{1, "1", heat[0]},
                     {2, "2", heat[1]},
                     {3, "3", heat[2]},
                     {4, "4", heat[3]},
                     {5, "5 to 7", heat[4]},
                     {8, "8 to 15", heat[5]},
                     {16, "16 to 31", heat[6]},
                     {32, "32 or more", heat[7]}}};
        case OverlayKind::helper_waste:
            return {"Helper-lane waste",
                    "Of the lanes at each pixel, the share that only helped a quad.",
                    "",
                    {{0, "no helpers", heat[0]},
                     {above_zero, "under 50%", heat[2]},
                     {0.5f, "50% to 65%", heat[3]},
                     {0.66f, "66% to 74%", heat[4]},
                     {0.75f, "75% to 99%", heat[6]},
                     {1, "only helpers", heat[7]}}};
        case OverlayKind::divergence:
            return {
                message("Divergence, ", static_cast<int>(size), " lanes"),
                "The share of each warp's lane-steps spent waiting. Warps are a model of a GPU. "
                "Where lane detail ends, only visible fragments count.",
                "not recorded",
                {{0, "uniform", heat[0]},
                 {above_zero, "under 10% idle", heat[2]},
                 {0.1f, "10% to 24% idle", heat[3]},
                 {0.25f, "25% to 49% idle", heat[4]},
                 {0.5f, "50% to 74% idle", heat[6]},
                 {0.75f, "75% or more idle", heat[7]}}};
        case OverlayKind::mip_level:
            return {"Mip level", "The level that the visible fragment read, rounded down.",
                    "no texture read", mip_bands(values)};
        case OverlayKind::depth:
            return {"Depth", "What the pass left in its depth attachment, in bands of equal area.",
                    "no depth written", depth_bands(values)};
        case OverlayKind::triangle_size: break;
    }
    return {"Triangle size",
            "The area of the visible triangle, in pixels.",
            "no visible triangle",
            {{0, "under 1", heat[7]},
             {1, "1 to 4", heat[6]},
             {4, "4 to 16", heat[5]},
             {16, "16 to 64", heat[4]},
             {64, "64 to 256", heat[3]},
             {256, "256 to 1024", heat[2]},
             {1024, "1024 to 4096", heat[1]},
             {4096, "4096 or more", heat[0]}}};
}

}  // namespace

Overlay overlay(const PassRecord& pass, OverlayKind kind, WarpSize size) {
    Overlay result{
        .width = pass.width, .height = pass.height, .values = detail::measure(pass, kind, size)};
    const Scale scale = scale_of(kind, size, result.values);
    result.title = scale.title;
    result.description = scale.description;
    result.legend.push_back({empty_color, "no fragments"});
    for (const Band& band : scale.bands) result.legend.push_back({band.color, band.label});
    if (!scale.unknown.empty()) result.legend.push_back({unknown_color, scale.unknown});

    result.entries.resize(result.values.size());
    for (std::size_t i = 0; i < result.values.size(); ++i) {
        const float value = result.values[i];
        std::size_t entry = 0;
        while (entry < scale.bands.size() && value >= scale.bands[entry].from) ++entry;
        if (std::isnan(value) && pass.pixels[i].fragments > 0) entry = result.legend.size() - 1;
        result.entries[i] = static_cast<std::uint8_t>(entry);
        ++result.legend[entry].pixels;
    }
    return result;
}

float Overlay::at(std::uint32_t x, std::uint32_t y) const {
    if (x >= width || y >= height) {
        throw std::out_of_range{message("pixel (", x, ", ", y,
                                        ") is outside the overlay, which is ", width, "x", height)};
    }
    return values[std::size_t{y} * width + x];
}

}  // namespace quadrille
