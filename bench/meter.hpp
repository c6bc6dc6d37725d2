// Counts the work in a frame.
#pragma once

#include <cstdint>
#include <deque>

#include <quadrille/pipeline/pass.hpp>

namespace quadrille::bench {

struct Work {
    std::uint64_t draws = 0;
    std::uint64_t elements = 0;  ///< Texels or invocations, for work that is not a pass.
    Profile profile{};           ///< Summed over the passes.
};

/// A frame shows the meter each of its passes. Profiling reads the clock often, so the meter is off
/// in the frames that are timed.
class Meter {
public:
    explicit Meter(bool on = false) : on_{on} {}

    [[nodiscard]] bool is_on() const { return on_; }

    /// The pass to render in place of `desc`: that one itself, or a copy that is profiled.
    const PassDesc& watch(const PassDesc& desc, std::uint64_t draws = 1) {
        if (!on_) return desc;
        counted_.draws += draws;
        passes_.push_back(desc);
        passes_.back().profile.emplace();
        return passes_.back();
    }

    void count_elements(std::uint64_t elements) {
        if (on_) counted_.elements += elements;
    }

    [[nodiscard]] Work total() const {
        Work work = counted_;
        for (const PassDesc& pass : passes_) {
            const Profile profile = pass.profile->result();
            for (const auto& [name, stage] : Profile::stages) work.profile.*stage += profile.*stage;
            work.profile.primitives += profile.primitives;
            work.profile.fragments += profile.fragments;
            work.profile.lanes += profile.lanes;
        }
        return work;
    }

private:
    bool on_;
    Work counted_;
    std::deque<PassDesc> passes_;
};

}  // namespace quadrille::bench
