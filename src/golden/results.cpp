#include "golden/results.hpp"

#include <algorithm>
#include <ctime>
#include <random>
#include <tuple>

#include "golden/approval.hpp"
#include "golden/record_formats.hpp"
#include "io/file.hpp"
#include "io/lower_case.hpp"
#include "support/message.hpp"

namespace quadrille::detail {
namespace {

namespace fs = std::filesystem;

/// Every test process rewrites the report, so its size is kept within bounds.
constexpr std::size_t automatic_picture_bytes = std::size_t{32} << 20U;

/// Changes when the file does. Empty if there is none.
std::string stamp_of(const fs::path& file) {
    std::error_code error;
    const auto size = fs::file_size(file, error);
    if (error) return {};
    const auto time = fs::last_write_time(file, error).time_since_epoch();
    return message(size, '@', std::chrono::duration_cast<std::chrono::nanoseconds>(time).count());
}

struct Process {
    std::string program, stamp;
    std::uint64_t id;
};

const Process& this_process() {
    static const Process process = [] {
        const fs::path program = program_path();
        std::random_device random;
        return Process{program.string(), stamp_of(program),
                       std::uint64_t{random()} << 32U | random()};
    }();
    return process;
}

bool is_out_of_date(const Record& record) {
    return stamp_of(record.program) != record.program_stamp ||
           stamp_of(record.golden) != record.golden_stamp;
}

std::string hash_of(const std::string& text) {
    return message(std::hex, std::hash<std::string>{}(text) >> 16U);
}

/// The golden's name, for people, then what tells this check and this image from any other. So a
/// command that was printed for one image can never approve a later one.
std::string name_files(const Record& record) {
    std::string name = lower_case(record.name.substr(0, 60));
    for (char& c : name) c = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ? c : '_';
    return message(name, '-',
                   hash_of(message(record.golden, '\n', record.program, '\n', record.test, '\n',
                                   record.fingerprint)));
}

std::vector<Record> read_records(const fs::path& file) {
    std::vector<Record> records =
        fs::exists(file) ? unpack_records(read_file(file)) : std::vector<Record>{};
    // The folder that a record names gets read and removed, so it must be one of ours.
    std::erase_if(records, [](const Record& record) {
        return record.files.find_first_of("./") != std::string::npos;
    });
    return records;
}

std::vector<fs::path> ledger_files(const fs::path& output) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator{output / "checks"}) {
        if (entry.path().extension() == ".cbor") files.push_back(entry.path());
    }
    return files;
}

fs::path lock_of(fs::path ledger) {
    make_folder(ledger.parent_path());
    return ledger.replace_extension(".lock");
}

/// Removes records with their pictures. The ledger must be locked.
template <class Predicate>
void forget(const fs::path& output, const fs::path& ledger, std::vector<Record>& records,
            const Predicate& unwanted) {
    const auto removed = std::erase_if(records, [&](const Record& record) {
        if (!unwanted(record)) return false;
        if (!record.files.empty()) fs::remove_all(folder_of_files(output, record));
        return true;
    });
    if (removed != 0) write_file(ledger, pack_records(records));
}

fs::path picture_path(const fs::path& files, std::size_t picture) {
    return files / message(picture_names.at(picture), ".png");
}

/// Another process may remove a picture at any moment, and then has a newer report to write.
Pictures read_pictures(const fs::path& files) {
    Pictures pictures;
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        try {
            pictures[i] = read_file(picture_path(files, i));
        } catch (const FileError&) {
            if (fs::exists(picture_path(files, i))) throw;
        }
    }
    return pictures;
}

}  // namespace

fs::path folder_of_files(const fs::path& output, const Record& record) {
    return output / "images" / record.files;
}

GoldenLedger::GoldenLedger(const fs::path& output, const Record& check)
    : output_{output},
      file_{output / "checks" / (hash_of(lower_case(check.golden)) + ".cbor")},
      lock_{lock_of(file_)},
      records_{read_records(file_)} {
    forget(output_, file_, records_, [&](const Record& old) {
        const bool rerun = old.program == this_process().program && old.test == check.test &&
                           old.process != this_process().id;
        return rerun || is_out_of_date(old);
    });
}

void GoldenLedger::add(Record& record, bool may_approve) {
    record.program = this_process().program;
    record.program_stamp = this_process().stamp;
    record.process = this_process().id;
    record.golden_stamp = stamp_of(record.golden);
    record.time = std::time(nullptr);
    const std::string files_name = name_files(record);
    forget(output_, file_, records_,
           [&](const Record& old) { return name_files(old) == files_name; });

    if (record.pictures != Pictures{}) {
        record.files = files_name;
        const fs::path files = folder_of_files(output_, record);
        fs::remove_all(files);
        make_folder(files);
        for (std::size_t i = 0; i < record.pictures.size(); ++i) {
            if (!record.pictures[i].empty()) write_file(picture_path(files, i), record.pictures[i]);
        }
        if (may_approve) record.approve = write_approval(files, record.golden);
    }
    records_.push_back(record);
    write_file(file_, pack_records(records_));
}

std::vector<Record> read_results(const std::vector<fs::path>& outputs, std::size_t picture_bytes) {
    std::vector<std::pair<Record, const fs::path*>> found;
    for (const fs::path& output : outputs) {
        if (!fs::is_directory(output / "checks")) {
            throw FileError{message('"', output.string(), "\" holds no results of golden tests.")};
        }
        for (const fs::path& ledger : ledger_files(output)) {
            for (Record& record : read_records(ledger))
                found.emplace_back(std::move(record), &output);
        }
    }
    std::ranges::sort(found, {}, [](const auto& entry) {
        const Record& record = entry.first;
        return std::tuple<bool, bool, std::string_view, std::string_view, std::uint64_t>{
            record.passed(), record.files.empty(), record.name, record.test, record.fingerprint};
    });

    std::vector<Record> records;
    std::size_t used = 0;
    for (auto& [record, output] : found) {
        if (!record.files.empty() && used < picture_bytes) {
            record.pictures = read_pictures(folder_of_files(*output, record));
            used += record.picture_bytes();
        }
        records.push_back(std::move(record));
    }
    return records;
}

void write_reports(const fs::path& output) {
    // Whoever writes last has read last, so the last report lacks nothing.
    const FileLock report_lock{output / "checks" / "report.lock"};
    for (const fs::path& ledger : ledger_files(output)) {
        if (std::ranges::none_of(read_records(ledger), is_out_of_date)) continue;
        const FileLock lock{lock_of(ledger)};
        std::vector<Record> records = read_records(ledger);
        forget(output, ledger, records, is_out_of_date);
    }
    const std::vector<Record> records = read_results({output}, automatic_picture_bytes);
    write_file(output / "report.json", report_json(records));
    write_file(output / "report.html", report_page(records));
    write_approval_of_all(output, records);
}

}  // namespace quadrille::detail
