// Times one case, and reports its counters.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <benchmark/benchmark.h>

#include "frames.hpp"

namespace quadrille::bench {

/// Holds one case at a time, across the repetitions that time it.
class Stage {
public:
    /// Pictures are saved in `dump`, unless it is empty.
    explicit Stage(std::filesystem::path dump) : dump_{std::move(dump)} {}

    /// `picture` tells cases apart, and names the file.
    void run(benchmark::State& state, const Case& timed, const std::string& picture,
             int worker_count);

private:
    std::filesystem::path dump_;
    std::string prepared_;
    std::optional<Frame> frame_;
    int profiled_workers_ = 0;  ///< Zero until `work_` describes the frame.
    Work work_;
};

}  // namespace quadrille::bench
