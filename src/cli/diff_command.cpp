// `quadrille diff` and `quadrille report`.
#include <algorithm>
#include <iostream>
#include <memory>
#include <new>
#include <stdexcept>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/diff_outputs.hpp"
#include "golden/diff.hpp"
#include "golden/record_formats.hpp"
#include "golden/results.hpp"
#include "io/file.hpp"
#include "io/printable.hpp"
#include "support/message.hpp"

namespace quadrille::cli {
namespace {

using namespace detail;
namespace fs = std::filesystem;

/// Browsers cannot hold a text of much over 500 MB, and base64 adds a third.
constexpr std::size_t report_picture_bytes = std::size_t{256} << 20U;

struct DiffOptions {
    std::string expected, actual, tolerance = "exact", image, report;
    bool json = false;
};

struct ReportOptions {
    std::vector<std::string> folders;
    std::string page = "report.html";
    bool json = false;
};

void print_failures(std::span<const Record> records) {
    for (const Record& record : records) {
        if (record.passed()) continue;
        std::cout << printable(record.name) << '\n';
        for (const std::string& line : record.description)
            std::cout << "  " << printable(line) << '\n';
    }
    const auto passed = std::ranges::count_if(records, &Record::passed);
    std::cout << std::ssize(records) - passed << " failed, " << passed << " passed\n";
}

/// Writes the page, if there is a path for it, prints the results and gives the exit status.
int conclude(std::span<const Record> records, const std::string& page, bool json) {
    if (!page.empty()) write_file(page, report_page(records));
    if (json) {
        std::cout << report_json(records);
    } else {
        print_failures(records);
        if (!page.empty()) std::cout << "Wrote " << printable(page) << '\n';
    }
    const auto error = std::ranges::find(records, GoldenStatus::error, &Record::status);
    if (error != records.end()) throw FileError{error->description.back()};
    return std::ranges::all_of(records, &Record::passed) ? 0 : 1;
}

int diff_two_files(const DiffOptions& options, const Tolerance& tolerance) {
    const bool with_pictures = !options.image.empty() || !options.report.empty();
    const Record record = diff_files(options.expected, options.actual, tolerance, with_pictures);
    if (!options.image.empty()) write_file(options.image, record.pictures[diff_picture]);
    if (!options.report.empty()) write_file(options.report, report_page({&record, 1}));
    if (options.json) {
        std::cout << record_json(record);
    } else {
        for (const std::string& line : record.description) std::cout << printable(line) << '\n';
    }
    return record.passed() ? 0 : 1;
}

int diff_two_folders(const DiffOptions& options, const Tolerance& tolerance) {
    if (!options.image.empty()) {
        throw std::invalid_argument{"--output is for two files. For folders, use --report."};
    }
    const std::size_t room = options.report.empty() ? 0 : report_picture_bytes;
    return conclude(diff_folders(options.expected, options.actual, tolerance, room), options.report,
                    options.json);
}

int diff(const DiffOptions& options) try {
    if (options.tolerance != "exact" && options.tolerance != "gpu") {
        throw std::invalid_argument{
            message("--tolerance is \"", options.tolerance, "\". Give exact or gpu.")};
    }
    const Tolerance tolerance = options.tolerance == "gpu" ? Tolerance::gpu() : Tolerance{};
    check_diff_output("--output", options.image,
                      {options.expected, options.actual, options.report});
    check_page_output("--report", options.report, {options.expected, options.actual});

    std::error_code unreadable;  // Reading it will say why.
    const bool folders = fs::is_directory(options.expected, unreadable);
    if (folders != fs::is_directory(options.actual, unreadable)) {
        const std::string& other = folders ? options.actual : options.expected;
        throw std::invalid_argument{
            message('"', folders ? options.expected : options.actual, "\" is a folder, but \"",
                    other, "\" ", fs::exists(other, unreadable) ? "is not" : "does not exist",
                    ". Give two files or two folders.")};
    }
    return folders ? diff_two_folders(options, tolerance) : diff_two_files(options, tolerance);
} catch (const std::bad_alloc&) {
    throw std::runtime_error{message("not enough memory to compare \"", options.expected,
                                     "\" with \"", options.actual, "\".")};
}

int report(const ReportOptions& options) {
    check_page_output("--output", options.page, {});
    const std::vector<Record> records =
        read_results({options.folders.begin(), options.folders.end()}, report_picture_bytes);
    if (records.empty())
        throw std::invalid_argument{"the folders hold no checks. Run the tests first."};
    return conclude(records, options.page, options.json);
}

void add_report_command(CLI::App& app, Action& action) {
    const auto options = std::make_shared<ReportOptions>();
    CLI::App* command =
        app.add_subcommand("report", "Join the results of golden tests into one page");
    command
        ->add_option("FOLDER", options->folders, "The golden-results folder of each run or shard")
        ->required()
        ->type_name("");
    command->add_option("-o,--output", options->page, "The page to write (default: report.html)")
        ->type_name("FILE");
    command->add_flag("--json", options->json, "Print the results as JSON");
    command->footer("Exits with 0 if every check passed, 1 if any failed, and 2 on an error.");
    command->callback([&action, options] { action = [options] { return report(*options); }; });
}

}  // namespace

void add_diff_command(CLI::App& app, Action& action) {
    const auto options = std::make_shared<DiffOptions>();
    CLI::App* command = app.add_subcommand("diff", "Compare two PNGs, or two folders of them");
    const auto add = [&](const char* name, const char* kind, std::string& value, const char* help) {
        return command->add_option(name, value, help)->type_name(kind);
    };
    add("EXPECTED", "PATH", options->expected, "The file or folder that is right")->required();
    add("ACTUAL", "PATH", options->actual, "The one to check")->required();
    add("--tolerance", "exact|gpu", options->tolerance,
        "gpu accepts what conforming GPUs differ in (default: exact)");
    add("-o,--output", "FILE", options->image, "Write a PNG that shows where two files differ");
    add("--report", "FILE", options->report, "Write an HTML page to examine the differences in");
    command->add_flag("--json", options->json, "Print the result as JSON");
    command->footer("Exits with 0 for a match, 1 for a mismatch, and 2 on an error.");
    command->callback([&action, options] { action = [options] { return diff(*options); }; });
    add_report_command(app, action);
}

}  // namespace quadrille::cli
