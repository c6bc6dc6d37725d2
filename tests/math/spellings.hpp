// Runs a function in the plain and the wide spelling, and checks that the two agree with each
// other and with an independent statement of its rule.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include <quadrille/math.hpp>

namespace quadrille::math_test {

using Words = std::vector<std::uint32_t>;

/// One function and its inputs, without their types, so that the comparison is compiled once.
struct Spellings {
    std::size_t lanes = 0;
    std::size_t input_count = 0;
    bool gives_floats = false;
    /// The components of the plain result for one input.
    std::function<Words(std::size_t input)> plain{};
    /// With input `inputs[i]` in lane i: all lanes of component 0, then of component 1, and so on.
    std::function<Words(const std::size_t* inputs)> wide{};
    std::function<Words(std::size_t input)> arguments{};
};

/// Fails the test unless each input gives the plain bits (or any NaN for a NaN) in a wide call,
/// both among its own neighbours and, with other neighbours, inside a branch that no lane takes.
void expect_same_bits(const Spellings& spellings);

/// Appends the components of a plain or wide value.
template <class V>
void append(Words& words, const V& value) {
    if constexpr (detail::is_vec<V>) {
        for (std::size_t c = 0; c < detail::size_of<V>; ++c) append(words, value[c]);
    } else if constexpr (BoolScalar<V>) {
        append(words, to_uint(value));
    } else if constexpr (detail::is_lanes<V>) {
        const auto lanes = detail::to_array(bitcast<std::uint32_t>(value));
        words.insert(words.end(), lanes.begin(), lanes.end());
    } else {
        words.push_back(bitcast<std::uint32_t>(value));
    }
}

template <class... Values>
Words words_of(const Values&... values) {
    Words words;
    (append(words, values), ...);
    return words;
}

/// Several results as one vector, so that one check covers them all.
template <class First, class... Rest>
Vec<First, 1 + sizeof...(Rest)> bundle(const First& first, const Rest&... rest) {
    return {first, rest...};
}

/// Lane i holds `values[inputs[i]]`.
template <class Shape, class V>
[[gnu::noinline]] auto gather(const std::vector<V>& values, const std::size_t* inputs) {
    const auto lanes_of = [&]<std::size_t C>() {
        return detail::generate_lanes<detail::Component<V>, Shape>(
            [&](std::size_t lane) { return detail::component<C>(values[inputs[lane]]); });
    };
    if constexpr (detail::is_vec<V>) {
        return [&]<std::size_t... C>(std::index_sequence<C...>) {
            return Vec<Lanes<detail::Component<V>, Shape>, sizeof...(C)>{
                lanes_of.template operator()<C>()...};
        }
        (std::make_index_sequence<detail::size_of<V>>{});
    } else {
        return lanes_of.template operator()<0>();
    }
}

/// `f` of each row of the equally long argument lists, after `expect_same_bits`.
template <class Shape = Warp, class F, class First, class... Rest>
auto evaluate(F f, const std::vector<First>& first, const std::vector<Rest>&... rest) {
    using Result = decltype(f(first[0], rest[0]...));
    std::vector<Result> results(first.size());
    for (std::size_t i = 0; i < first.size(); ++i) results[i] = f(first[i], rest[i]...);
    expect_same_bits({
        .lanes = Shape::size,
        .input_count = first.size(),
        .gives_floats = FloatOperand<Result>,
        .plain = [&](std::size_t i) { return words_of(static_cast<Result>(results[i])); },
        .wide =
            [&](const std::size_t* inputs) {
                return words_of(f(gather<Shape>(first, inputs), gather<Shape>(rest, inputs)...));
            },
        .arguments = [&](std::size_t i) { return words_of(first[i], rest[i]...); },
    });
    return results;
}

/// Fails the test and returns false unless the bits are the same, or both are floats and NaN.
bool expect_result(const Words& actual, const Words& expected, bool floats, const Words& arguments);

/// For each row of the argument lists, `f` gives the bits that `rule` does.
template <class Shape = Warp, class F, class Rule, class... Arguments>
void expect_rule(F f, Rule rule, const std::vector<Arguments>&... arguments) {
    const auto results = evaluate<Shape>(f, arguments...);
    using Result = typename decltype(results)::value_type;
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (!expect_result(words_of<Result>(results[i]),
                           words_of(static_cast<Result>(rule(arguments[i]...))),
                           FloatOperand<Result>, words_of(arguments[i]...)))
            return;
    }
}

}  // namespace quadrille::math_test

/// An overload set as one callable object.
#define OVERLOADS(name) [](const auto&... operands) { return quadrille::name(operands...); }
