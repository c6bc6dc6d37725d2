// Buffers and textures that shaders write. Helper lanes, discarded lanes and lanes outside the
// current `branch` write nothing, and a write beyond the end is dropped.
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>

#include <quadrille/resource/buffer.hpp>
#include <quadrille/shader/sampling.hpp>

namespace quadrille {

namespace detail {

[[noreturn]] void fail_undeclared_store(const Resource& resource);
[[noreturn]] void fail_atomic_per_warp(const Resource& resource);

/// Whether this thread is running a wide shader, where each plain value is shared by a whole warp.
constinit inline thread_local bool in_wide_shader = false;

/// The lanes that may write now.
inline LaneBits storing_lanes(const Resource& resource) {
    if (!flow.may_store) fail_undeclared_store(resource);
    return flow.active & flow.writable;
}

/// A function from a lane to its `value`, as the plain type `T`. All lanes go to memory at once,
/// which is far quicker than picking each out of its register.
template <class T, class V>
auto by_lane(const V& value) {
    constexpr std::size_t lanes = any_wide<V> ? Warp::size : 1;
    std::array<std::array<std::uint32_t, lanes>, layout_of<V>.size()> rows;
    auto take = [row = rows.begin()]<class S>(const S& scalar) mutable {
        if constexpr (is_lanes<S>) {
            store_lanes(row++->data(), bitcast<std::uint32_t>(scalar));
        } else {
            row++->fill(bitcast<std::uint32_t>(scalar));
        }
    };
    for_each_scalar(value, take);
    return [rows](std::size_t lane) {
        std::array<std::uint32_t, layout_of<V>.size()> words;
        QUADRILLE_UNROLL
        for (std::size_t k = 0; k < words.size(); ++k) words[k] = rows[k][lane % lanes];
        return std::bit_cast<T>(words);
    };
}

template <class T>
T with_canonical_nans(T value) {
    auto fix = []<class S>(S& scalar) {
        if constexpr (FloatScalar<S>) scalar = canonical(scalar);
    };
    for_each_scalar(value, fix);
    return value;
}

/// Calls `write(lane)` for each lane that may write, lowest first.
template <bool IsWide, class Write>
void for_each_storing_lane(const Resource& resource, Write write) {
    LaneBits lanes = storing_lanes(resource);
    if constexpr (!IsWide) lanes = lanes != 0 ? 1 : 0;
    for (; lanes != 0; lanes &= lanes - 1) write(static_cast<std::size_t>(std::countr_zero(lanes)));
}

/// `lookup` has the position and layer; `color` points to four scalars of the same spelling.
void store_texels(const AnyTexture& texture, const Lookup& lookup, const void* color, bool wide);
void check_can_store(const AnyTexture& texture);

/// A handle that is noted as written, not read, when it is copied with the bindings.
template <class Holder>
Holder for_storage(Holder resource) {
    resource.handle().access = Access::storage;
    return resource;
}

}  // namespace detail

/// A buffer that shaders may write. Holding one in the bindings declares that effect.
template <class T>
class Storage {
    static_assert(detail::is_all_words<T>,
                  "Storage holds floats, int32_t and uint32_t, alone or in vectors and structs.");

public:
    Storage(const Buffer<T>& buffer) : buffer_{detail::for_storage(buffer)} {}

    [[nodiscard]] std::size_t size() const { return buffer_.size(); }
    /// A copy of the element, which cannot be assigned to: use `store`.
    decltype(auto) operator[](const auto& index) const { return buffer_[index]; }
    template <class Result>
    [[nodiscard]] Result load(const IntegerScalar auto& index) const {
        return buffer_.template load<Result>(index);
    }

    template <IntegerScalar Index, class Value>
    void store(const Index& index, const Value& value) const {
        static_assert(detail::same_scalars<T, Value>,
                      "The value's type does not match the buffer's elements.");
        visit(
            index, [](T& element, std::size_t /*lane*/, const T& x) { element = x; },
            detail::with_canonical_nans(value));
    }

    // Atomics, on buffers of integers. Each returns what the element held before: 0 in a lane that
    // may not write.
    auto atomic_load(const auto& index) const {
        return exchange_with([](T old) { return old; }, index);
    }
    void atomic_store(const auto& index, const auto& value) const {
        exchange_with([](T /*old*/, T x) { return x; }, index, value);
    }
    auto atomic_exchange(const auto& index, const auto& value) const {
        return update([](T /*old*/, T x) { return x; }, index, value);
    }
    auto atomic_add(const auto& index, const auto& value) const {
        return update([](T old, T x) { return detail::wrapping(old, x, std::plus{}); }, index,
                      value);
    }
    auto atomic_sub(const auto& index, const auto& value) const {
        return update([](T old, T x) { return detail::wrapping(old, x, std::minus{}); }, index,
                      value);
    }
    auto atomic_min(const auto& index, const auto& value) const {
        return update([](T old, T x) { return min(old, x); }, index, value);
    }
    auto atomic_max(const auto& index, const auto& value) const {
        return update([](T old, T x) { return max(old, x); }, index, value);
    }
    auto atomic_and(const auto& index, const auto& value) const {
        return update(std::bit_and{}, index, value);
    }
    auto atomic_or(const auto& index, const auto& value) const {
        return update(std::bit_or{}, index, value);
    }
    auto atomic_xor(const auto& index, const auto& value) const {
        return update(std::bit_xor{}, index, value);
    }
    /// Stores `value` if the element equals `expected`. It never fails spuriously.
    auto atomic_compare_exchange(const auto& index, const auto& expected, const auto& value) const {
        return update([](T old, T wanted, T x) { return old == wanted ? x : old; }, index, expected,
                      value);
    }

private:
    /// Calls `use(element, lane, operands...)` for each lane that may write, with its own operands.
    template <class Index, class Use, class... Operands>
    void visit(const Index& index, Use use, const Operands&... operands) const {
        const detail::Resource& resource = *buffer_.handle().resource;
        T* const elements = reinterpret_cast<T*>(resource.bytes);
        const std::size_t count = size();
        [&](const auto& index_of, const auto&... operand_of) {
            detail::for_each_storing_lane<detail::any_wide<Index, Operands...>>(
                resource, [&](std::size_t lane) {
                    if (index_of(lane) < count)
                        use(elements[index_of(lane)], lane, operand_of(lane)...);
                });
        }(detail::by_lane<std::uint32_t>(index), detail::by_lane<T>(operands)...);
    }

    /// With only plain arguments, a wide shader's update would happen once for the whole warp, and
    /// the result would depend on the warp's width.
    template <class Next, class... Arguments>
    auto update(Next next, const Arguments&... arguments) const {
        if (!detail::any_wide<Arguments...> && detail::in_wide_shader) {
            detail::fail_atomic_per_warp(*buffer_.handle().resource);
        }
        return exchange_with(next, arguments...);
    }

    template <class Next, IntegerScalar Index, IntegerScalar... Operands>
    requires IntegerScalar<T>
    auto exchange_with(Next next, const Index& index, const Operands&... operands) const {
        constexpr bool wide = detail::any_wide<Index, Operands...>;
        std::array<T, wide ? Warp::size : 1> before{};
        const auto exchange = [&](T& element, std::size_t lane, const auto&... own) {
            const std::atomic_ref<T> shared{element};
            T& old = before[lane] = shared.load(std::memory_order_relaxed);
            while (
                !shared.compare_exchange_weak(old, next(old, own...), std::memory_order_relaxed)) {
            }
        };
        visit(index, exchange, operands...);
        if constexpr (wide) {
            return detail::load_lanes<T, Warp>(before.data());
        } else {
            return before[0];
        }
    }

    Buffer<T> buffer_;
};

/// The first level of a texture, for shaders to write. Holding one in the bindings declares that
/// effect.
template <Dimension D, class T = float>
class StorageTexture {
    static_assert(!detail::is_cube(D) && D != Dimension::multisampled,
                  "Storage textures are 1D, 2D, 2D arrays or 3D.");

public:
    StorageTexture(const Texture<D, T>& texture) : texture_{detail::for_storage(texture.level(0))} {
        detail::check_can_store(texture_);
    }

    [[nodiscard]] std::uint32_t width() const { return texture_.width(); }
    [[nodiscard]] std::uint32_t height() const { return texture_.height(); }
    [[nodiscard]] std::uint32_t depth() const { return texture_.depth(); }

    [[nodiscard]] auto load(const auto& position, const auto&... layer) const {
        return quadrille::load(texture_, position, layer...);
    }

    template <class Position, class C, class... Index>
    void store(const Position& position, const Vec<C, 4>& color,
               const Layer<Index>&... layer) const {
        static_assert(
            detail::size_of<Position> == detail::coordinate_count(D) &&
                sizeof...(layer) == detail::is_layered(D),
            "The position needs one integer per dimension, and an array needs a Layer{i}.");
        constexpr bool wide = detail::any_wide<Position, C, Index...>;
        using I = std::conditional_t<wide, Wide<std::int32_t>, std::int32_t>;
        const auto texel = detail::with_scalars<I>(position);
        const Vec<detail::Like<I, T>, 4> value = color;
        detail::Lookup lookup{detail::LookupKind::load, 0, &texel};
        detail::with_options<I>(
            lookup, [&] { detail::store_texels(texture_, lookup, &value, wide); }, layer...);
    }

private:
    Texture<D, T> texture_;
};

using StorageTexture2D = StorageTexture<Dimension::d2>;

}  // namespace quadrille
