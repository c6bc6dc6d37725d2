// What one draw reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <quadrille/pipeline/attributes.hpp>
#include <quadrille/pipeline/query.hpp>

namespace quadrille {

/// The numbers of a draw, laid out as WebGPU's indexed indirect draws are.
struct DrawArguments {
    std::uint32_t count = 0;
    std::uint32_t instances = 1;
    std::uint32_t first = 0;
    std::int32_t base_vertex = 0;
    std::uint32_t first_instance = 0;
};

/// Arguments that are read when the draw runs, so that an earlier dispatch can write them. A draw
/// that overruns its indices draws nothing.
struct Indirect {
    Buffer<DrawArguments> arguments;
    std::size_t index = 0;
};

/// It can be kept and drawn again, and so serves as a mesh.
struct DrawCall {
    /// Names it in the inspector and in failed goldens, in place of its pipeline's label.
    std::string label{};
    /// Vertices, or indices if there are any. By default, all from `first` on.
    std::optional<std::uint32_t> count{};
    Attributes attributes{};
    Indices indices{};
    /// By default, as many as the per-instance attributes have from `first_instance` on, or 1.
    std::optional<std::uint32_t> instances{};
    std::uint32_t first = 0;       ///< The first vertex, or the first index.
    std::int32_t base_vertex = 0;  ///< Added to each index.
    std::uint32_t first_instance = 0;
    std::optional<Indirect> indirect{};  ///< Replaces the five numbers above.
    std::optional<OcclusionQuery> occlusion{};
};

namespace detail {

/// A user's bindings with their type erased, and the means to keep a copy.
struct BindingsRef {
    const void* value;
    std::size_t size, alignment;
    void (*copy)(void* to, const void* from);
    void (*destroy)(void* copy);  ///< Null if there is nothing to do.

    template <class T>
    explicit BindingsRef(const T& bindings)
        : value{&bindings},
          size{sizeof(T)},
          alignment{alignof(T)},
          copy{[](void* to, const void* from) { new (to) T(*static_cast<const T*>(from)); }},
          destroy{std::is_trivially_destructible_v<T> ? nullptr : +[](void* kept) {
              static_cast<T*>(kept)->~T();
          }} {}
};

}  // namespace detail
}  // namespace quadrille
