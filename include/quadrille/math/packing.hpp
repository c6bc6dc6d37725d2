// WGSL's functions that pack a vector into one word and back. Component 0 takes the lowest bits.
#pragma once

#include <cstdint>

#include <quadrille/math/bits.hpp>
#include <quadrille/math/half.hpp>

namespace quadrille {

namespace detail {

/// WGSL's ⌊½ + largest·x⌋, with `x` clamped to [low, 1]. NaN gives 0.
template <FloatOperand V>
auto normalized_code(const V& x, float low, float largest) {
    const V number = select(equal(x, x), x, 0.0f);
    return map([](const auto& code) { return convert<std::int32_t>(code); },
               floor(fma(clamp(number, low, 1.0f), largest, 0.5f)));
}

}  // namespace detail

template <FloatScalar F>
detail::Like<F, std::uint32_t> pack4x8unorm(const Vec<F, 4>& v) {
    return detail::join_fields(detail::normalized_code(v, 0.0f, 255.0f));
}

template <FloatScalar F>
detail::Like<F, std::uint32_t> pack4x8snorm(const Vec<F, 4>& v) {
    return detail::join_fields(detail::normalized_code(v, -1.0f, 127.0f));
}

template <UintScalar U>
Vec<detail::Like<U, float>, 4> unpack4x8unorm(const U& word) {
    return to_float(to_int(detail::split_fields<4>(word))) / 255.0f;
}

/// The two lowest codes both give −1.
template <UintScalar U>
Vec<detail::Like<U, float>, 4> unpack4x8snorm(const U& word) {
    return max(to_float(detail::split_fields<4>(to_int(word))) / 127.0f, -1.0f);
}

template <FloatScalar F>
detail::Like<F, std::uint32_t> pack2x16unorm(const Vec<F, 2>& v) {
    return detail::join_fields(detail::normalized_code(v, 0.0f, 65535.0f));
}

template <FloatScalar F>
detail::Like<F, std::uint32_t> pack2x16snorm(const Vec<F, 2>& v) {
    return detail::join_fields(detail::normalized_code(v, -1.0f, 32767.0f));
}

template <UintScalar U>
Vec<detail::Like<U, float>, 2> unpack2x16unorm(const U& word) {
    return to_float(to_int(detail::split_fields<2>(word))) / 65535.0f;
}

/// The two lowest codes both give −1.
template <UintScalar U>
Vec<detail::Like<U, float>, 2> unpack2x16snorm(const U& word) {
    return max(to_float(detail::split_fields<2>(to_int(word))) / 32767.0f, -1.0f);
}

/// Rounds as `quantize_to_f16` does.
template <FloatScalar F>
detail::Like<F, std::uint32_t> pack2x16float(const Vec<F, 2>& v) {
    return detail::float_to_half<Rounding::nearest_even>(v.x) |
           (detail::float_to_half<Rounding::nearest_even>(v.y) << 16U);
}

template <UintScalar U>
Vec<detail::Like<U, float>, 2> unpack2x16float(const U& word) {
    return {detail::half_to_float(word), detail::half_to_float(word >> 16U)};
}

/// The nearest half float, ties to even. From 65520 upwards that is infinity.
template <FloatScalar F>
F quantize_to_f16(const F& x) {
    return detail::half_to_float(detail::float_to_half<Rounding::nearest_even>(x));
}
QUADRILLE_LIFT(quantize_to_f16)

/// Keeps the low byte of each component.
template <IntScalar I>
constexpr detail::Like<I, std::uint32_t> pack4x_i8(const Vec<I, 4>& v) {
    return detail::join_fields(v);
}

/// Keeps the low byte of each component.
template <UintScalar U>
constexpr U pack4x_u8(const Vec<U, 4>& v) {
    return detail::join_fields(v);
}

template <IntScalar I>
constexpr detail::Like<I, std::uint32_t> pack4x_i8_clamp(const Vec<I, 4>& v) {
    return pack4x_i8(clamp(v, -128, 127));
}

template <UintScalar U>
constexpr U pack4x_u8_clamp(const Vec<U, 4>& v) {
    return pack4x_u8(min(v, 255U));
}

template <UintScalar U>
constexpr Vec<detail::Like<U, std::int32_t>, 4> unpack4x_i8(const U& word) {
    return detail::split_fields<4>(to_int(word));
}

template <UintScalar U>
constexpr Vec<U, 4> unpack4x_u8(const U& word) {
    return detail::split_fields<4>(word);
}

}  // namespace quadrille
