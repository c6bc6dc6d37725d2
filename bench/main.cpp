// quadrille_bench: Google Benchmark's flags, and --dump=DIR to save each scene's picture.
#include <filesystem>
#include <iostream>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include <benchmark/benchmark.h>

#include <quadrille/workers.hpp>

#include "frames.hpp"

namespace quadrille::bench {
namespace {

/// Holds one scene at a time, across the repetitions that time it.
class Stage {
public:
    explicit Stage(std::filesystem::path dump) : dump_{std::move(dump)} {}

    void run(benchmark::State& state, const Scene& scene, const std::string& picture) {
        const Workers workers{static_cast<int>(state.range(0))};
        if (scene.prepare != prepared_) {
            frame_.reset();
            frame_.emplace(scene.prepare());
            prepared_ = scene.prepare;
            frame_->draw();
            if (!dump_.empty()) frame_->image.save(dump_ / (picture + ".png"));
        }
        for ([[maybe_unused]] auto iteration : state) frame_->draw();
    }

private:
    std::filesystem::path dump_;
    Frame (*prepared_)() = nullptr;
    std::optional<Frame> frame_;
};

void register_scenes(Stage& stage, const std::string& family, const std::string& picture_suffix,
                     const std::vector<Scene>& scenes) {
    for (const Scene& scene : scenes) {
        const std::string name{scene.name};
        auto* entry = benchmark::RegisterBenchmark(
            (family + name).c_str(),
            [&stage, scene, picture = name + picture_suffix](benchmark::State& state) {
                stage.run(state, scene, picture);
            });
        entry->ArgName("workers")->UseRealTime()->Unit(benchmark::kMillisecond);
        for (const int workers : std::set{1, 2, Workers::current_count()}) entry->Arg(workers);
    }
}

}  // namespace
}  // namespace quadrille::bench

int main(int argc, char** argv) try {
    using namespace quadrille::bench;
    benchmark::Initialize(&argc, argv);
    std::filesystem::path dump;
    for (const std::string_view argument : std::span{argv + 1, argv + argc}) {
        if (!argument.starts_with("--dump="))
            throw std::invalid_argument{"unknown option " + std::string{argument} + "; try --help"};
        dump = argument.substr(argument.find('=') + 1);
        std::filesystem::create_directories(dump);
    }
    benchmark::AddCustomContext("isa", QUADRILLE_ISA_NAME);
    benchmark::AddCustomContext("compiler", __VERSION__);

    Stage stage{dump};
    register_scenes(stage, "scene/", "", wide_scenes());
    register_scenes(stage, "plain/", "-plain", plain_scenes());
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return 0;
} catch (const std::exception& error) {
    std::cerr << "quadrille_bench: " << error.what() << '\n';
    return 2;
}
