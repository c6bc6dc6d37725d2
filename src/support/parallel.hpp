// The one way in which the engine uses threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace quadrille::detail {

void parallel_for_erased(std::size_t count, void (*body)(const void*, std::size_t),
                         const void* context);

/// Calls `body(i)` for each i below `count`, with standard floating-point behaviour. If several
/// calls throw, the caller gets the exception of the lowest i, however they were scheduled.
template <class Body>
void parallel_for(std::size_t count, const Body& body) {
    parallel_for_erased(
        count, [](const void* context, std::size_t i) { (*static_cast<const Body*>(context))(i); },
        &body);
}

/// Calls `body(begin, end)` on consecutive ranges of `grain` that together cover 0 to `count`.
template <class Body>
void parallel_ranges(std::size_t count, std::size_t grain, const Body& body) {
    parallel_for((count + grain - 1) / grain,
                 [&](std::size_t i) { body(i * grain, std::min(count, (i + 1) * grain)); });
}

/// For its lifetime, the loops that this thread starts use no other thread, and shaders are called
/// one invocation or warp at a time. With a seed, both are in a shuffled order.
class OnThisThread {
public:
    explicit OnThisThread(std::optional<std::uint32_t> seed = {});
    ~OnThisThread();
    OnThisThread(const OnThisThread&) = delete;
    OnThisThread& operator=(const OnThisThread&) = delete;

    static OnThisThread* current() { return innermost; }

    /// Each number below `count`, once.
    std::vector<std::size_t> order_of(std::size_t count);

private:
    constinit static inline thread_local OnThisThread* innermost = nullptr;

    std::optional<std::uint32_t> seed_;
    OnThisThread* outer_;
};

/// Borrows a `T` that this thread has used before, with its memory still allocated and in cache.
/// There can be several, as a shader may itself draw.
template <class T>
class Scratch {
public:
    Scratch() {
        Pool& pool = this_thread();
        if (pool.in_use == pool.items.size())
            pool.items.push_back(std::make_unique_for_overwrite<T>());
        item_ = pool.items[pool.in_use++].get();
    }
    ~Scratch() { --this_thread().in_use; }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    T& operator*() const { return *item_; }
    T* operator->() const { return item_; }

private:
    struct Pool {
        std::vector<std::unique_ptr<T>> items;
        std::size_t in_use = 0;
    };
    static Pool& this_thread() {
        static thread_local Pool pool;
        return pool;
    }

    T* item_;
};

}  // namespace quadrille::detail
