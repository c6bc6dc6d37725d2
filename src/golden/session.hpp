// What all of one program's checks share: their defaults, and the reports that are due.
#pragma once

#include <filesystem>

#include <quadrille/golden/golden.hpp>

namespace quadrille::detail {

// Each gives what the options say, or else the environment, or else the default. Paths are
// absolute.
GoldenUpdate update_mode(const GoldenOptions& options);
std::filesystem::path golden_folder(const GoldenOptions& options, GoldenCaller caller);
std::filesystem::path output_folder(const GoldenOptions& options);

/// Whether the check may ever change its golden, by itself or by offering approval.
bool may_update(const GoldenOptions& options);

/// Adds a line to $QUADRILLE_GOLDEN_LOG, if that is set.
void log_use(const std::filesystem::path& golden);

/// The first failure is reported at once, in case the program then crashes. The rest wait for its
/// exit, as a report for each would take time quadratic in their number.
void report_later(const std::filesystem::path& output, bool failed);

}  // namespace quadrille::detail
