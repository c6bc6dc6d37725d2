#include "spellings.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <sstream>
#include <string>

#include <gtest/gtest.h>

namespace quadrille::math_test {
namespace {

std::string in_hex(const Words& words) {
    std::ostringstream text;
    for (const std::uint32_t word : words) text << " 0x" << std::hex << word;
    return text.str();
}

bool same(std::uint32_t a, std::uint32_t b, bool floats) {
    return a == b || (floats && std::isnan(bitcast<float>(a)) && std::isnan(bitcast<float>(b)));
}

void compare_in_order(const Spellings& spellings, const std::vector<std::size_t>& order,
                      const char* setting) {
    for (std::size_t start = 0; start < order.size(); start += spellings.lanes) {
        const Words wide = spellings.wide(&order[start]);
        for (std::size_t lane = 0; lane < spellings.lanes; ++lane) {
            const std::size_t input = order[start + lane];
            const Words plain = spellings.plain(input);
            for (std::size_t c = 0; c < plain.size(); ++c) {
                const std::uint32_t actual = wide.at(c * spellings.lanes + lane);
                ASSERT_TRUE(same(actual, plain[c], spellings.gives_floats))
                    << setting << ", the arguments" << in_hex(spellings.arguments(input)) << " give"
                    << in_hex({actual}) << " in component " << c << " of lane " << lane << " but"
                    << in_hex({plain[c]}) << " when plain";
            }
        }
    }
}

}  // namespace

void expect_same_bits(const Spellings& spellings) {
    ASSERT_GT(spellings.input_count, 0U);
    const std::size_t calls = (spellings.input_count + spellings.lanes - 1) / spellings.lanes;
    std::vector<std::size_t> order(calls * spellings.lanes);
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = i % spellings.input_count;
    compare_in_order(spellings, order, "In order");

    // Here an assignment to lanes changes nothing, so a function that relies on one goes wrong.
    std::shuffle(order.begin(), order.end(), std::mt19937{1});
    const detail::Flow outside = detail::flow;
    detail::flow.divergent = true;
    detail::flow.active = 0;
    compare_in_order(spellings, order, "Shuffled, inside a branch");
    detail::flow = outside;
}

bool expect_result(const Words& actual, const Words& expected, bool floats,
                   const Words& arguments) {
    const bool matches = std::ranges::equal(
        actual, expected, [floats](auto a, auto b) { return same(a, b, floats); });
    EXPECT_TRUE(matches) << "The arguments" << in_hex(arguments) << " give" << in_hex(actual)
                         << " but the rule gives" << in_hex(expected);
    return matches;
}

}  // namespace quadrille::math_test
