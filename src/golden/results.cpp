#include "golden/results.hpp"

#include <algorithm>
#include <ctime>
#include <random>
#include <tuple>
#include <utility>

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

/// A damaged file may have held failures, so it counts as one.
std::vector<Record> read_records(const fs::path& file) {
    if (!fs::exists(file)) return {};
    const auto leaves_the_folder = [](const Record& record) {
        return record.files.find_first_of("./") != std::string::npos;
    };
    auto records = unpack_records(read_file(file));
    if (records && std::ranges::none_of(*records, leaves_the_folder)) return std::move(*records);
    return {{.name = file.filename().string(),
             .status = GoldenStatus::error,
             .description = {message("The results in \"", file.string(),
                                     "\" are damaged, or from another version of Quadrille. "
                                     "Delete the output folder, and run the tests again.")}}};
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
void forget(const fs::path& output, std::vector<Record>& records, const Predicate& unwanted) {
    std::erase_if(records, [&](const Record& record) {
        if (!unwanted(record)) return false;
        fs::remove_all(output / "images" / name_files(record));
        return true;
    });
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

GoldenLedger::GoldenLedger(const fs::path& output, Record& check)
    : output_{output},
      file_{output / "checks" / (hash_of(lower_case(check.golden)) + ".cbor")},
      lock_{lock_of(file_)},
      records_{read_records(file_)} {
    check.program = this_process().program;
    check.program_stamp = this_process().stamp;
    check.process = this_process().id;
    forget(output_, records_, [&](const Record& old) {
        const bool is_damage = old.process == 0;
        const bool is_rerun =
            old.program == check.program && old.test == check.test &&
            (old.process != check.process || old.fingerprint == check.fingerprint);
        return is_damage || is_rerun || is_out_of_date(old);
    });

    Record unfinished = check;
    unfinished.status = GoldenStatus::error;
    unfinished.description = {"The check did not finish: its program stopped, or could not write."};
    store(std::move(unfinished));
}

void GoldenLedger::store_pictures(Record& check, bool may_approve) const {
    if (check.pictures == Pictures{}) return;
    const std::string name = name_files(check);
    const fs::path files = output_ / "images" / name;
    make_folder(files);
    for (std::size_t i = 0; i < check.pictures.size(); ++i) {
        if (!check.pictures[i].empty()) write_file(picture_path(files, i), check.pictures[i]);
    }
    if (may_approve) check.approve = write_approval(files, check.golden);
    check.files = name;
}

void GoldenLedger::store(Record check) const {
    check.golden_stamp = stamp_of(check.golden);
    check.time = std::time(nullptr);
    std::vector<Record> all = records_;
    all.push_back(std::move(check));
    write_file(file_, pack_records(all));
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
        forget(output, records, is_out_of_date);
        write_file(ledger, pack_records(records));
    }
    const std::vector<Record> records = read_results({output}, automatic_picture_bytes);
    write_file(output / "report.json", report_json(records));
    write_file(output / "report.html", report_page(records));
    write_approval_of_all(output, records);
}

}  // namespace quadrille::detail
