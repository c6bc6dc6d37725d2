// Quadrille and Mesa draw each feature alike, and the bounds would notice if they did not.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "features.hpp"

namespace quadrille::mesa {

void PrintTo(const Feature& feature, std::ostream* out) { *out << feature.name; }

namespace {

Features all_features() {
    Features features;
    add_geometry_features(features);
    add_output_features(features);
    add_sampling_features(features);
    return features;
}

std::uint64_t outliers(const Comparison& comparison) {
    return static_cast<std::uint64_t>(std::ranges::count(comparison.marks, PixelMark::off));
}

/// The figures in docs/reference.md: the worst setting's, and the least wrong of the wrong ones.
struct Measured {
    std::uint64_t differing = 0, beyond_bound = 0, when_wrong = ~std::uint64_t{0};
    double largest = 0;
};

class Mesa : public testing::TestWithParam<Feature> {};

TEST_P(Mesa, AgreesUnderTheSameSettingAndNoOther) {
    const Feature& feature = GetParam();
    std::vector<Pixels> ours, theirs;
    for (const Scene& scene : feature.settings) {
        ours.push_back(draw_with_quadrille(scene, feature.api));
        theirs.push_back(feature.api == Api::opengl ? draw_with_llvmpipe(scene)
                                                    : draw_with_lavapipe(scene));
        if (const char* folder = std::getenv("QUADRILLE_MESA_PICTURES")) {
            const std::string stem = feature.name + "." + std::to_string(ours.size() - 1);
            ours.back().save(std::filesystem::path{folder} / (stem + ".quadrille.png"));
            theirs.back().save(std::filesystem::path{folder} / (stem + ".mesa.png"));
        }
    }
    ASSERT_GE(ours.size(), 2U);

    Measured measured;
    for (std::size_t i = 0; i < ours.size(); ++i) {
        const Comparison same = compare(theirs[i], ours[i], feature.bound);
        EXPECT_TRUE(same.matches) << "Setting " << i << ": " << same;
        const Comparison as_gpu = compare(ours[i], theirs[i], Tolerance::gpu());
        EXPECT_TRUE(as_gpu.matches || !feature.within_gpu_tolerance)
            << "Setting " << i << ", as a GPU: " << as_gpu;
        measured.differing = std::max(measured.differing, same.differing_pixels);
        measured.largest = std::max(measured.largest, same.largest_difference);
        measured.beyond_bound = std::max(measured.beyond_bound, outliers(same));
        for (std::size_t j = 0; j < ours.size(); ++j) {
            if (j == i) continue;
            const Comparison wrong = compare(theirs[i], ours[j], feature.bound);
            EXPECT_FALSE(wrong.matches) << "Setting " << j << " passes for setting " << i;
            measured.when_wrong = std::min(measured.when_wrong, outliers(wrong));
        }
    }
    std::cout << "| `" << feature.name << "` | " << ours.size() << " | " << measured.differing
              << " | " << measured.largest << " | " << feature.bound.difference << " | "
              << measured.beyond_bound << " | " << measured.when_wrong << " |\n";
}

INSTANTIATE_TEST_SUITE_P(Features, Mesa, testing::ValuesIn(all_features()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace quadrille::mesa
