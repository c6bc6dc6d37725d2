// The hashes that an image revision stands for.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

namespace quadrille::conformance {

/// Each case's hash, by its name.
using Pins = std::map<std::string, std::uint64_t>;

/// A file that does not exist holds none.
Pins read_pins(const std::filesystem::path& path);
void write_pins(const std::filesystem::path& path, const Pins& pins);

/// Whether the changelog has the words "image revision N".
bool mentions_revision(const std::filesystem::path& changelog, int revision);

}  // namespace quadrille::conformance
