// quadrille_peers: times the scenes on an OpenGL or Vulkan driver, under quadrille_bench's names.
#include <filesystem>
#include <iostream>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include <quadrille/resource/image.hpp>
#include <quadrille/workers.hpp>

#include "renderer.hpp"

namespace quadrille::peers {
namespace {

using MakeRenderer = std::unique_ptr<Renderer> (*)(const Plan&);

/// Holds one scene at a time, across the repetitions that time it.
class Stage {
public:
    Stage(MakeRenderer make, std::filesystem::path dump) : make_{make}, dump_{std::move(dump)} {}

    void run(benchmark::State& state, const std::string& scene) {
        if (scene != prepared_) prepare(scene);
        for ([[maybe_unused]] auto iteration : state) renderer_->render();
    }

private:
    void prepare(const std::string& scene) {
        renderer_.reset();
        plan_ = plan_of(scene);
        renderer_ = make_(plan_);
        prepared_ = scene;
        // Drivers compile their shaders during the first frame.
        renderer_->render();
        Image picture{plan_.width, plan_.height};
        picture.write(renderer_->read());
        if (!dump_.empty()) picture.save(dump_ / (scene + ".png"));
    }

    MakeRenderer make_;
    std::filesystem::path dump_;
    std::string prepared_;
    Plan plan_;
    std::unique_ptr<Renderer> renderer_;
};

void run(const std::vector<std::string>& arguments) {
    MakeRenderer make = nullptr;
    std::filesystem::path dump;
    for (const std::string& argument : arguments) {
        if (argument == "gl" || argument == "vulkan") {
            make = argument == "gl" ? make_gl_renderer : make_vulkan_renderer;
        } else if (argument.starts_with("--dump=")) {
            dump = argument.substr(argument.find('=') + 1);
            std::filesystem::create_directories(dump);
        } else {
            throw std::invalid_argument{"unknown option " + argument};
        }
    }
    if (make == nullptr) throw std::invalid_argument{"name an API: gl or vulkan"};
    benchmark::AddCustomContext("driver", make(plan_of("gradient"))->driver());

    Stage stage{make, dump};
    for (const std::string scene : scenes::scene_names) {
        const auto time = [&stage, scene](benchmark::State& state) { stage.run(state, scene); };
        benchmark::RegisterBenchmark(("scene/" + scene).c_str(), time)
            ->ArgName("workers")
            ->Arg(Workers::current_count())
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    }
    benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace quadrille::peers

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    quadrille::peers::run({argv + 1, argv + argc});
    benchmark::Shutdown();
    return 0;
} catch (const std::exception& error) {
    std::cerr << "quadrille_peers: " << error.what() << '\n';
    return 2;
}
