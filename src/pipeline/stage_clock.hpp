// Fills in a `Profile`, if the pass asks for one.
#pragma once

#include <chrono>

#include <quadrille/pipeline/query.hpp>

namespace quadrille::detail {

/// Charges one thread's time to one stage after another. When off, it never reads the clock.
class StageClock {
public:
    using Stage = double Profile::*;

    explicit StageClock(bool on = false) : on_{on} {}

    [[nodiscard]] bool is_on() const { return on_; }

    /// Null stops the clock.
    void enter(Stage stage) {
        if (!on_) return;
        const auto now = std::chrono::steady_clock::now();
        if (running_ != nullptr)
            profile.*running_ += std::chrono::duration<double>(now - since_).count();
        since_ = now;
        running_ = stage;
    }

    Profile profile;

private:
    bool on_;
    Stage running_ = nullptr;
    std::chrono::steady_clock::time_point since_;
};

}  // namespace quadrille::detail
