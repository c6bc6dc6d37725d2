// WGSL's functions on the bits of integers. Bit 0 is the least significant, and a result has the
// type of the first operand.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <quadrille/math/geometric.hpp>

namespace quadrille {

namespace detail {

/// `bits`, signed if `Model` is.
template <IntegerOperand Model, class Bits>
constexpr auto signed_like(const Bits& bits) {
    return bitcast<Element<Component<Model>>>(bits);
}

/// The position of the highest 1, or all ones if there is none.
template <UintScalar U>
constexpr U highest_one(const U& bits) {
    // A float's exponent is that position. Clearing the next bit down keeps it from rounding up.
    const U exponent = bitcast<std::uint32_t>(to_float(bits & ~(bits >> 1U))) >> 23U;
    return select(bits == 0U, ~0U, exponent - 127U);
}

/// Exchanges each group of `width` bits in `lower` with the group above it.
template <UintScalar U>
constexpr U swap_bit_groups(const U& bits, std::uint32_t width, std::uint32_t lower) {
    return ((bits & lower) << width) | ((bits >> width) & lower);
}

}  // namespace detail

template <IntegerScalar I>
constexpr I count_one_bits(const I& x) {
    // Counts within groups of 2, 4 and 8 bits. The product sums the four bytes into the top one.
    const auto bits = to_uint(x);
    const auto pairs = bits - ((bits >> 1U) & 0x5555'5555U);
    const auto nibbles = (pairs & 0x3333'3333U) + ((pairs >> 2U) & 0x3333'3333U);
    const auto bytes = (nibbles + (nibbles >> 4U)) & 0x0f0f'0f0fU;
    return detail::signed_like<I>((bytes * 0x0101'0101U) >> 24U);
}
QUADRILLE_LIFT(count_one_bits)

/// The position of the highest 1, or in a negative number of the highest 0. All ones if none.
template <IntegerScalar I>
constexpr I first_leading_bit(const I& x) {
    if constexpr (UintScalar<I>) {
        return detail::highest_one(x);
    } else {
        return to_int(detail::highest_one(to_uint(x ^ (x >> 31))));
    }
}
QUADRILLE_LIFT(first_leading_bit)

/// The position of the lowest 1, or all ones if there is none.
template <IntegerScalar I>
constexpr I first_trailing_bit(const I& x) {
    const auto bits = to_uint(x);
    return detail::signed_like<I>(detail::highest_one(bits & (0U - bits)));
}
QUADRILLE_LIFT(first_trailing_bit)

/// 32 for zero.
template <IntegerScalar I>
constexpr I count_leading_zeros(const I& x) {
    return detail::signed_like<I>(31U - detail::highest_one(to_uint(x)));
}
QUADRILLE_LIFT(count_leading_zeros)

/// 32 for zero.
template <IntegerScalar I>
constexpr I count_trailing_zeros(const I& x) {
    return detail::signed_like<I>(min(first_trailing_bit(to_uint(x)), 32U));
}
QUADRILLE_LIFT(count_trailing_zeros)

template <IntegerScalar I>
constexpr I reverse_bits(const I& x) {
    const auto in_pairs = detail::swap_bit_groups(to_uint(x), 1, 0x5555'5555);
    const auto in_nibbles = detail::swap_bit_groups(in_pairs, 2, 0x3333'3333);
    const auto in_bytes = detail::swap_bit_groups(in_nibbles, 4, 0x0f0f'0f0f);
    const auto in_halves = detail::swap_bit_groups(in_bytes, 8, 0x00ff'00ff);
    return detail::signed_like<I>(detail::swap_bit_groups(in_halves, 16, 0x0000'ffff));
}
QUADRILLE_LIFT(reverse_bits)

/// `count` bits from `offset` upwards, sign-extended if `x` is signed. The field ends at bit 31.
template <IntegerOperand V, IntegerScalar Offset, IntegerScalar Count>
constexpr auto extract_bits(const V& x, const Offset& offset, const Count& count) {
    const auto start = min(to_uint(offset), 32U);
    const auto width = min(to_uint(count), 32U - start);
    const auto at_top = detail::signed_like<V>(shift_left(to_uint(x), 32U - start - width));
    return select(width == 0U, 0, shift_right(at_top, detail::signed_like<V>(32U - width)));
}

/// `x`, with the low `count` bits of `field` from `offset` upwards. The field ends at bit 31.
template <IntegerOperand V, IntegerOperand Field, IntegerScalar Offset, IntegerScalar Count>
constexpr auto insert_bits(const V& x, const Field& field, const Offset& offset,
                           const Count& count) {
    const auto ones_from = [](const auto& bit) {
        return select(bit < 32U, shift_left(~0U, bit), 0U);
    };
    const auto start = min(to_uint(offset), 32U);
    const auto mask = ones_from(start) & ~ones_from(start + min(to_uint(count), 32U));
    return detail::signed_like<V>((to_uint(x) & ~mask) |
                                  (shift_left(to_uint(field), start) & mask));
}

namespace detail {

/// The N equal fields of `word`, lowest first, sign-extended if it is signed.
template <std::size_t N, IntegerScalar I>
constexpr Vec<I, N> split_fields(const I& word) {
    constexpr std::size_t width = 32 / N;
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return Vec<I, N>{((word << (32 - width - Index * width)) >> (32 - width))...};
    }
    (std::make_index_sequence<N>{});
}

/// The low bits of the components side by side, with the first lowest.
template <IntegerScalar I, std::size_t N>
constexpr Like<I, std::uint32_t> join_fields(const Vec<I, N>& fields) {
    constexpr std::size_t width = 32 / N;
    constexpr std::uint32_t mask = (1U << width) - 1;
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return (((to_uint(fields[Index]) & mask) << (Index * width)) | ...);
    }
    (std::make_index_sequence<N>{});
}

}  // namespace detail

/// The dot product of two words' unsigned bytes.
template <UintScalar U>
constexpr U dot4_u8_packed(const U& a, const U& b) {
    return dot(detail::split_fields<4>(a), detail::split_fields<4>(b));
}
QUADRILLE_LIFT(dot4_u8_packed)

/// The dot product of two words' signed bytes, as a signed integer.
template <UintScalar U>
constexpr detail::Like<U, std::int32_t> dot4_i8_packed(const U& a, const U& b) {
    return dot(detail::split_fields<4>(to_int(a)), detail::split_fields<4>(to_int(b)));
}
QUADRILLE_LIFT(dot4_i8_packed)

}  // namespace quadrille
