// The loop around a shader: the only part of the engine that is compiled with the user's code. The
// engine hands it a batch of invocations as rows, one row of lanes for each scalar.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <memory>

#include <quadrille/shader/signature.hpp>

namespace quadrille::detail {

inline constexpr std::size_t batch_lanes = 256;

/// The extra 16 keep rows from competing for the same cache sets, and give overruns a place to go.
struct alignas(64) Row : std::array<std::uint32_t, batch_lanes + 16> {};

/// A row for each built-in input, then one in which a shader that discards says which lanes it
/// kept.
inline constexpr std::size_t kept_row = static_cast<std::size_t>(Tag::sample_mask) + 1;
inline constexpr std::size_t builtin_rows = kept_row + 1;

struct Invocations {
    const void* callable;
    const void* bindings;
    std::size_t begin, end;     ///< Of the lanes to run.
    const std::uint16_t* live;  ///< A bit for each lane that is no helper. Plain batches have none.
    Row* builtins;
    const Row* inputs;  ///< Followed by their derivatives, if the shader takes those.
    Row* outputs;
    bool may_store;
    void* position_source;  ///< For `position_rows`.
    Trace* trace;
};

/// A fragment shader's first four input rows are filled only when this asks for them. It is
/// declared pure so that, for the many shaders that ignore their position, the compiler removes the
/// call.
[[gnu::pure]] const Row* position_rows(void* source) noexcept;

/// A shader with its type erased.
struct Shader {
    void (*run)(const Invocations&) = nullptr;
    const void* callable = nullptr;
    Layout inputs{};
    Layout outputs{};
    TagSet builtins{};
    bool wide = false;
    bool discards = false;
    bool takes_derivatives = false;
    bool takes_bindings = false;
    bool captures = false;  ///< Its calls can be counted, so the engine adds none.
};

// Clang's `flatten` inlines only one level of calls, so the steps between a row and the shader ask
// for themselves.

template <class T, bool HasPosition = false>
[[gnu::always_inline]] inline T read_rows(const Row* rows, std::size_t lane,
                                          const Row* position = nullptr) {
    T value{};
    std::size_t row = 0;
    auto read = [&]<class S>(S & scalar) __attribute__((always_inline, flatten)) {
        const std::uint32_t* from = (HasPosition && row < 4 ? position : rows)[row].data() + lane;
        ++row;
        if constexpr (std::is_same_v<S, bool>) {
            scalar = *from != 0;
        } else if constexpr (!is_lanes<S>) {
            scalar = std::bit_cast<S>(*from);
        } else if constexpr (BoolScalar<S>) {
            std::construct_at(&scalar, load_lanes<std::uint32_t, Warp>(from) != 0U);
        } else {
            std::construct_at(&scalar, load_lanes<Element<S>, Warp>(from));
        }
    };
    for_each_scalar(value, read);
    return value;
}

template <bool IsWide, class T>
[[gnu::always_inline]] inline void write_rows(Row* row, std::size_t lane, const T& value) {
    auto write = [&]<class S>(const S& scalar) __attribute__((always_inline, flatten)) {
        const auto word = [&] {
            if constexpr (BoolScalar<S>) {
                return to_uint(scalar);
            } else {
                return bitcast<std::uint32_t>(scalar);
            }
        };
        if constexpr (IsWide) {
            store_lanes(row++->data() + lane, Wide<std::uint32_t>(word()));
        } else {
            (*row++)[lane] = word();
        }
    };
    for_each_scalar(value, write);
}

/// A local copy of the invocations, which stores to rows cannot alias.
struct Running : Invocations {
    const Row* position;
};

template <Stage S, class P, std::size_t Position>
[[gnu::always_inline]] inline decltype(auto) argument(const Running& batch, std::size_t lane) {
    constexpr Role role = role_of<P>(Position);
    if constexpr (role == Role::bindings) {
        return *static_cast<const P*>(batch.bindings);
    } else if constexpr (role == Role::discard) {
        return Discard{Discard::FromEngine{}};
    } else if constexpr (role == Role::builtin) {
        return read_rows<P>(
            batch.builtins + static_cast<std::size_t>(tag_of(static_cast<P*>(nullptr))), lane);
    } else if constexpr (role == Role::derivatives) {
        return read_rows<P>(batch.inputs + layout_of<P>.size() / 2, lane);
    } else if constexpr (input_is_index<S, P>) {
        return read_rows<P>(batch.builtins + static_cast<std::size_t>(Tag::vertex_index), lane);
    } else {
        return read_rows<P, S == Stage::fragment>(batch.inputs, lane, batch.position);
    }
}

/// One call: of a plain shader for this lane, or of a wide one for the warp that starts here.
template <Stage S, class F>
[[gnu::flatten]] void invoke(const Running& batch, std::size_t lane) {
    using Of = Signature<F>;
    const auto call = [&]<class... P, std::size_t... I>(TypeList<P...>, std::index_sequence<I...>) {
        return (*static_cast<const F*>(batch.callable))(argument<S, P, I>(batch, lane)...);
    };
    constexpr auto positions = []<class... P>(TypeList<P...>) {
        return std::index_sequence_for<P...>{};
    }(typename Of::Parameters{});

    if constexpr (Of::discards && !Of::wide) flow.writable = every_lane<Warp>;
    if constexpr (std::is_void_v<typename Of::Output>) {
        call(typename Of::Parameters{}, positions);
    } else {
        write_rows<Of::wide>(batch.outputs, lane, call(typename Of::Parameters{}, positions));
    }
    if constexpr (Of::discards && Of::wide) {
        write_rows<true>(batch.builtins + kept_row, lane, from_bits<Warp>(flow.writable));
    } else if constexpr (Of::discards) {
        write_rows<false>(batch.builtins + kept_row, lane, flow.writable != 0);
    }
}

/// No exception may leave an `omp simd` loop. For a shader that cannot throw, this costs nothing.
template <Stage S, class F>
void invoke_catching(const Running& batch, std::size_t lane, std::exception_ptr& first_error) {
    try {
        invoke<S, F>(batch, lane);
    } catch (...) {
        if (!first_error) first_error = std::current_exception();
    }
}

// Vectorising a plain shader is a bonus. Clang would warn about each one that it cannot vectorise.
#pragma GCC diagnostic push
#ifdef __clang__
#pragma GCC diagnostic ignored "-Wpass-failed"
#endif

/// For a plain shader whose calls cannot affect one another.
template <Stage S, class F>
void run_vectorised(const Running& batch) {
    flow = {.may_store = batch.may_store};
    std::exception_ptr first_error;
#pragma omp simd simdlen(simd::register_size)
    for (std::size_t lane = batch.begin; lane < batch.end; ++lane)
        invoke_catching<S, F>(batch, lane, first_error);
    if (first_error) std::rethrow_exception(first_error);
}

/// Every lane of each quad that has one.
constexpr LaneBits whole_quads(LaneBits lanes) {
    return ((lanes | lanes >> 1U | lanes >> 2U | lanes >> 3U) & 0x1111'1111'1111'1111U) * 15;
}

template <Stage S, class F>
[[gnu::flatten]] void run_shader(const Invocations& invocations) {
    const Running batch{
        invocations, S == Stage::fragment ? position_rows(invocations.position_source) : nullptr};
    Trace* const trace = S == Stage::fragment ? batch.trace : nullptr;
    if constexpr (Signature<F>::wide) {
        for (std::size_t lane = batch.begin; lane < batch.end; lane += Warp::size) {
            LaneBits live = 0;
            std::memcpy(&live, batch.live + lane / 16, Warp::size / 8);
            flow = {.active = S == Stage::fragment ? whole_quads(live) : live,
                    .writable = live,
                    .has_quads = S == Stage::fragment,
                    .may_store = batch.may_store,
                    .trace = trace};
            invoke<S, F>(batch, lane);
        }
    } else {
        if constexpr (std::is_empty_v<F> && !Signature<F>::discards &&
                      !std::is_void_v<typename Signature<F>::Output>) {
            if (trace == nullptr) return run_vectorised<S, F>(batch);
        }
        flow = {.may_store = batch.may_store, .trace = trace};
        for (std::size_t lane = batch.begin; lane < batch.end; ++lane) invoke<S, F>(batch, lane);
    }
}

#pragma GCC diagnostic pop

/// `shader` must outlive the result.
template <Stage S, class F>
Shader erase(const F& shader) {
    using Of = Signature<F>;
    constexpr bool index = input_is_index<S, typename Of::Input>;
    return {.run = run_shader<S, F>,
            .callable = &shader,
            .inputs = index ? Layout{} : Layout{layout_of<typename Of::Input>},
            .outputs = layout_of<typename Of::Output>,
            .builtins = index ? Of::tally.builtins.with(Tag::vertex_index) : Of::tally.builtins,
            .wide = Of::wide,
            .discards = Of::discards,
            .takes_derivatives = !std::is_void_v<typename Of::InputDerivatives>,
            .takes_bindings = !std::is_void_v<typename Of::Bindings>,
            .captures = !std::is_empty_v<F> && !std::is_pointer_v<F>};
}

}  // namespace quadrille::detail
