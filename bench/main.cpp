// quadrille_bench: Google Benchmark's flags, and those in `print_help`.
#include <algorithm>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include <benchmark/benchmark.h>

#include <quadrille/workers.hpp>

#include "stage.hpp"

namespace quadrille::bench {
namespace {

void print_help() {
    benchmark::PrintDefaultHelp();
    std::cout << "          [--dump=<directory for the pictures>]\n"
                 "          [--workers=<threads for sweeps and features>]\n";
}

struct Options {
    std::filesystem::path dump{};
    int workers = Workers::current_count();
};

Options parse(std::span<char*> arguments) {
    Options options;
    for (const std::string_view argument : arguments) {
        const std::string_view value = argument.substr(argument.find('=') + 1);
        if (argument.starts_with("--dump=")) {
            options.dump = value;
            std::filesystem::create_directories(options.dump);
        } else if (argument.starts_with("--workers=")) {
            const auto [end, error] = std::from_chars(value.begin(), value.end(), options.workers);
            if (error != std::errc{} || end != value.end() || options.workers < 1)
                throw std::invalid_argument{std::string{argument} + " is not a count of threads"};
        } else {
            throw std::invalid_argument{"unknown option " + std::string{argument} + "; try --help"};
        }
    }
    return options;
}

std::string cpu_model() {
    std::ifstream info{"/proc/cpuinfo"};
    for (std::string line; std::getline(info, line);) {
        if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
    }
    return "unknown";
}

void describe_machine(const Options& options) {
#ifdef __clang__
    benchmark::AddCustomContext("compiler", __VERSION__);
#else
    benchmark::AddCustomContext("compiler", "GCC " __VERSION__);
#endif
    benchmark::AddCustomContext("cpu", cpu_model());
    benchmark::AddCustomContext("isa", QUADRILLE_ISA_NAME);
    benchmark::AddCustomContext("workers", std::to_string(options.workers));
}

template <class Run>
benchmark::internal::Benchmark* add(const std::string& name, Run run) {
    return benchmark::RegisterBenchmark(name.c_str(), run)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
}

void add_scenes(Stage& stage, const std::string& family, const std::string& picture_suffix,
                const Cases& scenes) {
    for (const Case& scene : scenes) {
        auto* entry =
            add(family + scene.name,
                [&stage, scene, picture = scene.name + picture_suffix](benchmark::State& state) {
                    stage.run(state, scene, picture, static_cast<int>(state.range(0)));
                });
        entry->ArgName("workers");
        for (const int workers : std::set{1, 2, Workers::current_count()}) entry->Arg(workers);
    }
}

void add_cases(Stage& stage, const std::string& family, const Cases& cases, int workers) {
    for (const Case& timed : cases) {
        std::string picture = family + timed.name;
        std::replace(picture.begin(), picture.end(), '/', '-');
        add(family + timed.name, [&stage, timed, picture, workers](benchmark::State& state) {
            stage.run(state, timed, picture, workers);
        });
    }
}

/// Three scenes, bound by geometry, by fragments and by neither, on 1, 2, 4… and all cores.
void add_worker_sweep(Stage& stage) {
    std::set counts{Workers::current_count()};
    for (int count = 1; count < Workers::current_count(); count *= 2) counts.insert(count);
    for (const Case& scene : wide_scenes()) {
        if (scene.name != "dense" && scene.name != "sprites" && scene.name != "mesh") continue;
        for (const int count : counts)
            add_cases(stage, "sweep/workers/" + scene.name + "/",
                      {{std::to_string(count), scene.prepare}}, count);
    }
}

}  // namespace
}  // namespace quadrille::bench

int main(int argc, char** argv) try {
    using namespace quadrille::bench;
    benchmark::Initialize(&argc, argv, print_help);
    const Options options = parse({argv + 1, argv + argc});
    describe_machine(options);

    Stage stage{options.dump};
    add_scenes(stage, "scene/", "", wide_scenes());
    add_scenes(stage, "plain/", "-plain", plain_scenes());
    add_cases(stage, "sweep/", sweeps(), options.workers);
    add_worker_sweep(stage);
    for (const auto features : {geometry_features, output_features, sampling_features,
                                command_features, compute_features, transfer_features})
        add_cases(stage, "feature/", features(), options.workers);
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return 0;
} catch (const std::exception& error) {
    std::cerr << "quadrille_bench: " << error.what() << '\n';
    return 2;
}
