// Timing a frame.
#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

/// The median, which a few interrupted calls do not move.
double milliseconds_per_call(const auto& work) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> times(21);
    for (double& time : times) {
        const Clock::time_point start = Clock::now();
        work();
        time = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}
