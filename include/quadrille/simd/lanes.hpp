// One value per lane, for a fixed number of lanes that advance in lockstep.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <quadrille/simd/register.hpp>
#include <quadrille/simd/several.hpp>

namespace quadrille {

/// The lanes that run a wide shader together. No shader can observe how many there are.
struct Warp {
    static constexpr std::size_t size = 4 * simd::register_size;
};

namespace detail {

/// Bit i stands for lane i.
using LaneBits = std::uint64_t;

template <class Shape>
inline constexpr LaneBits every_lane = ~LaneBits{0} >> (64 - Shape::size);

/// For a `static_assert` that fails only when its template is used.
template <class...>
inline constexpr bool never = false;

class Trace;

/// Which lanes of the running warp take part in the current statement.
struct Flow {
    bool divergent = false;                ///< Inside a `branch` or `loop`.
    LaneBits active = every_lane<Warp>;    ///< Narrowed by `branch` and `loop`.
    LaneBits writable = every_lane<Warp>;  ///< Without helper lanes and discarded ones.
    bool has_quads = false;  ///< Only a fragment shader's lanes are neighbouring pixels.
    bool may_store = true;   ///< False where the engine may skip or add invocations.
    Trace* trace = nullptr;  ///< Set while a fragment shader is being inspected.
    const void* last_texture = nullptr;  ///< The large one that this warp read last.
};

constinit inline thread_local Flow flow{};

/// What may be broadcast to lanes of `T`: itself or an integer, but never a double.
template <class From, class T>
concept Broadcastable = std::same_as<From, T> ||
    (std::integral<From> && !std::same_as<From, bool> && !std::same_as<T, bool>);

}  // namespace detail

/// `Shape::size` values of `T`, which is float, int32_t, uint32_t or bool. Shaders spell it
/// `Wide<T>`. Integer operators follow WGSL: they wrap, x / 0 is x, x % 0 is 0, and shift counts
/// are taken modulo 32.
template <class T, class Shape = Warp>
class Lanes {
public:
    using Register = simd::Register<T>;
    using Mask = Lanes<bool, Shape>;
    static constexpr std::size_t register_count = Shape::size / simd::register_size;

    Lanes() : Lanes(T{}) {}

    /// The same value in every lane.
    template <detail::Broadcastable<T> From>
    Lanes(From value)
        : Lanes(Each{},
                [filled = fill(static_cast<T>(value))](std::size_t /*i*/) { return filled; }) {
        static_assert(!(std::same_as<Lanes, Lanes<std::int32_t, Warp>> &&
                        std::is_unsigned_v<From> && sizeof(From) >= sizeof(T)),
                      "This mixes a signed wide value with an unsigned number, which in a plain "
                      "shader would make both unsigned. Use to_int() or to_uint() on one.");
        static_assert(!(std::same_as<Shape, Warp> && std::integral<T> && std::is_signed_v<From> &&
                        sizeof(From) > sizeof(T)),
                      "This number has 64 bits, and a plain shader would compute in those. Cast "
                      "it, or give a large constant the suffix U.");
    }

    // Copying register by register keeps compilers from moving a struct of lanes through memory.
    Lanes(const Lanes& other) : Lanes(Each{}, [&](std::size_t i) { return other.part(i); }) {}
    ~Lanes() = default;

    /// In a shader, inside `branch` or `loop`, lanes that are not taking part keep their value.
    Lanes& operator=(const Lanes& other) & {
        if (std::same_as<Shape, Warp> && detail::flow.divergent) {
            detail::repeat<register_count>([&](std::size_t i) {
                registers_[i] =
                    simd::select(part_of(detail::flow.active, i), other.part(i), registers_[i]);
            });
        } else {
            detail::repeat<register_count>([&](std::size_t i) { registers_[i] = other.part(i); });
        }
        return *this;
    }

    explicit operator bool() const requires std::same_as<T, bool> {
        static_assert(
            detail::never<T>,
            "The lanes of a wide condition can disagree, so it cannot steer if, while or ?:. "
            "Use branch(), loop() or select().");
        return false;
    }

    // The engine's access to the lanes. Shaders have no use for these. -------------------------

    /// Register i is `make(i)`.
    template <class F>
    static Lanes from_parts(F make) {
        return Lanes(Each{}, make);
    }

    /// `op` applied to each register of the operands.
    template <class F, class... Operands>
    static Lanes apply(F op, const Operands&... operands) {
        return from_parts([&](std::size_t i) { return op(operands.part(i)...); });
    }

    [[nodiscard]] Register part(std::size_t i) const { return registers_[i]; }

    static simd::Bools part_of(detail::LaneBits bits, std::size_t i) {
        return simd::from_bits(static_cast<std::uint32_t>(bits >> (i * simd::register_size)));
    }

    // Operators. A plain operand on either side is broadcast. -----------------------------------

    friend Lanes operator+(const Lanes& a, const Lanes& b) {
        return apply([](Register x, Register y) { return x + y; }, a, b);
    }
    friend Lanes operator-(const Lanes& a, const Lanes& b) {
        return apply([](Register x, Register y) { return x - y; }, a, b);
    }
    friend Lanes operator*(const Lanes& a, const Lanes& b) {
        return apply([](Register x, Register y) { return x * y; }, a, b);
    }
    friend Lanes operator/(const Lanes& a, const Lanes& b) { return apply(divide, a, b); }
    friend Lanes operator%(const Lanes& a, const Lanes& b) {
        if constexpr (std::same_as<T, float>) {
            return a - b * apply([](Register x) { return simd::trunc(x); }, a / b);
        } else {
            return apply(
                [](Register x, Register y) { return x - divide(x, y) * safe_divisor(x, y); }, a, b);
        }
    }
    friend Lanes operator-(const Lanes& a) {
        return apply([](Register x) { return simd::from_raw<Register>(-simd::raw<Wrapping>(x)); },
                     a);
    }

    friend Lanes operator&(const Lanes& a, const Lanes& b) {
        return apply([](Register x, Register y) { return x & y; }, a, b);
    }
    friend Lanes operator|(const Lanes& a, const Lanes& b) {
        return apply([](Register x, Register y) { return x | y; }, a, b);
    }
    friend Lanes operator^(const Lanes& a, const Lanes& b) {
        return apply(
            [](Register x, Register y) {
                if constexpr (std::same_as<T, bool>) {
                    return simd::select(x, ~y, y);
                } else {
                    return x ^ y;
                }
            },
            a, b);
    }
    friend Lanes operator~(const Lanes& a) {
        return apply([](Register x) { return ~x; }, a);
    }
    friend Lanes operator<<(const Lanes& a, const Lanes& b) {
        return apply(
            [](Register x, Register n) {
                return simd::from_raw<Register>(simd::raw<Wrapping>(x)
                                                << (simd::raw<Wrapping>(n) & 31));
            },
            a, b);
    }
    friend Lanes operator>>(const Lanes& a, const Lanes& b) {
        return apply(
            [](Register x, Register n) {
                return simd::from_raw<Register>(simd::raw<T>(x) >> (simd::raw<T>(n) & 31));
            },
            a, b);
    }
    friend Lanes operator<<(const Lanes& a, std::integral auto n) {
        return apply(
            [n](Register x) {
                return simd::from_raw<Register>(simd::raw<Wrapping>(x) << static_cast<int>(n & 31));
            },
            a);
    }
    friend Lanes operator>>(const Lanes& a, std::integral auto n) {
        return apply(
            [n](Register x) {
                return simd::from_raw<Register>(simd::raw<T>(x) >> static_cast<int>(n & 31));
            },
            a);
    }

    friend Mask operator==(const Lanes& a, const Lanes& b) {
        if constexpr (std::same_as<T, bool>) {
            return ~(a ^ b);
        } else {
            return Mask::apply(
                [](Register x, Register y) { return simd::reinterpret<simd::Bools>(x == y); }, a,
                b);
        }
    }
    friend Mask operator!=(const Lanes& a, const Lanes& b) { return ~(a == b); }
    friend Mask operator<(const Lanes& a, const Lanes& b) {
        return Mask::apply([](Register x, Register y) { return simd::less(x, y); }, a, b);
    }
    friend Mask operator<=(const Lanes& a, const Lanes& b) {
        return Mask::apply([](Register x, Register y) { return simd::less_equal(x, y); }, a, b);
    }
    friend Mask operator>(const Lanes& a, const Lanes& b) { return b < a; }
    friend Mask operator>=(const Lanes& a, const Lanes& b) { return b <= a; }

    // Unlike the built-in operators, these evaluate both sides.
    friend Mask operator&&(const Lanes& a, const Lanes& b) { return a & b; }
    friend Mask operator||(const Lanes& a, const Lanes& b) { return a | b; }
    friend Mask operator!(const Lanes& a) { return ~a; }

    Lanes& operator+=(const Lanes& b) & { return *this = *this + b; }
    Lanes& operator-=(const Lanes& b) & { return *this = *this - b; }
    Lanes& operator*=(const Lanes& b) & { return *this = *this * b; }
    Lanes& operator/=(const Lanes& b) & { return *this = *this / b; }
    Lanes& operator%=(const Lanes& b) & { return *this = *this % b; }
    Lanes& operator&=(const Lanes& b) & { return *this = *this & b; }
    Lanes& operator|=(const Lanes& b) & { return *this = *this | b; }
    Lanes& operator^=(const Lanes& b) & { return *this = *this ^ b; }
    Lanes& operator<<=(const auto& count) & { return *this = *this << count; }
    Lanes& operator>>=(const auto& count) & { return *this = *this >> count; }

private:
    using Wrapping = std::conditional_t<std::same_as<T, float>, float, std::uint32_t>;
    struct Each {};

    template <class F>
    Lanes(Each /*tag*/, F make) : Lanes(std::make_index_sequence<register_count>{}, make) {}

    template <std::size_t... I, class F>
    Lanes(std::index_sequence<I...> /*parts*/, F make) : registers_{Register(make(I))...} {}

    static Register fill(T value) {
        if constexpr (std::same_as<T, bool>) {
            return simd::from_bits(value ? ~0U : 0U);
        } else {
            return Register(value);
        }
    }

    /// One in place of the divisors that would trap, which yields WGSL's results for them.
    static Register safe_divisor(Register x, Register y) {
        auto traps = y == Register(0);
        if constexpr (std::is_signed_v<T>) {
            traps = traps | ((x == Register(INT32_MIN)) & (y == Register(-1)));
        }
        return simd::select(simd::reinterpret<simd::Bools>(traps), Register(1), y);
    }

    static Register divide(Register x, Register y) {
        if constexpr (std::same_as<T, float>) {
            return simd::divide(x, y);
        } else {
            return simd::from_raw<Register>(simd::raw<T>(x) / simd::raw<T>(safe_divisor(x, y)));
        }
    }

    // Never changed through const. But GCC 12 keeps a const struct in memory, not registers, unless
    // it has a mutable member.
    mutable detail::Several<Register, register_count> registers_;
};

namespace detail {

template <class T, class Shape>
Lanes<T, Shape> load_lanes(const void* from) {
    return Lanes<T, Shape>::from_parts([from](std::size_t i) {
        return simd::Register<T>::load_unaligned(static_cast<const T*>(from) +
                                                 i * simd::register_size);
    });
}

template <class T, class Shape>
void store_lanes(void* to, const Lanes<T, Shape>& lanes) {
    repeat<Lanes<T, Shape>::register_count>([&](std::size_t i) {
        lanes.part(i).store_unaligned(static_cast<T*>(to) + i * simd::register_size);
    });
}

template <class T, class Shape>
std::array<T, Shape::size> to_array(const Lanes<T, Shape>& lanes) {
    std::array<T, Shape::size> values;
    store_lanes(values.data(), lanes);
    return values;
}

/// Lane i is `value_of(i)`.
template <class T, class Shape, class F>
Lanes<T, Shape> generate_lanes(F value_of) {
    return Lanes<T, Shape>::from_parts([&](std::size_t i) {
        return simd::generate<T>(
            [&](std::size_t j) { return value_of(i * simd::register_size + j); });
    });
}

template <class Shape>
LaneBits to_bits(const Lanes<bool, Shape>& mask) {
    LaneBits bits = 0;
    repeat<Lanes<bool, Shape>::register_count>([&](std::size_t i) {
        bits |= LaneBits{simd::to_bits(mask.part(i))} << (i * simd::register_size);
    });
    return bits;
}

template <class Shape>
Lanes<bool, Shape> from_bits(LaneBits bits) {
    using Mask = Lanes<bool, Shape>;
    return Mask::from_parts([bits](std::size_t i) { return Mask::part_of(bits, i); });
}

template <std::size_t A, std::size_t B, std::size_t C, std::size_t D, class T, class Shape>
Lanes<T, Shape> quad_shuffle(const Lanes<T, Shape>& x) {
    return Lanes<T, Shape>::apply([](auto part) { return simd::quad_shuffle<A, B, C, D>(part); },
                                  x);
}

}  // namespace detail
}  // namespace quadrille
