// Running shaders without drawing: vertex outputs captured into a buffer, and compute over a grid.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <type_traits>

#include <quadrille/pipeline/draw_call.hpp>
#include <quadrille/pipeline/pipeline.hpp>
#include <quadrille/shader/storage.hpp>

namespace quadrille {

/// A count of invocations along each axis.
struct Grid {
    std::uint32_t x = 1, y = 1, z = 1;
};

namespace detail {

/// Validated work that can be run any number of times.
using Command = std::function<void()>;

/// Turns `count` lanes of rows into that many elements.
using Unpack = void (*)(const Row* rows, std::size_t count, std::byte* elements);

template <class T>
void unpack(const Row* rows, std::size_t count, std::byte* elements) {
    for (std::size_t lane = 0; lane < count; ++lane) {
        reinterpret_cast<T*>(elements)[lane] = with_canonical_nans(read_rows<T>(rows, lane));
    }
}

/// A shader, with whatever keeps it alive, and its bindings.
struct Kernel {
    Shader shader;
    std::shared_ptr<const void> owner;
    BindingsRef bindings;
};

template <Stage S, class F, class Bindings>
Kernel make_kernel(F shader, const Bindings& bindings) {
    static_assert(
        std::is_same_v<Bindings, BindingsOf<F>>,
        "Pass the bindings that the shader takes as its second parameter, if it has one.");
    const auto kept = std::make_shared<const F>(std::move(shader));
    return {erase<S>(*kept), kept, BindingsRef{bindings}};
}

std::size_t invocation_count(const DrawCall& call, const Shader& shader);
Command record_capture(const Kernel& kernel, const DrawCall& call, const AnyBuffer& output,
                       std::size_t element_size, Unpack unpack);
Command record_dispatch(const Kernel& kernel, Grid grid);

template <class T, class F>
constexpr bool check_capture() {
    if constexpr (!check_shader<Stage::vertex, F>()) {
        return false;
    } else if constexpr (census<T>.wide > 0 || !same_scalars<T, typename Signature<F>::Output>) {
        static_assert(
            never<F>,
            "The outputs go into plain elements with the same fields as the shader returns. For a "
            "wide struct, name its plain twin: draw<Result>(count, shader).");
        return false;
    } else {
        return true;
    }
}

template <class F>
constexpr bool check_compute() {
    if constexpr (!check_shader<Stage::compute, F>()) {
        return false;
    } else {
        using Input = typename Signature<F>::Input;
        constexpr bool valid = UintScalar<Component<Input>> && size_of<Input> <= 3 &&
                               std::is_void_v<typename Signature<F>::Output>;
        static_assert(valid,
                      "A compute shader takes its place in the grid, as a uint32_t, UVec2 or "
                      "UVec3, and returns nothing: it writes to Storage in its bindings.");
        return valid;
    }
}

}  // namespace detail

/// Transform feedback: runs a vertex shader once for each vertex or index of each instance, and
/// writes what it returns to the start of `output`, in that order.
template <class T, class F, class Bindings = NoBindings>
void capture(const Buffer<T>& output, const DrawCall& call, F shader,
             const Bindings& bindings = {}) {
    if constexpr (detail::check_capture<T, F>()) {
        detail::record_capture(detail::make_kernel<detail::Stage::vertex>(shader, bindings), call,
                               output, sizeof(T), detail::unpack<T>)();
    }
}

/// Runs a compute shader once for each point of the grid, in no particular order.
template <class F, class Bindings = NoBindings>
void dispatch(Grid grid, F shader, const Bindings& bindings = {}) {
    if constexpr (detail::check_compute<F>()) {
        detail::record_dispatch(detail::make_kernel<detail::Stage::compute>(shader, bindings),
                                grid)();
    }
}

}  // namespace quadrille
