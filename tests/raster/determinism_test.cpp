// Nothing but the scene decides the bytes.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cfenv>

#include <quadrille/workers.hpp>

#include "conformance/unusual_floats.hpp"
#include "raster/random_scenes.hpp"

namespace quadrille::test {
namespace {

bool same_bytes(const Sample& a, const Sample& b) {
    using Words = std::array<std::uint32_t, sizeof(Sample) / 4>;
    return std::bit_cast<Words>(a) == std::bit_cast<Words>(b);
}

/// Expects `draw(scene)` to give the same frame as the ordinary way of drawing it.
template <class Draw>
void expect_no_difference(Draw draw) {
    std::vector<Scene> scenes{crowded_scene(0, 3000)};
    for (std::uint32_t seed = 100; seed < 112; ++seed) scenes.push_back(state_scene(seed));
    // Subnormal values show whether they were flushed to zero.
    for (Vertex& vertex : scenes[0].draws.back().vertices) vertex.value *= 1e-39f;
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        const Frame expected = draw_with_engine(scenes[i]);
        const Frame actual = draw(scenes[i]);
        EXPECT_TRUE(std::ranges::equal(actual.samples, expected.samples, same_bytes))
            << "scene " << i;
        EXPECT_EQ(actual.passed, expected.passed) << "scene " << i;
    }
}

/// Results that between them show the rounding mode and whether subnormals survive.
[[gnu::noinline]] std::array<std::uint32_t, 3> environment_fingerprint() {
    const volatile float one = 1;
    const volatile float tiny = 1e-39f;
    return std::bit_cast<std::array<std::uint32_t, 3>>(
        std::array<float, 3>{one / 3, -one / 3, tiny * one});
}

TEST(Determinism, PlainAndWideShadersAgree) {
    expect_no_difference(
        [](const Scene& scene) { return draw_with_engine(scene, Spelling::plain); });
}

TEST(Determinism, ShadingOnArrivalGivesTheSamePixels) {
    expect_no_difference([](Scene scene) {
        scene.shade_after_visibility = false;
        return draw_with_engine(scene);
    });
}

TEST(Determinism, TheNumberOfThreadsDoesNotMatter) {
    for (int count = 1; count <= 8; ++count) {
        SCOPED_TRACE(count);
        expect_no_difference([count](const Scene& scene) {
            const Workers workers{count};
            return draw_with_engine(scene);
        });
    }
}

TEST(Determinism, TheCallersFloatEnvironmentIsIgnoredAndKept) {
    for (const int rounding : {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
        SCOPED_TRACE(rounding);
        expect_no_difference([rounding](const Scene& scene) {
            const auto standard = environment_fingerprint();
            const UnusualFloats floats{rounding, rounding == FE_TONEAREST};
            const auto unusual = environment_fingerprint();
            EXPECT_NE(unusual, standard);
            // Threads that start now inherit the environment.
            const Workers workers{3};
            Frame frame = draw_with_engine(scene);
            EXPECT_EQ(environment_fingerprint(), unusual);
            return frame;
        });
    }
}

}  // namespace
}  // namespace quadrille::test
