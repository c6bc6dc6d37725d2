#include "cli/jobs.hpp"

#include <map>
#include <set>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <quadrille/model/model.hpp>

#include "cli/argument.hpp"
#include "io/lower_case.hpp"

namespace quadrille::cli {
namespace {

namespace fs = std::filesystem;
using detail::lower_case;  // Names are compared in it, since many disks ignore case.

/// "car/scene.gltf" gives "car-scene.gltf".
std::string long_name(const fs::path& model) {
    std::string name;
    for (const fs::path& part : model.lexically_normal().relative_path()) {
        if (part != "..") name.append(name.empty() ? "" : "-").append(part.string());
    }
    return name;
}

std::vector<Job> plan_folder(const Options& options, const fs::path& folder,
                             const std::string& extension) {
    // Patterns that overlap name a model twice.
    std::vector<fs::path> models;
    std::set<fs::path> seen;
    std::map<std::string, int> uses;
    for (const fs::path& model : options.models) {
        if (!seen.insert(model.lexically_normal()).second) continue;
        models.push_back(model);
        ++uses[lower_case(model.stem().string())];
    }

    std::vector<Job> jobs;
    std::set<std::string> taken;
    for (const fs::path& model : models) {
        const std::string stem = model.stem().string();
        const std::string name = (uses[lower_case(stem)] > 1 ? long_name(model) : stem) + extension;
        if (!taken.insert(lower_case(name)).second) {
            throw std::invalid_argument{model.string() +
                                        " and another model would both be drawn to " +
                                        (folder / name).string() + ". Draw them separately."};
        }
        jobs.push_back({model, folder / name, true});
    }
    if (jobs.empty()) jobs.push_back({std::nullopt, folder / ("quadrille" + extension), true});
    return jobs;
}

/// A model that cannot be loaded has none. Its own job will say why.
std::vector<fs::path> files_of(const fs::path& model) try {
    return load_model(model, {.flat_normals = false}).files;
} catch (const ModelError&) {
    return {};
}

}  // namespace

std::vector<Job> plan_jobs(const Options& options, const std::string& extension) {
    const bool several = options.models.size() > 1;
    const fs::path output = options.output.value_or(several ? "renders" : "quadrille" + extension);
    const Argument argument{"--output", output.string()};
    const std::string given = lower_case(output.extension().string());
    std::error_code unknown;
    if (!output.has_filename() || fs::is_directory(output, unknown))
        return plan_folder(options, output, extension);
    if (several) {
        if (given == extension || fs::exists(output, unknown))
            argument.refuse("a folder, since there are several models");
        return plan_folder(options, output, extension);
    }

    // "render -o *.obj" must not replace the first model with a picture of the second.
    check_spares(output, options.models);
    for (const char* other :
         {".obj", ".mtl", ".gltf", ".glb", ".bin", ".jpg", ".jpeg", ".png", ".html"}) {
        if (given == other && given != extension)
            argument.refuse("a name that ends in " + extension);
    }
    if (options.models.empty()) return {{.output = output}};
    return {{options.models.front(), output}};
}

void check_spares_all(std::span<const Job> jobs) {
    if (jobs.size() < 2) return;
    std::set<fs::path> replaced;
    for (const Job& job : jobs) {
        std::error_code missing;
        if (fs::path file = fs::canonical(job.output, missing); !missing)
            replaced.insert(std::move(file));
    }
    if (replaced.empty()) return;
    for (const Job& job : jobs) {
        const std::vector<fs::path> inputs = files_of(job.model.value_or(""));
        for (const fs::path& input : inputs) {
            std::error_code missing;
            if (replaced.contains(fs::canonical(input, missing))) check_spares(input, inputs);
        }
    }
}

void check_spares(const fs::path& output, std::span<const fs::path> inputs) {
    for (const fs::path& input : inputs) {
        std::error_code either_is_missing;
        if (!fs::equivalent(input, output, either_is_missing)) continue;
        const std::string what = &input == &inputs.front()
                                     ? "the model itself"
                                     : "a file that " + inputs.front().string() + " uses";
        throw std::invalid_argument{'"' + output.string() + "\" is " + what +
                                    ", and would be replaced. Give another --output."};
    }
}

}  // namespace quadrille::cli
