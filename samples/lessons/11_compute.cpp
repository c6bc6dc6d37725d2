// Lesson 11. A shader need not draw: any of the three stages can fill an array with numbers.
#include <algorithm>
#include <iomanip>
#include <iostream>

#include <quadrille/quadrille.hpp>

#include "kit/palette.hpp"
#include "kit/stopwatch.hpp"
#include "lessons/11_sky.hpp"

using namespace quadrille;
using sky::days, sky::steps, sky::Site;

// Each of these gives a table with a column for each day and a row for each step.

std::vector<float> by_capture(const Site& site) {
    const auto vertex = [&](Wide<std::uint32_t> index) {
        return sky::brightness(to_float(index % days), to_float(index / days), site);
    };
    const auto table = Buffer<float>::zeros(days * steps);
    capture(table, {.count = days * steps}, vertex);
    return table.read();
}

std::vector<float> by_float_target(const Site& site) {
    const auto vertex = [](Vec2 corner) { return Vec4{corner, 0, 1}; };
    const auto fragment = [&](const Wide<Vec4>& pixel) {
        return sky::brightness(floor(pixel.x), floor(pixel.y), site);
    };
    const Texture2D table{{.width = days, .height = steps, .format = Format::r32float}};
    draw(table, 3, vertex, fragment, Buffer<Vec2>{{-1, -1}, {3, -1}, {-1, 3}});
    return table.read<float>();
}

std::vector<float> by_compute(const Site& site) {
    const auto compute = [&](const Wide<UVec2>& id, const Storage<float>& out) {
        out.store(id.y * days + id.x, sky::brightness(to_float(id.x), to_float(id.y), site));
    };
    const auto table = Buffer<float>::zeros(days * steps);
    dispatch({days, steps}, compute, Storage{table});
    return table.read();
}

std::vector<double> by_loop(const Site& site) {
    std::vector<double> table;
    for (std::uint32_t step = 0; step < steps; ++step) {
        for (std::uint32_t day = 0; day < days; ++day) {
            table.push_back(sky::reference(day, step, site));
        }
    }
    return table;
}

/// Night is dark. By day, each band is 19% brighter than the last.
std::uint32_t plot(float brightness) {
    const float band = floor(4 * log2(brightness)) / 8;
    const Vec3 color = band < 1 ? mix(teal, amber, saturate(band)) : mix(amber, coral, band - 1);
    return pack4x8unorm(Vec4{brightness > 0 ? color : night, 1});
}

int main() {
    const Site site{.latitude = radians(52.0f), .patch = normalize(Vec3{-0.5, -0.7, 0.5})};
    std::cout << std::fixed << std::setprecision(2) << std::boolalpha;
    const auto timed = [&](const char* name, auto method) {
        std::cout << name << milliseconds_per_call([&] { method(site); }) << " ms\n";
        return method(site);
    };
    const auto captured = timed("Vertex capture: ", by_capture);
    const auto drawn = timed("Float target:   ", by_float_target);
    const auto computed = timed("Compute:        ", by_compute);
    const auto exact = timed("Double loop:    ", by_loop);

    const auto close = [](float got, double want) { return std::abs(got - want) <= 0.001 * want; };
    const auto noon = computed.begin() + days * steps / 2;
    std::cout << "The three stages give the same bits: " << (captured == drawn && drawn == computed)
              << "\nAll are within 0.1% of the loop: " << std::ranges::equal(computed, exact, close)
              << "\nDays with no sun at noon: " << std::count(noon, noon + days, 0.0f) << '\n';

    Image image{days, steps};
    image.write(draw(days * steps, plot, computed));
    image.save("11_compute.png");
}
