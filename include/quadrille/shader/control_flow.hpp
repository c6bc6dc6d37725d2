// `if` and `while` for lanes that must advance together. Each also takes a plain `bool`, so that
// one function template can serve both spellings.
#pragma once

#include <concepts>
#include <type_traits>

#include <quadrille/shader/layout.hpp>
#include <quadrille/shader/trace.hpp>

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

/// The side that a one-sided branch lacks.
struct NoSide {
    void operator()() const {}
};

template <class Otherwise>
inline constexpr TraceEvent::Kind second_side =
    std::is_same_v<Otherwise, NoSide> ? TraceEvent::Kind::no_otherwise
                                      : TraceEvent::Kind::otherwise;

/// Runs `side` for these lanes, or not at all if there are none.
template <class Side>
void run_for(TraceEvent::Kind kind, LaneBits lanes, Side&& side) {
    if (lanes == 0) return;
    const OnlyLanes scope{lanes};
    note(kind, lanes);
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
auto branch(const Wide<bool>& condition, Then&& then, Otherwise&& otherwise,
            detail::CallSite site = {}) {
    using namespace detail;
    const Noted noted{TraceEvent::Kind::branch, site};
    const LaneBits taken = flow.active & to_bits(condition);
    const LaneBits rest = flow.active & ~taken;
    using Result = std::remove_cvref_t<decltype(then())>;
    if constexpr (std::is_void_v<Result>) {
        run_for(TraceEvent::Kind::then, taken, then);
        run_for(second_side<Otherwise>, rest, otherwise);
    } else {
        typename PerLane<Result>::Type result{};
        run_for(TraceEvent::Kind::then, taken, [&] { result = then(); });
        run_for(TraceEvent::Kind::otherwise, rest, [&] { result = otherwise(); });
        return result;
    }
}

template <std::invocable Then, std::invocable Otherwise>
auto branch(bool condition, Then&& then, Otherwise&& otherwise, detail::CallSite site = {}) {
    using namespace detail;
    using A = std::remove_cvref_t<decltype(then())>;
    using B = std::remove_cvref_t<decltype(otherwise())>;
    // As `?:` would choose, so that `return 0;` on one side does not truncate the other.
    using Result =
        typename std::conditional_t<std::is_arithmetic_v<A> && std::is_arithmetic_v<B>,
                                    std::common_type<A, B>,
                                    std::conditional<std::is_convertible_v<B, A>, A, B>>::type;
    const Noted noted{TraceEvent::Kind::branch, site};
    note(condition ? TraceEvent::Kind::then : second_side<Otherwise>, flow.active);
    return condition ? static_cast<Result>(then()) : static_cast<Result>(otherwise());
}

/// `if (condition) then();`
template <BoolScalar Condition, std::invocable Then>
void branch(const Condition& condition, Then&& then, detail::CallSite site = {}) {
    branch(
        condition, [&] { then(); }, detail::NoSide{}, site);
}

/// `while (condition(state)) state = body(state);` A lane whose condition has failed keeps its
/// state and waits for the rest of the warp. Returns the final state.
template <class State, class Condition, class Body>
State loop(State state, Condition&& condition, Body&& body, detail::CallSite site = {}) {
    using namespace detail;
    const Noted noted{TraceEvent::Kind::loop, site};
    const auto iterate = [&] {
        note(TraceEvent::Kind::iteration, flow.active);
        state = body(state);
    };
    if constexpr (is_lanes<std::remove_cvref_t<decltype(condition(state))>>) {
        static_assert(census<State>.plain == 0,
                      "Lanes leave this loop at different times, so all of its state must be "
                      "Wide<>, counters included.");
        const OnlyLanes scope{flow.active};
        while ((flow.active &= to_bits(condition(state))) != 0) iterate();
    } else {
        while (condition(state)) iterate();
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
