// Pairs each model with the file that it is drawn to.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/options.hpp"

namespace quadrille::cli {

struct Job {
    std::optional<std::filesystem::path> model{};
    std::filesystem::path output{};
    bool makes_folder = false;  ///< The output's folder is made if it is missing.
};

/// No two have the same output. `extension` is as in ".png".
std::vector<Job> plan_jobs(const Options& options, const std::string& extension);

/// Throws if one job's output is a file that another's model uses. Only if an output exists
/// already does this load the models.
void check_spares_all(std::span<const Job> jobs);

/// Throws if writing `output` would replace one of `inputs`.
void check_spares(const std::filesystem::path& output,
                  std::span<const std::filesystem::path> inputs);

}  // namespace quadrille::cli
