// From the name of a golden to its file.
#pragma once

#include <filesystem>
#include <string_view>

namespace quadrille::detail {

/// A path below `folder` that Linux, macOS and Windows can all check out, and that no other name
/// has. Throws `std::invalid_argument` for a name that can have none.
std::filesystem::path golden_path(const std::filesystem::path& folder, std::string_view name);

/// Throws `std::invalid_argument` if something in `folder` differs from `golden` only in case.
void check_case(const std::filesystem::path& folder, const std::filesystem::path& golden);

}  // namespace quadrille::detail
