// Records as bytes: for other test processes, for scripts and for people.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "golden/record.hpp"

namespace quadrille::detail {

std::string pack_records(const std::vector<Record>& records);
/// Nothing, if the bytes are not what this version of `pack_records` writes.
std::optional<std::vector<Record>> unpack_records(std::string_view bytes);

/// The JSON of `quadrille diff` for two files.
std::string record_json(const Record& record);
/// report.json, and the JSON of `quadrille diff` for two folders.
std::string report_json(std::span<const Record> records);
/// One self-contained page, with whatever pictures the records hold.
std::string report_page(std::span<const Record> records);

}  // namespace quadrille::detail
