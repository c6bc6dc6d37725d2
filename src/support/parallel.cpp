#include "support/parallel.hpp"

#include <atomic>
#include <exception>
#include <mutex>
#include <optional>
#include <utility>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <quadrille/simd/lanes.hpp>
#include <quadrille/workers.hpp>

#include "support/message.hpp"
#include "support/platform.hpp"

namespace quadrille {

struct Workers::Arena {
    std::optional<tbb::global_control> more_than_cores;
    tbb::task_arena threads;
    int count = 1;
    Arena* outer = nullptr;
};

namespace {

constexpr int max_workers = 1024;
thread_local Workers::Arena* chosen_arena = nullptr;

/// Hands out indices in ascending order. So when one throws and the rest are called off, every
/// lower index has already started, and the lowest failure of all is among those seen.
class SharedLoop {
public:
    SharedLoop(std::size_t count, void (*body)(const void*, std::size_t), const void* context)
        : count_{count}, body_{body}, context_{context} {}

    void work() {
        const detail::StandardFloats floats;
        const detail::Flow outer_flow = std::exchange(detail::flow, {});
        for (std::size_t i = next_++; i < count_; i = next_++) {
            try {
                body_(context_, i);
            } catch (...) {
                next_ = count_;
                const std::scoped_lock lock{mutex_};
                if (!error_ || i < error_index_) {
                    error_ = std::current_exception();
                    error_index_ = i;
                }
            }
        }
        detail::flow = outer_flow;
    }

    void rethrow() const {
        if (error_) std::rethrow_exception(error_);
    }

private:
    std::size_t count_;
    void (*body_)(const void*, std::size_t);
    const void* context_;
    std::mutex mutex_;
    std::exception_ptr error_;
    std::size_t error_index_ = 0;
    alignas(64) std::atomic<std::size_t> next_{0};
};

}  // namespace

Workers::Workers(int count) : arena_{std::make_unique<Arena>()} {
    if (count < 1 || count > max_workers) {
        detail::fail(ErrorCode::thread_count, "workers: count is ", count, ". Choose from 1 to ",
                     max_workers, " threads.");
    }
    if (count > 1) {
        if (count > tbb::info::default_concurrency()) {
            arena_->more_than_cores.emplace(tbb::global_control::max_allowed_parallelism, count);
        }
        arena_->threads.initialize(count);
    }
    arena_->count = count;
    arena_->outer = std::exchange(chosen_arena, arena_.get());
}

Workers::~Workers() {
    // They need not end in the reverse of the order that they began in.
    for (Arena** link = &chosen_arena; *link != nullptr; link = &(*link)->outer) {
        if (*link == arena_.get()) {
            *link = arena_->outer;
            break;
        }
    }
}

int Workers::current_count() {
    return chosen_arena != nullptr ? chosen_arena->count : tbb::this_task_arena::max_concurrency();
}

void detail::parallel_for_erased(std::size_t count, void (*body)(const void*, std::size_t),
                                 const void* context) {
    SharedLoop loop{count, body, context};
    const std::size_t threads =
        count <= 1 ? 1 : std::min(count, static_cast<std::size_t>(Workers::current_count()));
    // The caller starts at once, and runs the shares of any threads that wake too late to help.
    // Isolation keeps it from picking up the user's own tasks while it waits, and a context of our
    // own keeps the cancelling of those from cancelling this.
    const auto share = [&] {
        tbb::this_task_arena::isolate([&] {
            tbb::task_group_context independent{tbb::task_group_context::isolated};
            tbb::parallel_for(
                std::size_t{0}, threads, [&](std::size_t /*share*/) { loop.work(); },
                tbb::simple_partitioner{}, independent);
        });
    };
    if (threads == 1) {
        loop.work();
    } else if (chosen_arena != nullptr) {
        chosen_arena->threads.execute(share);
    } else {
        share();
    }
    loop.rethrow();
}

}  // namespace quadrille
