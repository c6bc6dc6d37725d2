// Lanes that advance together must each get the result of ordinary C++.
#include <algorithm>
#include <cfenv>
#include <stdexcept>

#include "support.hpp"

namespace quadrille {
namespace {

using WideUint = Wide<uint32_t>;

vector<uint32_t> run(uint32_t count, const std::function<WideUint(const WideUint&)>& shader) {
    return draw(count, [&](const WideUint& v) { return shader(v); });
}

void expect_same(const std::function<WideUint(const WideUint&)>& wide,
                 const std::function<uint32_t(uint32_t)>& ordinary) {
    const vector<uint32_t> results = run(301, wide);
    for (uint32_t v = 0; v < 301; ++v) ASSERT_EQ(results[v], ordinary(v)) << "lane " << v;
}

TEST(ControlFlow, NestedBranchesMergeTheirResults) {
    const auto shader = [](const auto& v) {
        const auto even = [&] {
            return branch(
                v % 3 == 0, [&] { return v * 10; }, [] { return 7U; });
        };
        return branch(v % 2 == 0, even, [&] { return select(v > 100U, v + 1, v - 1); });
    };
    const auto ordinary = [](uint32_t v) {
        if (v % 2 == 0) return v % 3 == 0 ? v * 10 : 7;
        return v > 100 ? v + 1 : v - 1;
    };
    expect_same(shader, ordinary);
    for (uint32_t v = 0; v < 301; ++v) EXPECT_EQ(shader(v), ordinary(v));
}

TEST(ControlFlow, AssignmentChangesOnlyTheLanesThatTookTheBranch) {
    expect_same(
        [](const WideUint& v) {
            Wide<UVec2> pair{v, 1};
            Wide<bool> flag = false;
            branch(v % 2 == 0, [&] {
                pair += 5U;
                branch(v % 3 == 0, [&] { flag = true; });
                pair.y *= 2;
            });
            pair.x += 1000;
            return pair.x * pair.y + to_uint(flag);
        },
        [](uint32_t v) { return v % 2 == 0 ? (v + 1005) * 12 + (v % 3 == 0 ? 1 : 0) : v + 1000; });
}

TEST(ControlFlow, SelectTakesStructsEvenInsideABranch) {
    struct Pair {
        WideUint a, b;
    };
    expect_same(
        [](const WideUint& v) {
            Pair pair{1, 2};
            branch(v % 2 == 0, [&] { pair = select(v % 3 == 0, Pair{v, 3}, Pair{4, v}); });
            return pair.a * 1000 + pair.b;
        },
        [](uint32_t v) { return v % 2 == 1   ? 1002
                                : v % 3 == 0 ? v * 1000 + 3
                                             : 4000 + v; });
}

TEST(ControlFlow, AWholeNumberOnOneSideDoesNotTruncateTheOther) {
    const auto zero = [] { return 0; };
    const auto fraction = [] { return 0.75f; };
    EXPECT_EQ(branch(false, zero, fraction), 0.75f);
    EXPECT_EQ(branch(true, fraction, zero), 0.75f);
}

TEST(ControlFlow, ASideThatNoLaneTakesIsSkipped) {
    // The lanes that pad the warp beyond the count must not take it either.
    int taken = 0;
    int skipped = 0;
    run(5, [&](const WideUint& v) {
        branch(
            v >= 5U, [&] { ++skipped; }, [&] { ++taken; });
        branch(v < 2U, [&] { branch(v == 3U, [&] { ++skipped; }); });
        return v;
    });
    EXPECT_EQ(skipped, 0);
    EXPECT_EQ(taken, 1);
}

template <template <class> class S>
S<uint32_t> collatz_steps(const S<uint32_t>& start) {
    const auto step = [](const S<UVec2>& state) {
        const S<uint32_t> next = branch(
            state.x % 2 == 0, [&] { return state.x / 2; }, [&] { return state.x * 3 + 1; });
        return S<UVec2>{next, state.y + 1};
    };
    return loop(
               S<UVec2>{start, 0}, [](const S<UVec2>& state) { return state.x != 1; }, step)
        .y;
}

TEST(ControlFlow, ALoopFreezesFinishedLanes) {
    const auto ordinary = [](uint32_t v) {
        uint32_t steps = 0;
        for (uint32_t n = v + 1; n != 1; n = n % 2 == 0 ? n / 2 : n * 3 + 1) ++steps;
        return steps;
    };
    expect_same([](const WideUint& v) { return collatz_steps<Wide>(v + 1); }, ordinary);
    EXPECT_EQ(collatz_steps<Plain>(27), ordinary(26));
}

TEST(ControlFlow, LoopsNestInBranchesAndInEachOther) {
    const auto repeat = [](const WideUint& times, const auto& body) {
        loop(
            WideUint{0}, [&](const WideUint& i) { return i < times; },
            [&](const WideUint& i) {
                body();
                return i + 1;
            });
    };
    expect_same(
        [&](const WideUint& v) {
            WideUint total = 100;
            // Lanes outside the branch would count to four billion.
            branch(v % 7 != 0,
                   [&] { repeat(v % 7 - 1, [&] { repeat(v % 5, [&] { total += 1; }); }); });
            return total;
        },
        [](uint32_t v) { return v % 7 == 0 ? 100 : 100 + (v % 7 - 1) * (v % 5); });
}

TEST(ControlFlow, APixelDoesNotDependOnWhichQuadsShareItsWarp) {
    // Derivatives under divergence mean nothing, but even they stay within their quad.
    const Painter painter = [](const Screen<Wide>& in, Discard /*discard*/) {
        const WideUint n = to_uint(in.position.x * 3.0f + in.position.y * 7.0f) + 1;
        Wide<float> slope;
        branch(n % 5 == 0, [&] {
            slope = to_float(collatz_steps<Wide>(n));
            slope += dpdx_fine(slope) + dpdy(slope);
        });
        return Wide<Vec4>{slope, dpdx(slope), 0, 1};
    };
    const vector<Vec4> together = painted(16, 12, painter);

    const Texture2D target{{.width = 16, .height = 12, .format = Format::rgba32float}};
    for (uint32_t y = 0; y < 12; y += 2) {
        for (uint32_t x = 0; x < 16; x += 2) {
            paint(PassDesc{.colors = {{target}}, .scissor = Scissor{x, y, 2, 2}}, painter);
        }
    }
    EXPECT_EQ(target.read<Vec4>(), together);
    EXPECT_TRUE(std::any_of(together.begin(), together.end(), [](Vec4 p) { return p.y != 0; }));
}

TEST(ControlFlow, DerivativesAreDifferencesWithinTheQuad) {
    const vector<Vec4> pixels = painted(6, 4, [](const Screen<Wide>& in, Discard /*discard*/) {
        const Wide<float> area = floor(in.position.x) * floor(in.position.y);
        return Wide<Vec4>{dpdx_fine(area), dpdy_fine(area), dpdx(area), fwidth(area)};
    });
    for (uint32_t y = 0; y < 4; ++y) {
        for (uint32_t x = 0; x < 6; ++x) {
            EXPECT_EQ(pixels[y * 6 + x], (Vec4{y, x, y & ~1U, (x & ~1U) + (y & ~1U)}));
        }
    }
}

TEST(ControlFlow, DiscardObeysTheMaskAndKeepsDerivatives) {
    const vector<Vec4> pixels = painted(8, 4, [](const Screen<Wide>& in, Discard discard) {
        const Wide<UVec2> pixel = to_uint(in.position.xy());
        branch(pixel.x % 2 == 1, [&] { discard(pixel.y == 1); });
        branch(pixel.x == 4, [&] { discard(); });
        Wide<float> later;
        branch(pixel.y < 4, [&] { later = in.position.x * 3.0f; });
        return Wide<Vec4>{dpdx_fine(later), 0, 0, 1};
    });
    for (uint32_t y = 0; y < 4; ++y) {
        for (uint32_t x = 0; x < 8; ++x) {
            const bool discarded = (x % 2 == 1 && y == 1) || x == 4;
            EXPECT_EQ(pixels[y * 8 + x], (discarded ? Vec4{} : Vec4{3, 0, 0, 1})) << x << ' ' << y;
        }
    }
}

TEST_IN_BOTH_SPELLINGS(ControlFlow, StoresObeyBranchesAndDiscard) {
    const auto fragment = [](const Screen<S>& in, const Storage<uint32_t>& out, Discard discard) {
        const S<uint32_t> x = to_uint(in.position.x);
        out.atomic_add(x, 1U);
        branch(x % 2 == 1, [&] { out.atomic_add(x, 10U); });
        discard(x >= 3U);
        out.store(x, out[x] + 100U);
        return red;
    };
    // In a target one pixel high, at least half of each quad is helper lanes.
    const auto counts = Buffer<uint32_t>::zeros(6);
    const Image image{5, 1};
    draw(image, 6, fill_screen<Wide>, fragment, Storage{counts});
    EXPECT_EQ(counts.read(), (vector<uint32_t>{101, 111, 101, 11, 1, 0}));
    EXPECT_EQ(image.pixels(), (vector<Rgba8>{red8, red8, red8, {}, {}}));
}

std::string thrown_by(int threads, const std::function<void()>& work) {
    const Workers workers{threads};
    try {
        work();
    } catch (const std::range_error& error) {
        return error.what();
    }
    return "nothing";
}

TEST(ShaderExceptions, TheEarliestVertexWins) {
    const auto shader = [](uint32_t v) {
        if (v >= 5000 && v % 7 == 0) throw std::range_error{std::to_string(v)};
        return v;
    };
    for (const int threads : {1, 2, 5}) {
        EXPECT_EQ(thrown_by(threads, [&] { draw(100'000, shader); }), "5005");
        EXPECT_EQ(draw(3, shader), (vector<uint32_t>{0, 1, 2}));
    }
}

TEST(ShaderExceptions, TheSameFragmentWinsOnAnyThreads) {
    const auto shader = [](const Screen<Plain>& in) {
        const float sum = in.position.x + in.position.y;
        if (sum > 300) throw std::range_error{std::to_string(in.position.x + 1000 * sum)};
        return red;
    };
    const auto work = [&] { draw(Image{400, 300}, 6, fill_screen<Wide>, shader); };
    const std::string first = thrown_by(1, work);
    EXPECT_NE(first, "nothing");
    for (const int threads : {2, 3, 8}) EXPECT_EQ(thrown_by(threads, work), first);

    const Image image{100, 100};
    draw(image, 6, fill_screen<Wide>, shader);
    EXPECT_EQ(image.pixels(), vector(size_t{100} * 100, red8));
}

TEST(ShaderExceptions, OneThrownInsideABranchLeavesNoMaskBehind) {
    const Painter thrower = [](const Screen<Wide>& in, Discard discard) {
        discard(in.position.y < 1.0f);
        branch(in.position.x < 1.0f, [] { throw std::range_error{"inside"}; });
        return Wide<Vec4>{red};
    };
    EXPECT_EQ(thrown_by(1, [&] { painted(8, 8, thrower); }), "inside");
    EXPECT_EQ(painted(8, 8, [](const auto&...) { return Wide<Vec4>{green}; }), vector(64, green));
}

TEST(ShaderEnvironment, TheCallersRoundingModeDoesNotReachIt) {
    const auto third = [](const WideUint& v) { return bitcast<uint32_t>(to_float(v) / 3.0f); };
    const vector<uint32_t> expected = run(1000, third);
    std::fesetround(FE_DOWNWARD);
    const vector<uint32_t> results = run(1000, third);
    const int mode_afterwards = std::fegetround();
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(results, expected);
    EXPECT_EQ(mode_afterwards, FE_DOWNWARD);
}

}  // namespace
}  // namespace quadrille
