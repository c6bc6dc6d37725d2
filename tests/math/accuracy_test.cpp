// The error of each inexact function against the C library's doubles. The bounds are those of
// docs/maths.md, which are within WGSL's. QUADRILLE_MATH_SAMPLES sets how many arguments to try.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <numbers>
#include <string>

#include <gtest/gtest.h>

#include "inputs.hpp"
#include "spellings.hpp"

namespace quadrille::math_test {
namespace {

std::size_t sample_count() {
    const char* setting = std::getenv("QUADRILLE_MATH_SAMPLES");
    return setting != nullptr ? std::stoul(setting) : 100'000;
}

/// The gap between the floats around `exact`.
double ulp(double exact) { return std::ldexp(1.0, std::clamp(std::ilogb(exact), -126, 127) - 23); }

/// Infinity counts as 2^128, the next float up if there were one. A wrong NaN is infinitely wrong.
double error_of(float actual, double exact) {
    if (std::isnan(actual) || std::isnan(exact)) {
        return std::isnan(actual) == std::isnan(exact) ? 0 : HUGE_VAL;
    }
    const auto bounded = [](double x) { return std::clamp(x, -0x1p128, 0x1p128); };
    return std::fabs(bounded(actual) - bounded(exact));
}

/// An error of up to `absolute`, plus `ulps` + `ulps_per_x`·|x| units in the last place.
struct Bound {
    double ulps = 0;
    double ulps_per_x = 0;
    double absolute = 0;
};

void expect_within(const std::string& name, Bound bound, const std::vector<float>& x,
                   const std::vector<float>& actual,
                   const std::function<double(std::size_t)>& exact_at) {
    double worst = 0;
    float worst_x = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
        const double exact = exact_at(i);
        const double error = error_of(actual[i], exact);
        if (error == 0) continue;
        const double ulps = bound.ulps + bound.ulps_per_x * std::fmin(std::fabs(x[i]), largest);
        const double share = error / (bound.absolute + ulps * ulp(exact));
        ASSERT_FALSE(std::isnan(share)) << name << " is " << actual[i] << " at " << x[i];
        if (share > worst) {
            worst = share;
            worst_x = x[i];
        }
    }
    std::cout << name << " uses " << worst << " of its bound, at " << worst_x << '\n';
    EXPECT_LE(worst, 1) << name;
}

/// Measures `f` from `low` to `high`, and compares its spellings on every kind of float.
template <class F>
void expect_accuracy(const std::string& name, F f, double (*exact)(double), float low, float high,
                     Bound bound) {
    SCOPED_TRACE(name);
    const std::vector<float> x = sweep(low, high, sample_count());
    expect_within(name, bound, x, evaluate(f, x), [&](std::size_t i) { return exact(x[i]); });
    evaluate(f, any_floats());
}

/// Also measures `f` at awkward values, where it must give infinity or NaN just when C does.
template <class F>
void expect_accuracy_everywhere(const std::string& name, F f, double (*exact)(double), float low,
                                float high, Bound bound) {
    expect_accuracy(name, f, exact, low, high, bound);
    const std::vector<float> x = any_floats();
    expect_within(name + " of any float", bound, x, evaluate(f, x),
                  [&](std::size_t i) { return exact(x[i]); });
}

TEST(Accuracy, Exponentials) {
    expect_accuracy_everywhere("exp2", OVERLOADS(exp2), std::exp2, -152, 130, {.ulps = 1.5});
    expect_accuracy_everywhere("exp", OVERLOADS(exp), std::exp, -105, 90,
                               {.ulps = 1.5, .ulps_per_x = 1.25});
}

TEST(Accuracy, Logarithms) {
    const auto binary = OVERLOADS(log2);
    const auto natural = OVERLOADS(log);
    expect_accuracy_everywhere("log2", binary, std::log2, 0, largest, {.ulps = 2.5});
    expect_accuracy("log2 near 1", binary, std::log2, 0.25f, 4, {.ulps = 2.5});
    expect_accuracy_everywhere("log", natural, std::log, 0, largest, {.ulps = 3});
    expect_accuracy("log near 1", natural, std::log, 0.25f, 4, {.ulps = 3});
}

TEST(Accuracy, PowersOfTwoAreExact) {
    for (int n = -149; n <= 127; ++n) {
        EXPECT_EQ(exp2(static_cast<float>(n)), std::ldexp(1.0f, n));
        EXPECT_EQ(log2(std::ldexp(1.0f, n)), static_cast<float>(n));
    }
}

TEST(Accuracy, PowErrorGrowsWithTheResultsExponent) {
    const auto f = OVERLOADS(pow);
    const std::vector<float> x = sweep(0x1p-10f, 4, sample_count());
    const std::vector<float> y = random_floats(-12, 12, x.size(), 1);
    std::vector<float> exponent(x.size());
    for (std::size_t i = 0; i < x.size(); ++i) exponent[i] = y[i] * std::log2(x[i]);
    expect_within("pow", {.ulps = 2, .ulps_per_x = 2.5}, exponent, evaluate(f, x, y),
                  [&](std::size_t i) { return std::pow(double{x[i]}, double{y[i]}); });
    evaluate(f, any_floats(0), any_floats(1));
}

TEST(Accuracy, PowAtTheEdgesOfItsDomain) {
    for (const float x : awkward_floats()) EXPECT_EQ(pow(x, 0.0f), 1);
    EXPECT_EQ(pow(0.0f, 2.2f), 0);
    EXPECT_EQ(pow(0.0f, -1.0f), infinity);
    EXPECT_EQ(pow(1.0f, 1000.0f), 1);
    EXPECT_TRUE(std::isnan(pow(-2.0f, 2.0f)));
    EXPECT_EQ(pow(-2.0f, 3), -8);
    EXPECT_EQ(pow(Vec2{2, 0.5f}, -10), (Vec2{1.0f / 1024, 1024}));
    EXPECT_EQ(pow(0.0f, 0), 1);
    EXPECT_EQ(pow(-1.0f, INT32_MIN), 1);
    for (int n = 1; n <= 200; ++n)
        EXPECT_NEAR(pow(0.97f, n) / std::pow(double{0.97f}, n), 1, n * 0x1p-24);
}

TEST(Accuracy, InverseSqrt) {
    const auto exact = [](double x) { return 1 / std::sqrt(x); };
    expect_accuracy_everywhere("inverse_sqrt", OVERLOADS(inverse_sqrt), exact, 0, largest,
                               {.ulps = 1.5});
}

TEST(Accuracy, SineAndCosine) {
    const auto sine = OVERLOADS(sin);
    const auto cosine = OVERLOADS(cos);
    expect_accuracy("sin", sine, std::sin, -pi, pi, {.ulps = 2.5});
    expect_accuracy("cos", cosine, std::cos, -pi, pi, {.ulps = 2.5});
    expect_accuracy("sin far out", sine, std::sin, -1e5f, 1e5f, {.absolute = 2e-7});
    expect_accuracy("cos far out", cosine, std::cos, -1e5f, 1e5f, {.absolute = 2e-7});
    expect_accuracy("tan", OVERLOADS(tan), std::tan, -pi, pi, {.ulps = 5});
    EXPECT_EQ(sin(0.0f), 0);
    EXPECT_EQ(cos(Vec2{0, pi}), (Vec2{1, -1}));
    EXPECT_EQ(sin(pi / 2), 1);
}

TEST(Accuracy, SineAndCosineNeverLeaveTheirRange) {
    for (const float x : sweep(-largest, largest, sample_count())) {
        ASSERT_LE(std::fabs(sin(x)), 1) << x;
        ASSERT_LE(std::fabs(cos(x)), 1) << x;
    }
    // Every float around the peak, where one rounding could exceed 1.
    for (const float x : sweep(1.56f, 1.58f, 400'000)) ASSERT_LE(sin(x), 1) << x;
    for (const float x : {infinity, -infinity, not_a_number}) {
        EXPECT_TRUE(std::isnan(sin(x)) && std::isnan(cos(x))) << x;
    }
}

TEST(Accuracy, InverseTrigonometry) {
    expect_accuracy_everywhere("asin", OVERLOADS(asin), std::asin, -1, 1, {.ulps = 3});
    expect_accuracy_everywhere("acos", OVERLOADS(acos), std::acos, -1, 1, {.ulps = 3});
    expect_accuracy_everywhere("atan", OVERLOADS(atan), std::atan, -8, 8, {.ulps = 2.5});
}

TEST(Accuracy, Atan2) {
    const auto expect_at = [](const std::vector<float>& y, const std::vector<float>& x) {
        const std::vector<float> angle = evaluate(OVERLOADS(atan2), y, x);
        expect_within("atan2", {.ulps = 2.5}, y, angle,
                      [&](std::size_t i) { return std::atan2(double{y[i]}, double{x[i]}); });
    };
    expect_at(random_floats(-3, 3, sample_count(), 1), random_floats(-3, 3, sample_count(), 2));
    expect_at(any_floats(0), any_floats(1));
}

TEST(Accuracy, Hyperbolic) {
    constexpr Bound like_exp{.ulps = 2, .ulps_per_x = 1.25};
    expect_accuracy_everywhere("sinh", OVERLOADS(sinh), std::sinh, -90, 90, like_exp);
    expect_accuracy_everywhere("cosh", OVERLOADS(cosh), std::cosh, -90, 90, like_exp);
    expect_accuracy_everywhere("tanh", OVERLOADS(tanh), std::tanh, -11, 11, {.ulps = 4});
    EXPECT_EQ(cosh(0.0f), 1);
    EXPECT_EQ(tanh(largest), 1);
}

TEST(Accuracy, InverseHyperbolic) {
    expect_accuracy_everywhere("asinh", OVERLOADS(asinh), std::asinh, -8, 8, {.ulps = 4.5});
    expect_accuracy_everywhere("acosh", OVERLOADS(acosh), std::acosh, 1, 8, {.ulps = 4.5});
    expect_accuracy_everywhere("atanh", OVERLOADS(atanh), std::atanh, -1, 1, {.ulps = 4.5});
}

TEST(Accuracy, AngleUnits) {
    expect_accuracy_everywhere("radians", OVERLOADS(radians),
                               [](double x) { return x * std::numbers::pi / 180; }, -720, 720,
                               {.ulps = 1});
    expect_accuracy_everywhere("degrees", OVERLOADS(degrees),
                               [](double x) { return x * 180 / std::numbers::pi; }, -13, 13,
                               {.ulps = 1});
}

}  // namespace
}  // namespace quadrille::math_test
