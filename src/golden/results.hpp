// The output folder, which all the processes of a test run share:
//
//     checks/         for each golden, the records of the checks that used it, and a lock
//     images/NAME/    the pictures of one check that failed, or that updated its golden
//     report.html, report.json, approve-all.sh
//
// CTest gives each test a process and tells none when the run begins or ends. So a record lasts
// until its test runs again, its program is rebuilt, or its golden changes.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "golden/record.hpp"
#include "support/processes.hpp"

namespace quadrille::detail {

/// The records of one golden. While this lives, no other thread or process checks that golden.
class GoldenLedger {
public:
    /// Forgets what `check`'s test found before, and all that is out of date. Says in `check` which
    /// process this is. Until `store` is called, reports show it as an error.
    GoldenLedger(const std::filesystem::path& output, Record& check);

    /// Those of other checks.
    [[nodiscard]] const std::vector<Record>& records() const { return records_; }

    /// Fills in `files` and, if allowed, `approve`.
    void store_pictures(Record& check, bool may_approve) const;
    void store(Record check) const;

private:
    std::filesystem::path output_, file_;
    FileLock lock_;
    std::vector<Record> records_;
};

std::filesystem::path folder_of_files(const std::filesystem::path& output, const Record& record);

/// The records in these folders, failures first, with as many pictures as fit in `picture_bytes`.
/// Each damaged file gives one record, an error.
std::vector<Record> read_results(const std::vector<std::filesystem::path>& outputs,
                                 std::size_t picture_bytes);

/// Forgets what is out of date, and writes the reports on the rest.
void write_reports(const std::filesystem::path& output);

}  // namespace quadrille::detail
