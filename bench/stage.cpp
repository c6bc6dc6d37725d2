#include "stage.hpp"

#include <quadrille/workers.hpp>

namespace quadrille::bench {
namespace {

void report(const Work& work, benchmark::UserCounters& counters) {
    const auto rate = [&](const char* name, std::uint64_t per_frame) {
        if (per_frame == 0) return;
        counters[name] = {static_cast<double>(per_frame),
                          benchmark::Counter::kIsIterationInvariantRate};
    };
    const Profile& profile = work.profile;
    rate("triangles", profile.primitives);
    rate("fragments", profile.fragments);
    rate("draws", work.draws);
    rate("elements", work.elements);
    if (profile.lanes > 0) {
        counters["occupancy"] =
            static_cast<double>(profile.fragments) / static_cast<double>(profile.lanes);
    }
    double total = 0;
    profile.for_each_stage([&](std::string_view /*name*/, double seconds) { total += seconds; });
    if (total > 0) counters["serial"] = profile.serial / total;
}

}  // namespace

void Stage::run(benchmark::State& state, const Case& timed, const std::string& picture,
                int worker_count) {
    const Workers workers{worker_count};
    Meter off;
    if (!frame_ || picture != prepared_) {
        frame_.reset();
        frame_.emplace(timed.prepare());
        prepared_ = picture;
        profiled_workers_ = 0;
        frame_->draw(off);
        if (!dump_.empty() && frame_->picture) frame_->picture->save(dump_ / (picture + ".png"));
    }

    for ([[maybe_unused]] auto iteration : state) frame_->draw(off);

    // The profiled frame comes last, so that it finds threads and memory as the timed ones did.
    if (profiled_workers_ != worker_count) {
        Meter on{true};
        frame_->draw(on);
        work_ = on.total();
        profiled_workers_ = worker_count;
    }
    report(work_, state.counters);
}

}  // namespace quadrille::bench
