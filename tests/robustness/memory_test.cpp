// Running out of memory is an exception, and a long run of frames does not cause it.
#include <gtest/gtest.h>

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <thread>

#include <quadrille/workers.hpp>

#include "conformance/scene.hpp"
#include "heap.hpp"
#include "random_pass.hpp"

namespace quadrille::robustness {
namespace {

/// Whether the allocation with this number was reached. A new thread has no memory kept from
/// earlier passes, so it makes every allocation that a pass can.
bool fail_allocation(std::int64_t number, Bytes bytes, int threads, const Outcome& expected) {
    bool reached = false;
    std::jthread{[&] {
        const Workers workers{threads};
        std::optional<Outcome> outcome;
        allocations_before_failure = number;
        try {
            outcome = render_random_pass(bytes);
        } catch (const std::bad_alloc&) {
        }
        reached = allocations_before_failure.exchange(-1) < 0;
        EXPECT_TRUE(outcome ? *outcome == expected : reached) << "allocation " << number;
        EXPECT_EQ(render_random_pass(bytes), expected) << "after allocation " << number;
    }}.join();
    return reached;
}

TEST(Memory, EachFailedAllocationThrowsAndTheNextPassIsRight) {
    int tried = 0;
    for (std::uint32_t seed = 0; tried < 4; ++seed) {
        const std::vector<std::uint8_t> bytes = seeded_bytes(seed);
        const Outcome expected = render_random_pass(bytes);
        if (expected.samples_passed == 0) continue;
        SCOPED_TRACE(seed);
        const int threads = 1 + tried++ % 2;
        std::int64_t number = 0;
        while (fail_allocation(number, bytes, threads, expected)) ++number;
        EXPECT_GT(number, 20);
    }
}

#ifdef __linux__
TEST(Memory, ATextureThatDoesNotFitSaysSoAndTheNextOneWorks) {
    const TextureDesc gibibyte{.width = 16384, .height = 16384};
    rlim_t pages_in_use = 0;
    std::ifstream{"/proc/self/statm"} >> pages_in_use;
    rlimit before{};
    ASSERT_EQ(getrlimit(RLIMIT_AS, &before), 0);
    const rlimit tight{pages_in_use * static_cast<rlim_t>(getpagesize()) + (256U << 20U),
                       before.rlim_max};
    ASSERT_EQ(setrlimit(RLIMIT_AS, &tight), 0);
    std::string message;
    try {
        const Texture2D too_large{gibibyte};
    } catch (const std::bad_alloc& error) {
        message = error.what();
    }
    ASSERT_EQ(setrlimit(RLIMIT_AS, &before), 0);
    // With its border, it is 16400 × 16385 texels.
    EXPECT_EQ(message, "out of memory: cannot allocate 1025 MiB");
    EXPECT_EQ(Texture2D{gibibyte}.width(), 16384U);
}
#endif

TEST(Memory, StaysFlatOver100000Frames) {
    using namespace conformance;
    const Mesh mesh = scatter(1, 4, 3, 1);
    const Uniforms uniforms;
    const auto frames = [&](std::uint32_t count) {
        for (std::uint32_t i = 0; i < count; ++i) {
            const Texture2D target{{.width = 8 + i % 8, .height = 8}};
            render({.colors = {{target}}, .depth = DepthAttachment{}}, [&](RenderPass& pass) {
                const Program program = i % 2 == 0 ? Program::color : Program::textured;
                pass.draw(make_pipeline(program, i % 4 < 2, {}), {.attributes = Buffer(mesh)},
                          uniforms);
            });
        }
        return live_heap_bytes.load();
    };
    const Workers alone{1};
    const std::int64_t warm = frames(100);
    EXPECT_GT(warm, 0);
    // The allocator may round a block up differently; a leak of a byte a frame is far more.
    EXPECT_LE(frames(100'000), warm + 1024);
}

}  // namespace
}  // namespace quadrille::robustness
