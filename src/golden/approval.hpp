// Shell scripts that make actual images the goldens. They need no program of Quadrille's.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "golden/record.hpp"

namespace quadrille::detail {

/// Writes approve.sh into `files`, beside actual.png, and returns the command that runs it.
std::string write_approval(const std::filesystem::path& files, const std::filesystem::path& golden);

/// Writes approve-all.sh into `output`, or removes it if there is nothing to approve.
void write_approval_of_all(const std::filesystem::path& output, std::span<const Record> records);

}  // namespace quadrille::detail
