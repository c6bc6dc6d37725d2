// What `quadrille diff` does.
#pragma once

#include <filesystem>
#include <vector>

#include "golden/record.hpp"

namespace quadrille::detail {

/// The record has pictures only if they are asked for. Throws `FileError`.
Record diff_files(const std::filesystem::path& expected, const std::filesystem::path& actual,
                  const Tolerance& tolerance, bool with_pictures);

/// One record for each PNG in either folder, at any depth, failures first. A file that cannot be
/// read gets the status `error`. Failures keep their pictures until `picture_bytes` are used up.
/// Throws `FileError` if there is no PNG at all.
std::vector<Record> diff_folders(const std::filesystem::path& expected,
                                 const std::filesystem::path& actual, const Tolerance& tolerance,
                                 std::size_t picture_bytes);

}  // namespace quadrille::detail
