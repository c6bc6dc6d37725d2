// `if` and `while` for lanes that must advance together. Each also takes a plain `bool`, so that
// one function template can serve both spellings.
#pragma once

#include <concepts>
#include <type_traits>

#include <quadrille/shader/layout.hpp>

namespace quadrille {

namespace detail {

/// For its lifetime, only the given lanes take part: assignments, stores and `discard` leave the
/// others alone.
class OnlyLanes {
public:
    explicit OnlyLanes(LaneBits lanes) : divergent_{flow.divergent}, active_{flow.active} {
        flow.divergent = true;
        flow.active = lanes;
    }
    ~OnlyLanes() {
        flow.divergent = divergent_;
        flow.active = active_;
    }
    OnlyLanes(const OnlyLanes&) = delete;
    OnlyLanes& operator=(const OnlyLanes&) = delete;

private:
    bool divergent_;
    LaneBits active_;
};

/// Runs `side` for these lanes, or not at all if there are none.
template <class Side>
void run_for(LaneBits lanes, Side&& side) {
    if (lanes == 0) return;
    const OnlyLanes scope{lanes};
    side();
}

/// `T` with room for a different value in each lane.
template <class T>
struct PerLane {
    static_assert(census<T>.plain == 0,
                  "Lanes can disagree here, so every field of this struct must be Wide<>.");
    using Type = T;
};
template <class T>
requires requires { typename Widen<T>::Type; }
struct PerLane<T> : Widen<T> {};

}  // namespace detail

/// `select` for matrices and structs.
template <class T>
requires(!Operand<T> && detail::ShaderData<T>) T
    select(bool condition, const T& if_true, const T& if_false) {
    return condition ? if_true : if_false;
}

template <class T>
requires(!Operand<T> && detail::ShaderData<T>) auto select(const Wide<bool>& condition,
                                                           const T& if_true, const T& if_false) {
    typename detail::PerLane<T>::Type result = if_false;
    const detail::OnlyLanes scope{detail::to_bits(condition)};
    result = if_true;
    return result;
}

/// `if (condition) then(); else otherwise();`, giving each lane the result of its own side. A side
/// that no lane takes is skipped; a divergent warp pays for both. Assigning to a wide variable
/// inside a side changes only the lanes that took it.
template <std::invocable Then, std::invocable Otherwise>
auto branch(const Wide<bool>& condition, Then&& then, Otherwise&& otherwise) {
    const detail::LaneBits taken = detail::flow.active & detail::to_bits(condition);
    const detail::LaneBits rest = detail::flow.active & ~taken;
    using Result = std::remove_cvref_t<decltype(then())>;
    if constexpr (std::is_void_v<Result>) {
        detail::run_for(taken, then);
        detail::run_for(rest, otherwise);
    } else {
        typename detail::PerLane<Result>::Type result{};
        detail::run_for(taken, [&] { result = then(); });
        detail::run_for(rest, [&] { result = otherwise(); });
        return result;
    }
}

template <std::invocable Then, std::invocable Otherwise>
auto branch(bool condition, Then&& then, Otherwise&& otherwise) {
    using A = std::remove_cvref_t<decltype(then())>;
    using B = std::remove_cvref_t<decltype(otherwise())>;
    using Result = std::conditional_t<std::is_convertible_v<B, A>, A, B>;
    return condition ? static_cast<Result>(then()) : static_cast<Result>(otherwise());
}

/// `if (condition) then();`
template <BoolScalar Condition, std::invocable Then>
void branch(const Condition& condition, Then&& then) {
    branch(
        condition, [&] { then(); }, [] {});
}

/// `while (condition(state)) state = body(state);` A lane whose condition has failed keeps its
/// state and waits for the rest of the warp. Returns the final state.
template <class State, class Condition, class Body>
State loop(State state, Condition&& condition, Body&& body) {
    if constexpr (detail::is_lanes<std::remove_cvref_t<decltype(condition(state))>>) {
        static_assert(detail::census<State>.plain == 0,
                      "Lanes leave this loop at different times, so all of its state must be "
                      "Wide<>, counters included.");
        const detail::OnlyLanes scope{detail::flow.active};
        while ((detail::flow.active &= detail::to_bits(condition(state))) != 0) state = body(state);
    } else {
        while (condition(state)) state = body(state);
    }
    return state;
}

/// A fragment shader that takes one of these may throw its fragment away. The lane carries on as a
/// helper, so that its neighbours' derivatives stay valid, but writes nothing more.
class Discard {
public:
    struct FromEngine {};
    explicit Discard(FromEngine /*key*/) {}

    void operator()(bool condition = true) const {
        if (condition) detail::flow.writable &= ~detail::flow.active;
    }
    void operator()(const Wide<bool>& condition) const {
        detail::flow.writable &= ~(detail::flow.active & detail::to_bits(condition));
    }
};

}  // namespace quadrille
