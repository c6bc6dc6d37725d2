// Golden images in GoogleTest. No instruction-set flags are needed.
#pragma once

#include <iostream>
#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include <quadrille/golden/golden.hpp>

/// `EXPECT_MATCHES_GOLDEN(image, "name")`, with `GoldenOptions` as a third argument if need be. The
/// image is a texture, a `PixelView` or `Pixels`.
#define EXPECT_MATCHES_GOLDEN(...) QUADRILLE_GOLDEN_ASSERTION(ADD_FAILURE, __VA_ARGS__)
#define ASSERT_MATCHES_GOLDEN(...) QUADRILLE_GOLDEN_ASSERTION(GTEST_FAIL, __VA_ARGS__)

// The switch keeps a user's `else` from binding to this `if`.
#define QUADRILLE_GOLDEN_ASSERTION(fail, ...)                                            \
    switch (const ::quadrille::GoldenResult quadrille_result =                           \
                ::quadrille::detail::GoogleTestCheck{{__FILE__, __LINE__}}(__VA_ARGS__); \
            0)                                                                           \
    default:                                                                             \
        if (quadrille_result) {                                                          \
        } else                                                                           \
            fail() << quadrille_result.message << '\n'

namespace quadrille::detail {

struct GoogleTestCheck {
    GoldenCaller caller;

    GoldenResult operator()(const Pixels& image, std::string_view name,
                            GoldenOptions options = {}) const {
        const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info();
        if (test != nullptr && options.test.empty()) {
            options.test = std::string{test->test_suite_name()} + '.' + test->name();
        }
        GoldenResult result = check_golden(image, name, options, caller);
        if (result && result.status != GoldenStatus::matched) std::cout << result << '\n';
        return result;
    }
};

}  // namespace quadrille::detail
