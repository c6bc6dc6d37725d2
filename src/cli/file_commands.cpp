// quadrille render and quadrille inspect: for each model, load, draw, save and report.
#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>
#include <new>
#include <stdexcept>
#include <utility>

#include <quadrille/inspect/page.hpp>
#include <quadrille/workers.hpp>

#include "cli/argument.hpp"
#include "cli/jobs.hpp"
#include "cli/report.hpp"
#include "cli/scene.hpp"
#include "cli/terminal.hpp"
#include "io/file.hpp"
#include "support/message.hpp"

namespace quadrille::cli {
namespace {

namespace fs = std::filesystem;
using detail::message;

class Stopwatch {
public:
    /// The milliseconds since the last lap.
    double lap() {
        const Clock::time_point start = std::exchange(start_, Clock::now());
        return std::chrono::duration<double, std::milli>{start_ - start}.count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

/// A command draws a frame, adds what it likes to the report, and returns how to save the result.
using Save = std::function<void(const fs::path&)>;
using Draw = std::function<Save(const Scene&, const Frame&, Report&)>;

Report run_job(const Job& job, const Options& options, const Draw& draw) try {
    Stopwatch stopwatch;
    const Scene scene = load_scene(job.model);
    check_spares(job.output, scene.files);
    Report report{.subject = scene.name,
                  .contents = scene.contents,
                  .warnings = scene.warnings,
                  .output = job.output,
                  .size = options.size,
                  .look = options.look,
                  .threads = Workers::current_count(),
                  .load_ms = stopwatch.lap()};

    const Camera camera = scene.aim(options.camera, aspect_of(options.size));
    Frame frame = make_frame(options.size, camera, options.look);
    if (options.json) frame.statistics = &report.passes;
    const Save save = draw(scene, frame, report);
    report.draw_ms = stopwatch.lap();

    if (job.makes_folder) detail::make_folder(job.output.parent_path());
    save(job.output);
    report.save_ms = stopwatch.lap();
    return report;
} catch (const std::bad_alloc&) {
    throw std::runtime_error{
        message("not enough memory to draw ", job.model.value_or("the built-in scene").string(),
                " at --size ", options.size.width, 'x', options.size.height, '.')};
}

/// A model that fails gets its message, and does not stop the others.
int run_jobs(const Options& options, const std::string& extension, const Draw& draw) {
    const std::vector<Job> jobs = plan_jobs(options, extension);
    const Workers workers{options.threads.value_or(Workers::current_count())};
    check_spares_all(jobs);
    int status = 0;
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        try {
            const Report report = [&] {
                const ProgressLine progress{i, jobs.size(), jobs[i].model.value_or("").string()};
                return run_job(jobs[i], options, draw);
            }();
            for (const std::string& warning : report.warnings) print_warning(warning);
            // The report must not end up inside a picture that is being piped on.
            std::ostream& out = jobs[i].output == "/dev/stdout" ? std::cerr : std::cout;
            out << (options.json ? to_json(report) : to_text(report)) << std::flush;
        } catch (const std::exception& error) {
            print_error(error.what());
            status = error_status;
        }
    }
    return status;
}

bool is_one_color(const Texture2D& picture) {
    const std::uint32_t corner = picture.read<std::uint32_t>({.width = 1, .height = 1}).front();
    // Starting from the middle, the first row nearly always settles it.
    for (std::uint32_t i = 0; i < picture.height(); ++i) {
        const std::uint32_t y = (picture.height() / 2 + i) % picture.height();
        for (const std::uint32_t pixel : picture.read<std::uint32_t>({.y = y, .height = 1})) {
            if (pixel != corner) return false;
        }
    }
    return true;
}

void check_region(const PixelRegion& region, Size size) {
    if (region.x + region.width <= size.width && region.y + region.height <= size.height) return;
    Argument{"--region", message(region.x, ',', region.y, ',', region.width, ',', region.height)}
        .refuse(message("pixels within the picture, which is ", size.width, 'x', size.height));
}

}  // namespace

int run_render(const Options& options) {
    return run_jobs(options, ".png", [](const Scene& scene, const Frame& frame, Report& report) {
        const Texture2D picture = draw_view(scene, frame);
        report.size = {picture.width(), picture.height()};
        if (is_one_color(frame.picture)) {
            report.warnings.push_back(
                scene.name + ": the picture is all one colour. \"quadrille inspect\" shows why.");
        }
        return [picture](const fs::path& path) { picture.save(path); };
    });
}

int run_inspect(const Options& options) {
    if (is_overlay(options.look.view)) {
        Argument{"--view", std::string{name_of(options.look.view)}}.refuse(
            "shaded, wireframe, normals or depth: the page always has every overlay");
    }
    InspectOptions recording;
    if (const auto& region = options.region) {
        recording.region = {(*region)[0], (*region)[1], (*region)[2], (*region)[3]};
        check_region(*recording.region, options.size);
    }
    return run_jobs(options, ".html", [&](const Scene& scene, const Frame& frame, Report&) {
        return [inspection = inspect([&] { scene.draw(frame); }, recording),
                title = fs::path{scene.name}.filename().string()](const fs::path& path) {
            save_page(inspection, path, {.title = title});
        };
    });
}

}  // namespace quadrille::cli
