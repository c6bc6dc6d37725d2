#include "golden/record_formats.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "io/zlib.hpp"
#include "page/base64.hpp"
#include "page/page.hpp"
#include "support/message.hpp"

namespace quadrille::detail {

std::span<const EmbeddedFile> report_files();

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Record, name, test, golden, status, description,
                                   differing_pixels, places, largest_difference, files, approve,
                                   time, program, program_stamp, golden_stamp, process, fingerprint)

namespace {

using nlohmann::json;

json public_form(const Record& record) {
    constexpr std::array statuses{"matched", "created", "updated", "mismatch", "missing", "error"};
    json result{{"name", record.name},
                {"golden", record.golden},
                {"status", statuses.at(static_cast<std::size_t>(record.status))},
                {"match", record.passed()},
                {"differing_pixels", record.differing_pixels},
                {"description", record.description}};
    if (const auto& at = record.places; at.size() == 6) {
        result["bounds"] = {{"left", at[0]}, {"top", at[1]}, {"right", at[2]}, {"bottom", at[3]}};
        result["largest"] = {{"difference", record.largest_difference}, {"x", at[4]}, {"y", at[5]}};
    }
    if (!record.test.empty()) result["test"] = record.test;
    if (!record.files.empty()) result["files"] = "images/" + record.files;
    if (!record.approve.empty()) result["approve"] = record.approve;
    if (record.time != 0) result["time"] = record.time;
    return result;
}

json public_form(std::span<const Record> records) {
    json checks = json::array();
    std::uint64_t differing_pixels = 0;
    for (const Record& record : records) {
        checks.push_back(public_form(record));
        differing_pixels += record.differing_pixels;
    }
    const auto passed = std::ranges::count_if(records, &Record::passed);
    return {{"match", passed == std::ssize(records)},
            {"passed", passed},
            {"failed", std::ssize(records) - passed},
            {"differing_pixels", differing_pixels},
            {"checks", std::move(checks)}};
}

std::string text_of(const json& value) {
    // All but ASCII is escaped, so no control code reaches a terminal.
    return value.dump(2, ' ', true, json::error_handler_t::replace) + '\n';
}

}  // namespace

// CBOR, because JSON cannot hold a path or a name that is not UTF-8. A line with its checksum comes
// first, as one changed bit could turn a failure into a pass.
std::string pack_records(const std::vector<Record>& records) {
    std::string cbor;
    json::to_cbor(json(records), cbor);
    return message(crc32(cbor), '\n', cbor);
}

std::optional<std::vector<Record>> unpack_records(std::string_view bytes) try {
    const std::string_view cbor = bytes.substr(bytes.find('\n') + 1);
    if (!bytes.starts_with(message(crc32(cbor), '\n'))) return std::nullopt;
    return json::from_cbor(cbor).get<std::vector<Record>>();
} catch (const json::exception&) {
    return std::nullopt;
}

std::string record_json(const Record& record) { return text_of(public_form(record)); }

std::string report_json(std::span<const Record> records) { return text_of(public_form(records)); }

std::string report_page(std::span<const Record> records) {
    json data = public_form(records);
    for (std::size_t i = 0; i < records.size(); ++i) {
        json& pictures = data["checks"][i]["pictures"] = json::object();
        for (std::size_t p = 0; p < picture_names.size(); ++p) {
            const std::string& png = records[i].pictures[p];
            if (!png.empty()) pictures[picture_names[p]] = base64(std::as_bytes(std::span{png}));
        }
    }
    return assemble_page(report_files(), data);
}

}  // namespace quadrille::detail
