#include "cli/render_command.hpp"

#include <chrono>
#include <iostream>
#include <new>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

#include <quadrille/model/model.hpp>
#include <quadrille/workers.hpp>

#include "cli/model_scene.hpp"
#include "cli/showcase/showcase.hpp"
#include "model/messages.hpp"

namespace quadrille::cli {
namespace {

using loader::printable;

class Stopwatch {
public:
    /// The time since the last lap, as in "36 ms".
    std::string lap() {
        const Clock::time_point start = std::exchange(start_, Clock::now());
        const auto time = std::chrono::round<std::chrono::milliseconds>(start_ - start);
        return std::to_string(time.count()) + " ms";
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

/// As in "1 line" and "69,666 triangles".
std::string counted(std::size_t count, const std::string& noun) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits + ' ' + noun + (count == 1 ? "" : "s");
}

std::string describe(const Contents& contents) {
    std::string list;
    for (const auto& [count, noun] : {std::pair{contents.triangles, "triangle"},
                                      {contents.lines, "line"},
                                      {contents.points, "point"},
                                      {contents.materials, "material"},
                                      {contents.textures, "texture"}}) {
        if (count > 0) list.append(list.empty() ? "" : ", ").append(counted(count, noun));
    }
    return list;
}

std::string describe(Size size) {
    return std::to_string(size.width) + 'x' + std::to_string(size.height);
}

std::string subject_of(const RenderOptions& options) {
    return options.model ? options.model->string() : "the built-in scene";
}

void check_output_is_not_model(const RenderOptions& options) {
    std::error_code either_is_missing;
    if (options.model && equivalent(*options.model, options.output, either_is_missing)) {
        throw std::invalid_argument{"--output is \"" + options.output.string() +
                                    "\", which is the model itself. Give another name."};
    }
}

}  // namespace

void run(const RenderOptions& options) try {
    check_output_is_not_model(options);
    const int threads = options.threads.value_or(Workers::current_count());
    const Workers workers{threads};

    Stopwatch stopwatch;
    const Scene scene = options.model ? make_scene(load_model(*options.model)) : showcase::make();
    const std::string loading = stopwatch.lap();

    const Texture2D picture{{.label = "picture",
                             .width = options.size.width,
                             .height = options.size.height,
                             .format = Format::rgba8unorm_srgb}};
    scene.draw({picture, options.samples});
    const std::string drawing = stopwatch.lap();

    picture.save(options.output);
    const std::string saving = stopwatch.lap();

    for (const std::string& warning : scene.warnings)
        std::cerr << "quadrille: warning: " << warning << '\n';
    std::cout << "Drew " << printable(subject_of(options)) << ": " << describe(scene.contents)
              << "\nWrote " << printable(options.output.string()) << ": " << describe(options.size)
              << ", " << counted(options.samples, "sample") << " per pixel"
              << "\nTook " << loading << " to load, " << drawing << " to draw and " << saving
              << " to save, on " << counted(static_cast<std::size_t>(threads), "thread") << '\n';
} catch (const std::bad_alloc&) {
    throw std::runtime_error{"not enough memory to draw " + subject_of(options) + " at --size " +
                             describe(options.size) + "."};
}

}  // namespace quadrille::cli
