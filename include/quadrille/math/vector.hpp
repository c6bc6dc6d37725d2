// Vectors of two to four scalars, plain or wide.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <quadrille/math/foreign.hpp>
#include <quadrille/math/scalar.hpp>

namespace quadrille {

template <class T, std::size_t N>
struct Vec;

namespace detail {

template <class T, std::size_t N>
struct Components;
template <class T>
struct Components<T, 2> {
    T x{}, y{};
};
template <class T>
struct Components<T, 3> {
    T x{}, y{}, z{};
};
template <class T>
struct Components<T, 4> {
    T x{}, y{}, z{}, w{};
};

template <class T>
struct VecTraits {
    using Component = T;
    static constexpr std::size_t size = 1;
};
template <class T, std::size_t N>
struct VecTraits<Vec<T, N>> {
    using Component = T;
    static constexpr std::size_t size = N;
};

template <class V>
using Component = typename VecTraits<V>::Component;
template <class V>
inline constexpr std::size_t size_of = VecTraits<V>::size;
template <class V>
inline constexpr bool is_vec = size_of<V> > 1;

/// Component I of a vector. A scalar stands for a vector with that value throughout.
template <std::size_t I, class V>
constexpr const Component<V>& component(const V& v) {
    if constexpr (is_vec<V>) {
        return v[I];
    } else {
        return v;
    }
}

/// Component I of several scalars and vectors laid end to end.
template <std::size_t I, class First, class... Rest>
constexpr const auto& concatenated(const First& first, const Rest&... rest) {
    if constexpr (I < size_of<First>) {
        return component<I>(first);
    } else {
        return concatenated<I - size_of<First>>(rest...);
    }
}

/// Constructors also take doubles, so that `Vec3{0.5, 1, 0}` works: rounding one is harmless.
template <class From, class T>
concept Initialises = std::same_as<From, T> || Broadcastable<From, Element<T>> ||
    (std::same_as<From, double>&& FloatScalar<T>);

template <class T, class From>
constexpr T initialise(const From& value) {
    if constexpr (is_lanes<From>) {
        return value;
    } else {
        return T(static_cast<Element<T>>(value));
    }
}

/// The swizzle "zyx" or "bgr" as a template argument.
template <std::size_t Length>
struct Swizzle {
    std::array<std::size_t, Length - 1> indices{};

    consteval Swizzle(const char (&letters)[Length]) {  // NOLINT(*-avoid-c-arrays)
        for (std::size_t i = 0; i + 1 < Length; ++i) {
            while ("xyzw"[indices[i]] != letters[i] && "rgba"[indices[i]] != letters[i])
                ++indices[i];
        }
    }
};

}  // namespace detail

/// A scalar or a vector, plain or wide: what the component-wise functions take. Doubles are left
/// out, since a plain shader would compute in them and a wide one could not.
template <class V>
concept Operand = Scalar<detail::Component<V>>;
template <class V>
concept FloatOperand = FloatScalar<detail::Component<V>>;
template <class V>
concept IntegerOperand = IntegerScalar<detail::Component<V>>;

template <class T, std::size_t N>
struct Vec : detail::Components<T, N> {
    constexpr Vec() = default;
    constexpr Vec(const Vec&) = default;
    ~Vec() = default;

    /// From scalars and vectors that have N components in all: `Vec4{position, 0, 1}`.
    template <class... Parts>
    requires((detail::size_of<Parts> + ... + 0) == N &&
             (detail::Initialises<detail::Component<Parts>, T> &&
              ...)) constexpr Vec(const Parts&... parts)
        : Vec(std::make_index_sequence<N>{}, parts...) {}

    /// The same value in every component.
    template <detail::Initialises<T> Value>
    constexpr explicit Vec(const Value& value)
        : Vec(std::make_index_sequence<N>{}, value, value, value, value) {}

    /// GLM's vectors convert both ways.
    template <detail::ForeignVecOf<N> V>
    requires detail::Initialises<typename V::value_type, T>
    constexpr Vec(const V& v)
        : Vec([&]<std::size_t... I>(std::index_sequence<I...>) {
              return Vec{v[I]...};
          }(std::make_index_sequence<N>{})) {}

    template <detail::ForeignVecOf<N> V>
    requires std::same_as<typename V::value_type, T>
    constexpr operator V() const {
        return [this]<std::size_t... I>(std::index_sequence<I...>) { return V{(*this)[I]...}; }
        (std::make_index_sequence<N>{});
    }

    constexpr const T& operator[](std::size_t i) const& { return at(*this, i); }
    constexpr T& operator[](std::size_t i) & { return at(*this, i); }

    /// Any selection of components: `v.swizzle<"zyx">()`.
    template <detail::Swizzle Letters>
    [[nodiscard]] constexpr auto swizzle() const {
        return [this]<std::size_t... I>(std::index_sequence<I...>) {
            static_assert(((Letters.indices[I] < N) && ...), "The vector has no such component.");
            return Vec<T, sizeof...(I)>{(*this)[Letters.indices[I]]...};
        }
        (std::make_index_sequence<Letters.indices.size()>{});
    }
    [[nodiscard]] constexpr Vec<T, 2> xy() const { return {this->x, this->y}; }
    [[nodiscard]] constexpr Vec<T, 2> xz() const { return {this->x, this->z}; }
    [[nodiscard]] constexpr Vec<T, 2> zw() const { return {this->z, this->w}; }
    [[nodiscard]] constexpr Vec<T, 3> xyz() const { return {this->x, this->y, this->z}; }
    [[nodiscard]] constexpr Vec<T, 3> rgb() const { return xyz(); }

    constexpr Vec& operator=(const Vec&) & = default;
    constexpr Vec& operator+=(const Operand auto& b) & { return *this = *this + b; }
    constexpr Vec& operator-=(const Operand auto& b) & { return *this = *this - b; }
    constexpr Vec& operator*=(const Operand auto& b) & { return *this = *this * b; }
    constexpr Vec& operator/=(const Operand auto& b) & { return *this = *this / b; }
    constexpr Vec& operator%=(const Operand auto& b) & { return *this = *this % b; }
    constexpr Vec& operator&=(const Operand auto& b) & { return *this = *this & b; }
    constexpr Vec& operator|=(const Operand auto& b) & { return *this = *this | b; }
    constexpr Vec& operator^=(const Operand auto& b) & { return *this = *this ^ b; }
    constexpr Vec& operator<<=(const Operand auto& b) & { return *this = *this << b; }
    constexpr Vec& operator>>=(const Operand auto& b) & { return *this = *this >> b; }

    // GLSL's `color.rgb *= 0.5` must not compile and then do nothing.
    void operator=(const Operand auto& /*b*/) && { refuse_temporary(); }  // NOLINT(*-assign*)
    void operator+=(const Operand auto& /*b*/) && { refuse_temporary(); }
    void operator-=(const Operand auto& /*b*/) && { refuse_temporary(); }
    void operator*=(const Operand auto& /*b*/) && { refuse_temporary(); }
    void operator/=(const Operand auto& /*b*/) && { refuse_temporary(); }

private:
    static void refuse_temporary() {
        static_assert(detail::never<T>,
                      "A swizzle is a copy, so assigning to it would change nothing. "
                      "Assign the whole vector, as in color = Vec4{color.rgb() * 0.5f, color.w}.");
    }

    template <std::size_t... I, class... Parts>
    constexpr explicit Vec(std::index_sequence<I...> /*indices*/, const Parts&... parts)
        : detail::Components<T, N>{detail::initialise<T>(detail::concatenated<I>(parts...))...} {}

    static constexpr auto& at(auto& self, std::size_t i) {
        if constexpr (N > 3) {
            if (i == 3) return self.w;
        }
        if constexpr (N > 2) {
            if (i == 2) return self.z;
        }
        return i == 1 ? self.y : self.x;
    }
};

using Vec2 = Vec<float, 2>;
using Vec3 = Vec<float, 3>;
using Vec4 = Vec<float, 4>;
using IVec2 = Vec<std::int32_t, 2>;
using IVec3 = Vec<std::int32_t, 3>;
using IVec4 = Vec<std::int32_t, 4>;
using UVec2 = Vec<std::uint32_t, 2>;
using UVec3 = Vec<std::uint32_t, 3>;
using UVec4 = Vec<std::uint32_t, 4>;

namespace detail {

template <class S>
inline constexpr int rank = is_lanes<S>      ? 4
                            : FloatScalar<S> ? 3
                            : UintScalar<S>  ? 2
                            : IntScalar<S>   ? 1
                                             : 0;

/// The type in which mixed scalars meet: wide if any is, else float, else unsigned, else signed.
template <class First, class... Rest>
struct CommonScalar {
    using Type = First;
};
template <class A, class B, class... Rest>
struct CommonScalar<A, B, Rest...>
    : CommonScalar<std::conditional_t<(rank<A> >= rank<B>), A, B>, Rest...> {};

template <class... Operands>
using Common = typename CommonScalar<Component<Operands>...>::Type;

/// `x` as a `To`, without a copy if it is one.
template <class To, class From>
constexpr decltype(auto) promote(const From& x) {
    if constexpr (std::same_as<To, From>) {
        return (x);
    } else {
        return To(x);
    }
}

template <std::size_t I, class F, class... Operands>
constexpr auto call_with_component(const F& f, const Operands&... operands) {
    return f(component<I>(operands)...);
}

/// `f` applied to each component. Scalars among the operands go to every call.
template <class F, class... Operands>
constexpr auto map(const F& f, const Operands&... operands) {
    constexpr std::size_t n = std::max({size_of<Operands>...});
    static_assert(((size_of<Operands> == n || !is_vec<Operands>)&&...),
                  "These vectors have different sizes.");
    if constexpr (n == 1) {
        return f(operands...);
    } else {
        return [&]<std::size_t... I>(std::index_sequence<I...>) {
            using Result = decltype(call_with_component<0>(f, operands...));
            return Vec<Result, n>{call_with_component<I>(f, operands...)...};
        }
        (std::make_index_sequence<n>{});
    }
}

/// `map`, with the components first brought to their common type.
template <class F, class... Operands>
constexpr auto lift(const F& f, const Operands&... operands) {
    return map([&f](const auto&... x) { return f(promote<Common<Operands...>>(x)...); },
               operands...);
}

/// True unless the operands are scalars of one type, which a function's own definition takes.
template <class First, class... Rest>
concept NeedsLifting = is_vec<First> || !(std::same_as<First, Rest> && ...);

}  // namespace detail

/// Extends a function of like scalars to vectors, and to any mix of plain and wide operands.
#define QUADRILLE_LIFT(name)                                                              \
    template <Operand First, Operand... Rest>                                             \
    requires detail::NeedsLifting<First, Rest...>                                         \
    constexpr auto name(const First& first, const Rest&... rest) {                        \
        return detail::lift([](const auto&... x) { return name(x...); }, first, rest...); \
    }

// WGSL's integer operators for plain shaders, where C++'s own are undefined for some operands.

/// `a / b`, but `a` where an integer division would trap.
template <NumberScalar S>
constexpr S divide(const S& a, const S& b) {
    if constexpr (std::integral<S>) {
        if (b == 0 || (std::signed_integral<S> && a == S(INT32_MIN) && b == S(-1))) return a;
    }
    return a / b;
}

/// a − b·trunc(a / b), which has the sign of `a`. It is 0 where an integer division would trap.
template <NumberScalar S>
constexpr S modulo(const S& a, const S& b) {
    if constexpr (std::same_as<S, float>) {
        return a - b * trunc(a / b);
    } else if constexpr (std::integral<S>) {
        return b == 0 || (std::signed_integral<S> && b == S(-1)) ? 0 : a % b;
    } else {
        return a % b;
    }
}

/// `x << count`, with the count taken modulo 32.
template <IntegerScalar I>
constexpr I shift_left(const I& x, const I& count) {
    return x << (count & I(31));
}

/// `x >> count`, with the count taken modulo 32.
template <IntegerScalar I>
constexpr I shift_right(const I& x, const I& count) {
    return x >> (count & I(31));
}

QUADRILLE_LIFT(divide)
QUADRILLE_LIFT(modulo)

template <NumberScalar To, class T, std::size_t N>
constexpr auto bitcast(const Vec<T, N>& v) {
    return detail::map([](const T& x) { return bitcast<To>(x); }, v);
}

// The count takes the type of what is shifted: an unsigned one must not make that lose its sign.
#define QUADRILLE_LIFT_SHIFT(name, symbol)                                              \
    template <IntegerOperand X, IntegerOperand Count>                                   \
    requires detail::NeedsLifting<X, Count>                                             \
    constexpr auto name(const X& x, const Count& count) {                               \
        return detail::lift([](const auto& a, const auto& n) { return name(a, n); }, x, \
                            bitcast<detail::Element<detail::Component<X>>>(count));     \
    }                                                                                   \
    template <IntegerOperand X, IntegerOperand Count>                                   \
    requires(detail::is_vec<X> || detail::is_vec<Count> ||                              \
             (detail::is_lanes<Count> && !std::same_as<X, Count>)) constexpr auto       \
    operator symbol(const X& x, const Count& count) {                                   \
        return name(x, count);                                                          \
    }
QUADRILLE_LIFT_SHIFT(shift_left, <<)
QUADRILLE_LIFT_SHIFT(shift_right, >>)
#undef QUADRILLE_LIFT_SHIFT

namespace detail {

/// `op` on the bits of signed integers, so that it wraps as WGSL's does.
template <class S, class Op>
constexpr S wrapping(const S& a, const S& b, Op op) {
    static_assert(!BoolScalar<S>, "Bools have no arithmetic. Use to_int() or to_float() first.");
    if constexpr (std::signed_integral<S>) {
        return static_cast<S>(op(static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b)));
    } else {
        return op(a, b);
    }
}

}  // namespace detail

#define QUADRILLE_OPERATOR(symbol, ...)                                                     \
    template <Operand A, Operand B>                                                         \
    requires(detail::is_vec<A> || detail::is_vec<B>) constexpr auto operator symbol(        \
        const A& left, const B& right) {                                                    \
        return detail::lift([](const auto& a, const auto& b) { return __VA_ARGS__; }, left, \
                            right);                                                         \
    }
QUADRILLE_OPERATOR(+, detail::wrapping(a, b, [](const auto& x, const auto& y) { return x + y; }))
QUADRILLE_OPERATOR(-, detail::wrapping(a, b, [](const auto& x, const auto& y) { return x - y; }))
QUADRILLE_OPERATOR(*, detail::wrapping(a, b, [](const auto& x, const auto& y) { return x * y; }))
QUADRILLE_OPERATOR(/, divide(a, b))
QUADRILLE_OPERATOR(%, modulo(a, b))
QUADRILLE_OPERATOR(&, (a & b))
QUADRILLE_OPERATOR(|, a | b)
QUADRILLE_OPERATOR(^, a ^ b)
QUADRILLE_OPERATOR(<, a < b)
QUADRILLE_OPERATOR(<=, a <= b)
QUADRILLE_OPERATOR(>, a > b)
QUADRILLE_OPERATOR(>=, a >= b)
QUADRILLE_OPERATOR(&&, (a && b))
QUADRILLE_OPERATOR(||, a || b)
#undef QUADRILLE_OPERATOR

namespace detail {

template <class A, class B>
concept MeetsDouble = (is_vec<A> || is_lanes<A>)&&Operand<A>&& std::same_as<B, double>;

/// Reports a double, and then stands in for it, so that no more errors follow.
template <class T>
constexpr decltype(auto) refuse_double(const T& x) {
    if constexpr (std::same_as<T, double>) {
        static_assert(never<T>, "Shaders compute in floats, not doubles: write 0.5f for 0.5.");
        return static_cast<float>(x);
    } else {
        return (x);
    }
}

}  // namespace detail

#define QUADRILLE_REFUSE_DOUBLE(symbol)                                             \
    template <class A, class B>                                                     \
    requires(detail::MeetsDouble<A, B> || detail::MeetsDouble<B, A>) constexpr auto \
    operator symbol(const A& a, const B& b) {                                       \
        return detail::refuse_double(a) symbol detail::refuse_double(b);            \
    }
QUADRILLE_REFUSE_DOUBLE(+)
QUADRILLE_REFUSE_DOUBLE(-)
QUADRILLE_REFUSE_DOUBLE(*)
QUADRILLE_REFUSE_DOUBLE(/)
QUADRILLE_REFUSE_DOUBLE(<)
QUADRILLE_REFUSE_DOUBLE(<=)
QUADRILLE_REFUSE_DOUBLE(>)
QUADRILLE_REFUSE_DOUBLE(>=)
#undef QUADRILLE_REFUSE_DOUBLE

template <class T, std::size_t N>
constexpr Vec<T, N> operator-(const Vec<T, N>& v) {
    if constexpr (std::integral<T>) {
        return T{} - v;
    } else {
        return detail::map([](const T& x) { return -x; }, v);
    }
}

template <class T, std::size_t N>
constexpr Vec<T, N> operator~(const Vec<T, N>& v) {
    return detail::map([](const T& x) { return ~x; }, v);
}

template <BoolScalar T, std::size_t N>
constexpr Vec<T, N> operator!(const Vec<T, N>& v) {
    return detail::map([](const T& x) { return !x; }, v);
}

/// Whether every component is true. It never looks across lanes.
template <BoolScalar B, std::size_t N>
constexpr B all(const Vec<B, N>& v) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) { return (v[I] && ...); }
    (std::make_index_sequence<N>{});
}

/// Whether some component is true. It never looks across lanes.
template <BoolScalar B, std::size_t N>
constexpr B any(const Vec<B, N>& v) {
    return !all(!v);
}

/// Compares component by component, where `==` compares whole vectors.
template <Operand A, Operand B>
constexpr auto equal(const A& left, const B& right) {
    return detail::lift([](const auto& a, const auto& b) { return a == b; }, left, right);
}

template <class A, class B, std::size_t N>
constexpr auto operator==(const Vec<A, N>& a, const Vec<B, N>& b) {
    return all(equal(a, b));
}

template <class A, class B, std::size_t N>
constexpr auto operator!=(const Vec<A, N>& a, const Vec<B, N>& b) {
    return !all(equal(a, b));
}

template <Operand Condition, Operand A, Operand B>
requires(detail::NeedsLifting<A, B> ||
         !std::same_as<Condition, detail::Like<A, bool>>) constexpr auto select(const Condition&
                                                                                    condition,
                                                                                const A& if_true,
                                                                                const B& if_false) {
    using Side = detail::Common<A, B>;
    using S = std::conditional_t<detail::is_lanes<Side>, Side,
                                 detail::Like<detail::Component<Condition>, Side>>;
    return detail::map(
        [](const auto& c, const auto& a, const auto& b) {
            return select<S>(c, detail::promote<S>(a), detail::promote<S>(b));
        },
        condition, if_true, if_false);
}

QUADRILLE_LIFT(min)
QUADRILLE_LIFT(max)
QUADRILLE_LIFT(fma)
QUADRILLE_LIFT(sqrt)
QUADRILLE_LIFT(floor)
QUADRILLE_LIFT(ceil)
QUADRILLE_LIFT(trunc)
QUADRILLE_LIFT(round)

}  // namespace quadrille
