#include "golden/session.hpp"

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <mutex>
#include <set>
#include <utility>

#include "golden/results.hpp"
#include "io/printable.hpp"
#include "support/message.hpp"

namespace quadrille {
namespace detail {
namespace {

namespace fs = std::filesystem;

struct Session {
    std::mutex mutex;
    fs::path goldens, output;
    std::set<fs::path> reports_due, with_failures;
};

void write_reports_at_exit() try { write_golden_reports(); } catch (const std::exception& error) {
    std::cerr << "quadrille: the golden report is out of date: " << printable(error.what()) << '\n';
    // The status of a program that is already exiting can be changed in no other way.
    std::cout.flush();
    std::fflush(nullptr);
    std::_Exit(EXIT_FAILURE);
}

/// Never destroyed, so that it serves static constructors and destructors too.
Session& session() {
    static Session* const instance = [] {
        std::atexit(write_reports_at_exit);
        return new Session;
    }();
    return *instance;
}

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

fs::path first_of(const fs::path& option, const char* variable, fs::path Session::*usual) {
    if (!option.empty()) return option;
    if (const std::string value = environment(variable); !value.empty()) return value;
    const std::scoped_lock lock{session().mutex};
    return session().*usual;
}

fs::path resolved(const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); }

}  // namespace

bool may_update(const GoldenOptions& options) {
    // A GPU's picture that became the reference would pass whatever was wrong with it.
    return options.update ? *options.update != GoldenUpdate::none
                          : options.tolerance.rule != Tolerance::Rule::gpu;
}

GoldenUpdate update_mode(const GoldenOptions& options) {
    if (!may_update(options)) return GoldenUpdate::none;
    if (options.update) return *options.update;
    const std::string mode = environment("QUADRILLE_GOLDEN_UPDATE");
    if (mode.empty() || mode == "none") return GoldenUpdate::none;
    if (mode == "missing") return GoldenUpdate::missing;
    if (mode == "changed") return GoldenUpdate::changed;
    if (mode == "all") return GoldenUpdate::all;
    throw std::invalid_argument{message("QUADRILLE_GOLDEN_UPDATE is \"", mode,
                                        "\". Choose none, missing, changed or all.")};
}

fs::path golden_folder(const GoldenOptions& options, GoldenCaller caller) {
    const fs::path chosen = first_of(options.folder, "QUADRILLE_GOLDEN_FOLDER", &Session::goldens);
    if (!chosen.empty()) return resolved(chosen);
    if (!fs::exists(caller.file)) {
        throw std::invalid_argument{message(
            "goldens are kept beside \"", caller.file,
            "\", which cannot be found from here. Call quadrille_goldens() in CMake, or set "
            "QUADRILLE_GOLDEN_FOLDER.")};
    }
    return resolved(fs::path{caller.file}.replace_filename("goldens"));
}

fs::path output_folder(const GoldenOptions& options) {
    const fs::path chosen = first_of(options.output, "QUADRILLE_GOLDEN_OUTPUT", &Session::output);
    return resolved(chosen.empty() ? "golden-results" : chosen);
}

void log_use(const fs::path& golden) {
    const std::string log = environment("QUADRILLE_GOLDEN_LOG");
    if (log.empty()) return;
    // One short write to a file opened for appending does not mix with other processes'.
    std::ofstream file{log, std::ios::app};
    file << golden.string() + '\n';
    file.close();
    if (!file) throw FileError{message("cannot write QUADRILLE_GOLDEN_LOG, \"", log, "\".")};
}

void report_later(const fs::path& output, bool failed) {
    std::unique_lock lock{session().mutex};
    session().reports_due.insert(output);
    if (!failed || !session().with_failures.insert(output).second) return;
    session().reports_due.erase(output);
    lock.unlock();
    write_reports(output);
}

}  // namespace detail

void set_golden_folders(const std::filesystem::path& goldens, const std::filesystem::path& output) {
    detail::Session& session = detail::session();
    const std::scoped_lock lock{session.mutex};
    session.goldens = goldens;
    session.output = output;
}

void write_golden_reports() {
    detail::Session& session = detail::session();
    std::unique_lock lock{session.mutex};
    const auto outputs = std::exchange(session.reports_due, {});
    lock.unlock();
    for (const std::filesystem::path& output : outputs) {
        // A test may have used a temporary folder, and removed it since.
        if (std::filesystem::exists(output / "checks")) detail::write_reports(output);
    }
}

}  // namespace quadrille
