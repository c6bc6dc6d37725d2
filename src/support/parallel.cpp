#include "support/parallel.hpp"

#include <atomic>
#include <exception>
#include <mutex>
#include <numeric>
#include <optional>
#include <random>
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

/// Hides from the loop whatever the program, or a shader that draws, has set on this thread.
struct CleanThread {
    detail::StandardFloats floats;
    detail::Flow outer_flow = std::exchange(detail::flow, {});

    ~CleanThread() { detail::flow = outer_flow; }
};

/// oneTBB orders the start and the end of a task, but inside a library that ThreadSanitizer cannot
/// see into. Stating that order again lets it find real races in the engine and in shaders.
class Handover {
public:
    void give() { count_.fetch_add(1, std::memory_order_release); }
    void take() const { static_cast<void>(count_.load(std::memory_order_acquire)); }

private:
    std::atomic<std::uint32_t> count_;
};

/// Each thread works through a share of its own from the front, then helps with the others from
/// the back. From frame to frame a thread so gets mostly the same tiles, which are still in its
/// cache, and threads touch the same counter only at the end.
class SharedLoop {
public:
    SharedLoop(std::size_t count, std::size_t threads, void (*body)(const void*, std::size_t),
               const void* context)
        : shares_(threads), body_{body}, context_{context}, failed_at_{count} {
        for (std::size_t i = 0; i < threads; ++i) {
            shares_[i].begin = count * i / threads;
            shares_[i].end = count * (i + 1) / threads;
            shares_[i].left = static_cast<std::ptrdiff_t>(shares_[i].end - shares_[i].begin);
        }
        started_.give();
    }

    /// Called once for each share.
    void work(std::size_t own) {
        started_.take();
        const CleanThread clean;
        for (std::size_t step = 0; step < shares_.size(); ++step) {
            Share& share = shares_[(own + step) % shares_.size()];
            while (share.begin < failed_at_ &&
                   share.left.fetch_sub(1, std::memory_order_relaxed) > 0) {
                run(step == 0 ? share.begin++ : --share.end);
            }
        }
        finished_.give();
    }

    /// In place of `work`.
    void work_alone(const std::vector<std::size_t>& order) {
        const CleanThread clean;
        for (const std::size_t i : order) run(i);
    }

    void finish() const {
        finished_.take();
        if (error_) std::rethrow_exception(error_);
    }

private:
    struct alignas(64) Share {
        std::atomic<std::size_t> begin, end;
        std::atomic<std::ptrdiff_t> left;
    };

    /// After a failure, only lower indices still run: one of those may fail too, and would win.
    void run(std::size_t i) {
        try {
            if (i < failed_at_) body_(context_, i);
        } catch (...) {
            const std::scoped_lock lock{mutex_};
            if (i > failed_at_) return;
            failed_at_ = i;
            error_ = std::current_exception();
        }
    }

    Handover started_, finished_;
    std::vector<Share> shares_;
    void (*body_)(const void*, std::size_t);
    const void* context_;
    std::atomic<std::size_t> failed_at_;
    std::mutex mutex_;
    std::exception_ptr error_;
};

/// What oneTBB calls. It reads `loop` before the handover.
struct ShareTask {
    SharedLoop* loop;

    __attribute__((no_sanitize("thread"))) void operator()(std::size_t own) const {
        loop->work(own);
    }
};

}  // namespace

Workers::Workers(int count) : arena_{std::make_unique<Arena>()} {
    if (count < 1 || count > max_workers) {
        detail::fail(ErrorCode::thread_count, "workers: count is ", count, ". Choose from 1 to ",
                     max_workers, " threads.");
    }
    if (count > 1) {
        // Of several such limits oneTBB obeys the lowest, so they are all the same.
        if (count > tbb::info::default_concurrency()) {
            arena_->more_than_cores.emplace(tbb::global_control::max_allowed_parallelism,
                                            max_workers);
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

detail::OnThisThread::OnThisThread(std::optional<std::uint32_t> seed)
    : seed_{seed}, outer_{std::exchange(innermost, this)} {}

detail::OnThisThread::~OnThisThread() { innermost = outer_; }

std::vector<std::size_t> detail::OnThisThread::order_of(std::size_t count) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), std::size_t{0});
    if (seed_) {
        // The constant keeps neighbouring seeds from starting alike.
        std::minstd_rand random{*seed_ * 0x9e37'79b1U};
        std::shuffle(order.begin(), order.end(), random);
        seed_ = static_cast<std::uint32_t>(random());
    }
    return order;
}

void detail::parallel_for_erased(std::size_t count, void (*body)(const void*, std::size_t),
                                 const void* context) {
    const std::size_t threads =
        count <= 1 ? 1 : std::min(count, static_cast<std::size_t>(Workers::current_count()));
    SharedLoop loop{count, threads, body, context};
    // The caller starts at once, and runs the shares of any threads that wake too late to help.
    // Isolation keeps it from picking up the user's own tasks while it waits, and a context of our
    // own keeps the cancelling of those from cancelling this.
    const auto share = [&] {
        tbb::this_task_arena::isolate([&] {
            tbb::task_group_context independent{tbb::task_group_context::isolated};
            tbb::parallel_for(std::size_t{0}, threads, ShareTask{&loop}, tbb::simple_partitioner{},
                              independent);
        });
    };
    if (OnThisThread* const alone = OnThisThread::current()) {
        loop.work_alone(alone->order_of(count));
    } else if (threads == 1) {
        loop.work(0);
    } else if (chosen_arena != nullptr) {
        chosen_arena->threads.execute(share);
    } else {
        share();
    }
    loop.finish();
}

}  // namespace quadrille
