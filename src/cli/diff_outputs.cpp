#include "cli/diff_outputs.hpp"

#include <fstream>
#include <stdexcept>
#include <string>

#include "golden/golden_file.hpp"
#include "io/lower_case.hpp"
#include "support/message.hpp"

namespace quadrille::cli {
namespace {

using namespace detail;
namespace fs = std::filesystem;

[[noreturn]] void refuse(std::string_view option, const fs::path& output, std::string_view why) {
    throw std::invalid_argument{message(option, " would overwrite \"", output.string(), "\", ", why,
                                        ". Give another file.")};
}

/// The file that writing to `path` would make or replace.
fs::path target_of(const fs::path& path) {
    std::error_code unknown;  // Writing will say why.
    return fs::weakly_canonical(fs::absolute(path, unknown), unknown);
}

void check_apart(std::string_view option, const fs::path& output, OtherFiles others) {
    for (const fs::path& other : others) {
        std::error_code absent;
        if (fs::equivalent(output, other, absent) ||
            (!other.empty() && target_of(output) == target_of(other))) {
            refuse(option, output, "which the command also uses");
        }
    }
}

/// Whether writing would lose something other than a file of this kind.
bool holds_other_than(const fs::path& file, std::string_view extension, std::string_view start) {
    std::error_code absent;
    if (!fs::is_regular_file(file, absent) || fs::is_empty(file, absent)) return false;
    if (lower_case(target_of(file).extension().string()) == extension) return false;
    std::string found(start.size(), '\0');
    std::ifstream{file, std::ios::binary}.read(found.data(), std::ssize(found));
    return found != start;
}

bool is_golden(const fs::path& file) try {
    std::error_code absent;
    return fs::is_regular_file(file, absent) && read_golden(file).image_revision;
} catch (const FileError&) {
    return false;
}

}  // namespace

void check_page_output(std::string_view option, const fs::path& output, OtherFiles others) {
    if (output.empty()) return;
    check_apart(option, output, others);
    if (holds_other_than(output, ".html", "<!doctype html>"))
        refuse(option, output, "which is not an HTML page");
    if (lower_case(output.extension().string()) == ".png") {
        throw std::invalid_argument{message(option, " is \"", output.string(),
                                            "\", but it writes a page. Give a name that ends in "
                                            ".html.")};
    }
}

void check_diff_output(std::string_view option, const fs::path& output, OtherFiles others) {
    if (output.empty()) return;
    check_apart(option, output, others);
    if (holds_other_than(output, ".png", "\x89PNG")) refuse(option, output, "which is not a PNG");
    if (is_golden(output)) refuse(option, output, "which is a golden");
}

}  // namespace quadrille::cli
