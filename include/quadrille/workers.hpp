// How many threads draw.
#pragma once

#include <memory>

namespace quadrille {

/// While one of these lives, whatever its thread draws, dispatches or saves runs on `count`
/// threads, that one included. Without one, work runs in the caller's oneTBB arena, which by
/// default has a thread for each core. Results never depend on the count.
class Workers {
public:
    explicit Workers(int count);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    /// The number of threads that a draw from this thread would use now.
    static int current_count();

    struct Arena;

private:
    std::unique_ptr<Arena> arena_;
};

}  // namespace quadrille
