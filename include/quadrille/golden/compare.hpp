// Comparing two images. No instruction-set flags are needed.
#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include <quadrille/golden/pixels.hpp>

namespace quadrille {

/// What may differ. By default, nothing may, in any channel.
struct Tolerance {
    /// What conforming GPUs differ in: rounding, filtering precision, and the side of an edge on
    /// which a pixel falls. docs/golden.md gives the rule, and what it cannot see.
    static constexpr Tolerance gpu() { return {.rule = Rule::gpu}; }

    /// Channels may differ by `difference`, in the units of `Pixels::at`. `outliers` pixels may
    /// differ by more.
    static constexpr Tolerance within(double difference, std::uint64_t outliers = 0) {
        return {Rule::within, difference, outliers};
    }

    enum class Rule : std::uint8_t { exact, within, gpu };
    Rule rule = Rule::exact;
    double difference = 0;
    std::uint64_t outliers = 0;
};

struct PixelPosition {
    std::uint32_t x = 0, y = 0;  ///< From the top left.

    bool operator==(const PixelPosition&) const = default;
    friend std::ostream& operator<<(std::ostream& out, PixelPosition position) {
        return out << '(' << position.x << ", " << position.y << ')';
    }
};

enum class PixelMark : std::uint8_t {
    same,
    slight,  ///< It differs by little enough for the tolerance.
    off,
};

struct Comparison {
    bool matches = false;
    /// All that are not identical, whatever the tolerance. Two NaNs are identical; 0 and −0 are
    /// not.
    std::uint64_t differing_pixels = 0;
    PixelPosition top_left{}, bottom_right{};  ///< The corners of the box around them.
    double largest_difference = 0;             ///< In any channel, in the units of `Pixels::at`.
    PixelPosition largest_at{};
    /// One for each pixel. Images of different sizes or types have none: they never match, and
    /// every pixel of the larger counts as differing.
    std::vector<PixelMark> marks{};
    std::vector<std::string> description{};  ///< All of this in sentences, and why it fails.

    explicit operator bool() const { return matches; }
};

std::ostream& operator<<(std::ostream& out, const Comparison& comparison);

/// An 8-bit image that is compared with a 16-bit one is widened first.
[[nodiscard]] Comparison compare(const Pixels& expected, const Pixels& actual,
                                 const Tolerance& tolerance = {});

/// Red where pixels are off and yellow where they differ slightly, over a pale copy of `expected`.
/// It is all red if the sizes or types differ.
[[nodiscard]] Pixels diff_image(const Pixels& expected, const Comparison& comparison);

}  // namespace quadrille
