// IEEE 754 half floats: a sign, 5 exponent bits biased by 15, and 10 fraction bits.
#pragma once

#include <cstdint>

#include <quadrille/math/common.hpp>

namespace quadrille {

/// Shaders round to the nearest half float; attachment writes round toward zero.
enum class Rounding { nearest_even, toward_zero };

namespace detail {

inline constexpr std::uint32_t half_smallest_normal = 0x0400;
inline constexpr std::uint32_t half_largest = 0x7bff;  ///< 65504.
inline constexpr std::uint32_t half_infinity = 0x7c00;
inline constexpr std::uint32_t half_not_a_number = 0x7e00;

/// The difference between the two exponent biases, placed in a float's exponent field.
inline constexpr std::uint32_t half_rebias = (127U - 15U) << 23U;

/// The exact value of the half float in the low 16 bits. The other bits are ignored.
template <UintScalar U>
Like<U, float> half_to_float(const U& bits) {
    const U magnitude = bits & 0x7fffU;
    // Rebiasing twice takes the half's top exponent, that of infinity and NaN, to the float's.
    const U rebias = select(magnitude < half_infinity, half_rebias, 2 * half_rebias);
    const auto normal = bitcast<float>((magnitude << 13U) + rebias);
    const auto subnormal = to_float(to_int(magnitude)) * 0x1p-24f;
    return flip_sign(select(magnitude < half_smallest_normal, subnormal, normal),
                     (bits << 16U) & sign_bit);
}

/// The half float for `x`, in the low 16 bits. Every NaN gives 0x7e00. A finite `x` that is too
/// large gives infinity when rounding to nearest, and 65504 when rounding toward zero.
template <Rounding R, FloatScalar F>
Like<F, std::uint32_t> float_to_half(const F& x) {
    using U = Like<F, std::uint32_t>;
    const F size = abs(x);
    const U rebiased = bitcast<std::uint32_t>(size) - half_rebias;
    // A subnormal half is a count of steps of 2^−24. The bound keeps the conversion defined.
    const F steps = min(size, 0x1p-14f) * 0x1p24f;
    const U magnitude = [&] {
        if constexpr (R == Rounding::nearest_even) {
            // Just under half a step, or exactly half if the kept part is odd: ties go to even.
            const U rounded = (rebiased + 0xfffU + ((rebiased >> 13U) & 1U)) >> 13U;
            return select(size < 0x1p-14f, to_uint(nearest_int(steps)),
                          min(rounded, half_infinity));
        } else {
            const U limit = select(size == infinity, half_infinity, half_largest);
            return select(size < 0x1p-14f, to_uint(convert<std::int32_t>(steps)),
                          min(rebiased >> 13U, limit));
        }
    }();
    const U sign_of_half = (bitcast<std::uint32_t>(x) & sign_bit) >> 16U;
    return select(size <= infinity, sign_of_half | magnitude, half_not_a_number);
}

}  // namespace detail
}  // namespace quadrille
