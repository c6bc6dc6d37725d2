// Capture, dispatch, storage and atomics.
#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "support.hpp"

namespace quadrille {
namespace {

template <template <class> class S>
struct Particle {
    S<Vec2> position, velocity;
};

TEST_IN_BOTH_SPELLINGS(Capture, FeedsTheNextDraw) {
    const auto advance = [](const Particle<S>& p, float time) {
        return Particle<S>{p.position + p.velocity * time, p.velocity};
    };
    const Buffer<Particle<Plain>> first{{{0, 0}, {1, 2}}, {{5, 5}, {-1, 0}}};
    const Buffer<Particle<Plain>> second{{}, {}, {{9, 9}, {9, 9}}};
    capture(second, {.attributes = first}, advance, 2.0f);
    capture(first, {.count = 2, .attributes = second}, advance, 0.5f);
    EXPECT_EQ(first[0].position, (Vec2{2.5f, 5}));
    EXPECT_EQ(first[1].position, (Vec2{2.5f, 5}));
    EXPECT_EQ(second[2].position, (Vec2{9, 9}));

    EXPECT_REFUSED(capture(first, {.attributes = first}, advance, 1.0f), read_while_written,
                   "capture", "both written and read", "Read a copy");
    EXPECT_REFUSED(capture(first, {.attributes = second}, advance, 1.0f), buffer_range,
                   "count is 3", "has 2 elements", "larger buffer");
    EXPECT_REFUSED(capture(second, {.count = 1, .attributes = per_face(first)}, advance, 1.0f),
                   attribute_layout, "capture", "Step::face", "Give it indices");
    EXPECT_EQ(first[0].position, (Vec2{2.5f, 5}));

    // An indirect capture stops where its output does.
    capture(first, {.attributes = second, .indirect = Indirect{{{.count = 1000}}}}, advance, 0.0f);
    EXPECT_EQ(first[1].position, (Vec2{3, 5}));
}

TEST_IN_BOTH_SPELLINGS(Dispatch, VisitsEachPointOfTheGridOnce) {
    struct Tally {
        Storage<uint32_t> visits;
        Grid grid;
    };
    const auto visit = [](const S<UVec3>& p, const Tally& tally) {
        tally.visits.atomic_add((p.z * tally.grid.y + p.y) * tally.grid.x + p.x, 1U);
    };
    for (const Grid grid : {Grid{1}, Grid{1000}, Grid{1, 300}, Grid{17, 13, 11}, Grid{5, 0, 2}}) {
        const size_t count = size_t{grid.x} * grid.y * grid.z;
        const auto visits = Buffer<uint32_t>::zeros(count + 40);
        dispatch(grid, visit, Tally{visits, grid});
        vector<uint32_t> expected(count, 1);
        expected.resize(count + 40);
        EXPECT_EQ(visits.read(), expected);
    }
}

TEST_IN_BOTH_SPELLINGS(Storage, StoresStructsAndDropsWhatIsOutOfRange) {
    const auto shader = [](S<uint32_t> i, const Storage<Particle<Plain>>& particles) {
        const auto p = particles.template load<Particle<S>>(i - 1);
        particles.store(i - 1, Particle<S>{p.velocity, p.position / p.position});
    };
    const Buffer<Particle<Plain>> particles{{{1, 2}, {3, 4}}, {{0, 6}, {7, 8}}};
    dispatch({100}, shader, Storage{particles});
    EXPECT_EQ(particles[0].position, (Vec2{3, 4}));
    EXPECT_EQ(particles[0].velocity, (Vec2{1, 1}));
    EXPECT_EQ(particles[1].position, (Vec2{7, 8}));
    // 0/0 has the sign bit on x86 and not on Arm, so a stored NaN is always the same one.
    EXPECT_EQ(std::bit_cast<uint32_t>(particles[1].velocity.x), 0x7fc0'0000U);
}

TEST_IN_BOTH_SPELLINGS(Storage, AtomicsCombineAcrossThreads) {
    struct Totals {
        Buffer<int32_t> values;
        Storage<int32_t> out;
    };
    const auto shader = [](S<uint32_t> i, const Totals& totals) {
        const S<int32_t> x = totals.values[i];
        totals.out.atomic_add(0, x);
        totals.out.atomic_sub(1, x);
        totals.out.atomic_min(2, x);
        totals.out.atomic_max(3, x);
        totals.out.atomic_and(4, x | 0x0f0f);
        totals.out.atomic_or(5, x & 0x3c3c);
        totals.out.atomic_xor(6, x);
    };
    Random random{2};
    vector<int32_t> values(20'000);
    vector<int32_t> expected{0, 0, 0, 0, -1, 0, 0};
    const Buffer out{expected};
    for (int32_t& x : values) {
        x = random.between(-100'000, 100'000);
        expected = {expected[0] + x,
                    expected[1] - x,
                    std::min(expected[2], x),
                    std::max(expected[3], x),
                    expected[4] & (x | 0x0f0f),
                    expected[5] | (x & 0x3c3c),
                    expected[6] ^ x};
    }
    const Workers workers{4};
    dispatch({20'000}, shader, Totals{Buffer{values}, out});
    EXPECT_EQ(out.read(), expected);
}

TEST_IN_BOTH_SPELLINGS(Storage, AtomicsReturnWhatWasThere) {
    const auto shader = [](S<uint32_t> i, const Storage<uint32_t>& shared) {
        const S<uint32_t> ticket = shared.atomic_add(0, S<uint32_t>{1});
        const S<bool> won = shared.atomic_compare_exchange(1, 0U, i + 1) == 0U;
        branch(won, [&] { shared.atomic_store(2, shared.atomic_load(1 + i * 0) - i); });
        return S<UVec3>{ticket, shared.atomic_exchange(3, i + 1), to_uint(won)};
    };
    constexpr uint32_t count = 3000;
    const auto shared = Buffer<uint32_t>::zeros(4);
    vector<uint32_t> tickets{count};
    vector<uint32_t> handed_on;
    uint32_t winners = 0;
    for (const UVec3 result : draw(count, shader, Storage{shared})) {
        tickets.push_back(result.x);
        handed_on.push_back(result.y);
        winners += result.z;
    }
    handed_on.push_back(shared[3]);

    vector<uint32_t> each_once(count + 1);
    std::iota(each_once.begin(), each_once.end(), 0);
    std::sort(tickets.begin(), tickets.end());
    std::sort(handed_on.begin(), handed_on.end());
    EXPECT_EQ(tickets, each_once);
    EXPECT_EQ(handed_on, each_once);
    EXPECT_EQ(winners, 1U);
    EXPECT_EQ(shared[2], 1U);
}

TEST(Storage, AWideShaderCannotCountWarps) {
    const Buffer<uint32_t> counter{std::vector<uint32_t>(1), "counter"};
    const auto once_per_warp = [](const Wide<uint32_t>& /*i*/, const Storage<uint32_t>& out) {
        out.atomic_add(0, 1U);
    };
    EXPECT_REFUSED(dispatch({100}, once_per_warp, Storage{counter}), shader_stage, "\"counter\"",
                   "plain", "Wide<");
    EXPECT_EQ(Storage{counter}.atomic_add(0, 1U), 0U);

    // One that only reads or overwrites has the same effect however often it runs.
    const auto overwrite = [](const Wide<uint32_t>& /*i*/, const Storage<uint32_t>& out) {
        out.atomic_store(0, out.atomic_load(0) | 4U);
    };
    dispatch({100}, overwrite, Storage{counter});
    EXPECT_EQ(counter[0], 5U);
}

TEST_IN_BOTH_SPELLINGS(StorageTexture, StoresInOneLevelAndDropsWhatIsOutside) {
    const auto shader = [](const S<UVec2>& p, const StorageTexture2D& out) {
        const S<IVec2> at = to_int(p) - 2;
        branch(at.x != 1, [&] { out.store(at, out.load(at) + S<Vec4>{to_float(at), 0, 0}); });
    };
    const Texture2D texture{{.width = 11, .height = 7, .format = Format::rg32float, .levels = 3}};
    texture.level(1).fill(Vec4{100});
    dispatch({20, 20}, shader, StorageTexture2D{texture.level(1)});
    const vector<Vec2> texels = texture.level(1).read<Vec2>();
    for (uint32_t y = 0; y < 3; ++y) {
        for (uint32_t x = 0; x < 5; ++x) {
            EXPECT_EQ(texels[y * 5 + x], (x == 1 ? Vec2{100} : Vec2{100 + x, 100 + y}));
        }
    }
    EXPECT_EQ(texture.read<Vec2>(), vector<Vec2>(77));
    EXPECT_EQ(texture.level(2).read<Vec2>(), vector<Vec2>(2));
}

TEST(StorageTexture, LinesArraysAndVolumes) {
    struct Outputs {
        StorageTexture<Dimension::d1, uint32_t> line;
        StorageTexture<Dimension::d2_array, uint32_t> array;
        StorageTexture<Dimension::d3, uint32_t> volume;
    };
    const auto shader = [](const Wide<UVec3>& p, const Outputs& out) {
        const Wide<UVec4> number{(p.z * 2 + p.y) * 3 + p.x + 1};
        branch(p.y + p.z == 0, [&] { out.line.store(p.x, number); });
        out.array.store(p.xy(), number, Layer{p.z});
        out.volume.store(p, number);
    };
    const Texture<Dimension::d1, uint32_t> line{{.width = 3, .format = Format::r8uint}};
    const Texture<Dimension::d2_array, uint32_t> array{
        {.width = 3, .height = 2, .layers = 2, .format = Format::r8uint}};
    const Texture<Dimension::d3, uint32_t> volume{
        {.width = 3, .height = 2, .depth = 2, .format = Format::r8uint}};
    dispatch({4, 3, 3}, shader, Outputs{line, array, volume});
    const vector<uint8_t> counted{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    EXPECT_EQ(line.read(), (vector<uint8_t>{1, 2, 3}));
    EXPECT_EQ(array.read(), counted);
    EXPECT_EQ(volume.read(), counted);
}

TEST(Storage, MustBeDeclaredAndNotAlsoRead) {
    const auto numbers = Buffer<uint32_t>::zeros(4, "numbers");
    const Storage storage{numbers};
    const Painter captures_storage = [&](const Screen<Wide>& /*in*/, Discard /*discard*/) {
        storage.store(0, 1U);
        return Wide<Vec4>{red};
    };
    EXPECT_REFUSED(painted(2, 2, captures_storage), shader_stage, "\"numbers\"",
                   "Pass it in the bindings");

    struct Shift {
        Buffer<uint32_t> from;
        Storage<uint32_t> to;
    };
    const auto shift = [](uint32_t i, const Shift& b) { b.to.store(i, b.from[i + 1] + 1); };
    EXPECT_REFUSED(dispatch({4}, shift, Shift{numbers, numbers}), read_while_written, "dispatch",
                   "\"numbers\"");
    const Shift fine{Buffer<uint32_t>::zeros(1), numbers};
    EXPECT_REFUSED(dispatch({4, 2}, shift, fine), draw_range, "4x2x1", "Take a UVec2");
    EXPECT_EQ(numbers.read(), vector<uint32_t>(4));
}

}  // namespace
}  // namespace quadrille
