// The Perez sky model, as a shader and in double precision: how bright a patch of clear sky is,
// relative to the zenith, on a day of the year and at a five-minute step of solar time.
#pragma once

#include <cmath>
#include <numbers>

#include <quadrille/quadrille.hpp>

namespace sky {

using quadrille::Vec3;
using quadrille::Wide;

constexpr std::uint32_t days = 365, steps = 288;

struct Site {
    float latitude;  ///< In radians.
    Vec3 patch;      ///< A unit vector: east, north, up.
};

/// The model's five coefficients, as the CIE gives them for a clear sky.
constexpr float a = -1, b = -0.32f, c = 10, d = -3, e = 0.45f;

/// The first factor brightens the horizon, and the second the sky around the sun.
inline Wide<float> perez(float up, const Wide<float>& toward_sun) {
    using namespace quadrille;
    const Wide<float> angle = acos(min(toward_sun, 1.0f));
    return (1 + a * exp(b / up)) * (1 + c * exp(d * angle) + e * toward_sun * toward_sun);
}

inline Wide<float> brightness(const Wide<float>& day, const Wide<float>& step, const Site& site) {
    using namespace quadrille;
    const Wide<float> tilt = radians(-23.44f) * cos((day + 10) * radians(360.0f / days));
    const Wide<float> turn = (step + 0.5f) * radians(360.0f / steps);  // From midnight.
    const Wide<float> axial = sin(tilt), radial = cos(tilt) * cos(turn);
    const Wide<Vec3> sun{cos(tilt) * sin(turn),
                         cos(site.latitude) * axial + sin(site.latitude) * radial,
                         sin(site.latitude) * axial - cos(site.latitude) * radial};
    return select(sun.z > 0, perez(site.patch.z, dot(sun, site.patch)) / perez(1, sun.z), 0.0f);
}

/// The same in ordinary C++, with none of Quadrille's maths.
inline double reference(double day, double step, const Site& site) {
    constexpr double circle = 2 * std::numbers::pi;
    const double tilt = -23.44 / 360 * circle * std::cos((day + 10) / days * circle);
    const double turn = (step + 0.5) / steps * circle, latitude = site.latitude;
    const double axial = std::sin(tilt), radial = std::cos(tilt) * std::cos(turn);
    const double east = std::cos(tilt) * std::sin(turn);
    const double north = std::cos(latitude) * axial + std::sin(latitude) * radial;
    const double up = std::sin(latitude) * axial - std::cos(latitude) * radial;
    if (up <= 0) return 0;

    const auto model = [](double height, double cosine) {
        const double angle = std::acos(std::min(cosine, 1.0));
        return (1 + a * std::exp(b / height)) * (1 + c * std::exp(d * angle) + e * cosine * cosine);
    };
    const Vec3 patch = site.patch;
    return model(patch.z, east * patch.x + north * patch.y + up * patch.z) / model(1, up);
}

}  // namespace sky
