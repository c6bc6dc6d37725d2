// Whatever the descriptors and vertices, a pass is either refused whole or drawn the one way.
#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>
#include <set>

#include "random_pass.hpp"

namespace quadrille::robustness {
namespace {

TEST(RandomPasses, AreRefusedWholeOrDrawnAlikeInEveryWay) {
    const char* wanted = std::getenv("QUADRILLE_RANDOM_PASSES");
    const auto count = static_cast<std::uint32_t>(wanted != nullptr ? std::stoul(wanted) : 2000);
    std::uint32_t drawn = 0;
    std::set<ErrorCode> refusals;
    for (std::uint32_t seed = 0; seed < count; ++seed) {
        try {
            const Outcome outcome = check_random_pass(seeded_bytes(seed));
            if (outcome.refusal) refusals.insert(*outcome.refusal);
            if (outcome.samples_passed > 0) ++drawn;
        } catch (const std::exception& error) {
            ADD_FAILURE() << "Seed " << seed << ": " << error.what();
        }
    }
    // Otherwise the passes are too wild, or too tame, to show anything.
    EXPECT_GT(drawn, count / 5);
    EXPECT_GE(refusals.size(), 15U);
    std::cout << drawn << " of " << count << " passes drew something, and " << refusals.size()
              << " kinds of error refused others.\n";
}

TEST(RandomPasses, NeedNoParticularNumberOfBytes) {
    const std::vector<std::uint8_t> bytes = seeded_bytes(1);
    for (std::size_t size = 0; size < 200; ++size)
        EXPECT_NO_THROW(check_random_pass(Bytes{bytes}.first(size))) << size << " bytes";
}

}  // namespace
}  // namespace quadrille::robustness
