// What pictures should show, worked out from the rules in docs/cli.md.
#pragma once

#include <algorithm>
#include <cmath>

#include "command_fixture.hpp"

namespace quadrille::cli_test {

using Linear = std::array<double, 3>;

inline constexpr Pixel background{60, 66, 77, 255};

/// The light on a face turned to the camera: half-way ambient, then the key and fill lamps.
inline constexpr double face_on = 0.2 + 0.7 * 0.64 + 0.2 * 0.6;

/// Matches an opaque pixel within one code of this colour's sRGB encoding.
inline auto shows(const Linear& color) {
    const auto near = [](double x) {
        const double code = x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055;
        return testing::AllOf(testing::Ge(255 * code - 1), testing::Le(255 * code + 1));
    };
    return testing::ElementsAre(near(color[0]), near(color[1]), near(color[2]), 255);
}

inline std::ptrdiff_t drawn_pixels(const Picture& picture) {
    return std::ssize(picture.pixels) -
           std::count(picture.pixels.begin(), picture.pixels.end(), background);
}

inline std::size_t color_count(const Picture& picture) {
    return std::set(picture.pixels.begin(), picture.pixels.end()).size();
}

/// A unit square at this z, with the whole of any texture on it.
inline std::string square(const std::string& z = "0") {
    return "v 0 0 " + z + "\nv 1 0 " + z + "\nv 1 1 " + z + "\nv 0 1 " + z +
           "\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf -4/-4 -3/-3 -2/-2 -1/-1\n";
}

inline const std::string cube =
    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n"
    "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

}  // namespace quadrille::cli_test
