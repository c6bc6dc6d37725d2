// Renders that run at once, in the user's own threads and tasks, leave each other alone.
#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <thread>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <quadrille/draw.hpp>
#include <quadrille/resource/image.hpp>
#include <quadrille/workers.hpp>

#include "random_pass.hpp"

namespace quadrille::robustness {
namespace {

constexpr std::uint32_t pass_count = 96;

/// Every tile's shader throws, so the first tile's exception must arrive.
std::string message_of_failing_draw(std::uint32_t number) {
    try {
        draw(
            Image{130, 70}, 3,
            [](std::uint32_t i) {
                return Vec4{i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1};
            },
            [number](const Vec4& at) -> Vec4 {
                const bool first = at.x < 64 && at.y < 64;
                throw std::runtime_error{first ? std::to_string(number) : "a later tile"};
            });
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "nothing";
}

class Concurrently : public testing::Test {
protected:
    Concurrently() {
        const Workers alone{1};
        for (std::uint32_t seed = 0; seed < pass_count; ++seed)
            expected_.push_back(render_random_pass(seeded_bytes(seed)));
    }

    /// Some come straight after a draw that threw.
    void expect_pass(std::uint32_t seed) const {
        if (seed % 3 == 0) {
            EXPECT_EQ(message_of_failing_draw(seed), std::to_string(seed));
        }
        EXPECT_EQ(render_random_pass(seeded_bytes(seed), {.wide = seed % 2 == 0}), expected_[seed])
            << "seed " << seed;
    }

private:
    std::vector<Outcome> expected_;
};

TEST_F(Concurrently, OnSeveralThreads) {
    constexpr int count = 6;
    std::latch start{count};
    std::vector<std::jthread> threads(count);
    int number = 0;
    for (std::jthread& thread : threads) {
        thread = std::jthread{[&, number] {
            // Some share the default arena, and some have their own.
            std::optional<Workers> workers;
            if (number % 2 == 0) workers.emplace(number + 1);
            start.arrive_and_wait();
            for (std::uint32_t seed = 0; seed < pass_count; ++seed) expect_pass(seed);
        }};
        ++number;
    }
}

TEST_F(Concurrently, InNestedTasks) {
    tbb::task_arena{}.execute([&] {
        tbb::parallel_for(0U, pass_count / 8, [&](std::uint32_t outer) {
            tbb::parallel_for(0U, 8U, [&](std::uint32_t inner) { expect_pass(outer * 8 + inner); });
        });
    });
}

TEST_F(Concurrently, InATaskWhoseGroupIsCancelled) {
    tbb::task_group group;
    const auto status = group.run_and_wait([&] {
        group.cancel();
        for (std::uint32_t seed = 0; seed < pass_count; ++seed) expect_pass(seed);
    });
    EXPECT_EQ(status, tbb::task_group_status::canceled);
}

TEST_F(Concurrently, InsideAShader) {
    std::atomic<std::uint32_t> calls = 0;
    const Image image{8, pass_count / 8};
    draw(
        image, 3,
        [](std::uint32_t i) {
            return Vec4{i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1};
        },
        [&](const Vec4& at) {
            expect_pass(calls++ % pass_count);
            return Vec4{floor(at.xy()) / 255.0f, 0, 1};
        });
    EXPECT_EQ(calls, pass_count);
    for (std::uint8_t y = 0; y < pass_count / 8; ++y) {
        for (std::uint8_t x = 0; x < 8; ++x) EXPECT_EQ(image.at(x, y), (Rgba8{x, y, 0, 255}));
    }
}

}  // namespace
}  // namespace quadrille::robustness
