// To the engine, whatever a shader takes or returns is a list of 32-bit scalars. This flattens a
// type into that list.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <quadrille/resource/format.hpp>
#include <quadrille/shader/fields.hpp>
#include <quadrille/shader/tags.hpp>

namespace quadrille::detail {

template <class T>
inline constexpr ScalarType scalar_type = FloatScalar<T>     ? ScalarType::f32
                                          : UintScalar<T>    ? ScalarType::u32
                                          : IntegerScalar<T> ? ScalarType::i32
                                          : BoolScalar<T>    ? ScalarType::boolean
                                                             : ScalarType::unsupported;

struct TagSet {
    std::uint16_t bits = 0;

    [[nodiscard]] constexpr bool has(Tag tag) const {
        return (bits & TagSet{}.with(tag).bits) != 0;
    }
    [[nodiscard]] constexpr TagSet with(Tag tag) const {
        return {static_cast<std::uint16_t>(bits | 1U << static_cast<unsigned>(tag))};
    }
    constexpr bool operator==(const TagSet&) const = default;
};

/// One scalar of a flattened type.
struct Slot {
    ScalarType type = ScalarType::f32;
    TagSet tags{};
    std::uint8_t component = 0;   ///< Its place in its vector.
    std::uint8_t components = 1;  ///< The size of that vector, or 1 if it stands alone.

    constexpr bool operator==(const Slot&) const = default;
};

using Layout = std::span<const Slot>;

template <class T>
inline constexpr bool is_tagged = false;
template <class T, Tag Meaning>
inline constexpr bool is_tagged<Tagged<T, Meaning>> = true;

template <class T, Tag Meaning>
constexpr Tag tag_of(const Tagged<T, Meaning>* /*type*/) {
    return Meaning;
}

template <class T>
concept MatrixLike = requires(T m) {
    m.row(0);
    m.columns;
};
template <class T>
concept ArrayLike = requires(T a) {
    std::tuple_size<std::remove_const_t<T>>::value;
    a.data();
};
template <class T>
concept StructLike = std::is_class_v<T> && std::is_aggregate_v<T> && !std::is_union_v<T>;

/// Calls `visit(scalar)` for each scalar of `object`, in declaration order.
template <class T, class Visit>
[[gnu::always_inline, gnu::flatten]] constexpr void for_each_scalar(T& object, Visit& visit) {
    using Type = std::remove_const_t<T>;
    if constexpr (is_vec<Type>) {
        visit(object.x);
        visit(object.y);
        if constexpr (size_of < Type >> 2) visit(object.z);
        if constexpr (size_of < Type >> 3) visit(object.w);
    } else if constexpr (ForeignVec<Type> || ForeignMat<Type>) {
        const auto length = Type::length();
        QUADRILLE_UNROLL
        for (typename Type::length_type i = 0; i < length; ++i) for_each_scalar(object[i], visit);
    } else if constexpr (is_tagged<Type>) {
        for_each_scalar(object.value, visit);
    } else if constexpr (MatrixLike<T>) {
        for_each_scalar(object.columns, visit);
    } else if constexpr (ArrayLike<T>) {
        QUADRILLE_UNROLL
        for (auto& element : object) for_each_scalar(element, visit);
    } else if constexpr (StructLike<Type>) {
        with_fields(
            object, [&](auto&... fields)
                        __attribute__((always_inline)) { (for_each_scalar(fields, visit), ...); });
    } else {
        visit(object);
    }
}

template <class... T>
struct TypeList {};

/// The same walk over a type alone: calls `visit(slot, is_wide)`.
template <class T, class Visit>
constexpr void for_each_slot(Visit& visit, Slot slot = {}) {
    if constexpr (std::is_void_v<T>) {
        return;
    } else if constexpr (is_vec<T>) {
        for (slot.components = size_of<T>; slot.component < size_of<T>; ++slot.component) {
            for_each_slot<Component<T>>(visit, slot);
        }
    } else if constexpr (ForeignVec<T>) {
        for_each_slot<Vec<typename T::value_type, foreign_size<T>()>>(visit, slot);
    } else if constexpr (ForeignMat<T>) {
        using Columns = std::array<typename T::col_type, foreign_size<typename T::row_type>()>;
        for_each_slot<Columns>(visit, slot);
    } else if constexpr (is_tagged<T>) {
        slot.tags = slot.tags.with(tag_of(static_cast<T*>(nullptr)));
        for_each_slot<decltype(T::value)>(visit, slot);
    } else if constexpr (MatrixLike<T>) {
        for_each_slot<decltype(T::columns)>(visit, slot);
    } else if constexpr (ArrayLike<T>) {
        for (std::size_t i = 0; i < std::tuple_size_v<T>; ++i) {
            for_each_slot<typename T::value_type>(visit, slot);
        }
    } else if constexpr (StructLike<T> && field_count<T>() <= max_fields) {
        constexpr auto list = []<class... Fields>(Fields&...) { return TypeList<Fields...>{}; };
        [&]<class... Fields>(TypeList<Fields...>) {
            (for_each_slot<Fields>(visit, slot), ...);
        }(decltype(with_fields(std::declval<T&>(), list)){});
    } else {
        slot.type = scalar_type<T>;
        visit(slot, is_lanes<T>);
    }
}

struct Census {
    std::size_t plain = 0, wide = 0, unsupported = 0;
};

template <class T>
inline constexpr Census census = [] {
    Census count;
    auto visit = [&](Slot slot, bool wide) {
        ++(slot.type == ScalarType::unsupported ? count.unsupported
           : wide                               ? count.wide
                                                : count.plain);
    };
    for_each_slot<T>(visit);
    return count;
}();

/// Made only of float, int32_t, uint32_t and bool, plain or wide.
template <class T>
concept ShaderData = census<T>
.unsupported == 0;

template <class T>
inline constexpr auto layout_of = [] {
    std::array<Slot, census<T>.plain + census<T>.wide + census<T>.unsupported> slots{};
    std::size_t count = 0;
    auto visit = [&](Slot slot, bool /*wide*/) { slots[count++] = slot; };
    for_each_slot<T>(visit);
    return slots;
}();

/// Whether two types hold the same kinds of scalar in the same order, whatever their spelling.
template <class A, class B>
inline constexpr bool same_scalars = std::equal(layout_of<A>.begin(), layout_of<A>.end(),
                                                layout_of<B>.begin(), layout_of<B>.end(),
                                                [](Slot a, Slot b) { return a.type == b.type; });

template <class T>
struct Narrow {
    using Type = T;
};
template <class T>
struct Narrow<Lanes<T, Warp>> {
    using Type = T;
};
template <class T, std::size_t N>
struct Narrow<Vec<T, N>> {
    using Type = Vec<Element<T>, N>;
};
template <class T, std::size_t C, std::size_t R>
struct Narrow<Mat<T, C, R>> {
    using Type = Mat<Element<T>, C, R>;
};
template <class T, std::size_t N>
struct Narrow<std::array<T, N>> {
    using Type = std::array<typename Narrow<T>::Type, N>;
};

}  // namespace quadrille::detail
