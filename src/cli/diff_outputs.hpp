// Where `diff` and `report` may write. One misplaced argument must not cost a golden.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <string_view>

namespace quadrille::cli {

using OtherFiles = std::initializer_list<std::filesystem::path>;

// Each throws `std::invalid_argument` that names `option`. An empty `output` is none.

/// A page may replace only a page, and none of the command's `others`.
void check_page_output(std::string_view option, const std::filesystem::path& output,
                       OtherFiles others);

/// A diff image may replace only a PNG that is not a golden, and none of the command's `others`.
void check_diff_output(std::string_view option, const std::filesystem::path& output,
                       OtherFiles others);

}  // namespace quadrille::cli
