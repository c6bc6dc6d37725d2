#include "golden/approval.hpp"

#include <map>
#include <set>

#include "io/file.hpp"
#include "io/lower_case.hpp"
#include "io/printable.hpp"
#include "support/message.hpp"

namespace quadrille::detail {
namespace {

namespace fs = std::filesystem;

/// One word to a POSIX shell. Between single quotes, only a single quote means anything.
std::string shell_word(const std::string& text) {
    constexpr std::string_view plain =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-./";
    if (text.find_first_not_of(plain) == std::string::npos) return text;
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string{R"('\'')"} : std::string{c};
    return word + '\'';
}

constexpr std::string_view replace_golden = R"sh(
mkdir -p "$(dirname "$golden")"
[ ! -e "$golden" ] || : >>"$golden"  # This fails if it is write-protected.
trap 'rm -f "$golden.$$.tmp"' EXIT
cp "$(dirname "$0")/actual.png" "$golden.$$.tmp"
mv -f "$golden.$$.tmp" "$golden"
printf 'Approved %s\n' "$golden"
)sh";

}  // namespace

std::string write_approval(const fs::path& files, const fs::path& golden) {
    const fs::path script = files / "approve.sh";
    write_file(script, message("# Makes the actual.png beside this script the golden.\nset -e\n",
                               "golden=", shell_word(fs::weakly_canonical(golden).string()),
                               replace_golden));
    return "sh " + shell_word(script.string());
}

void write_approval_of_all(const fs::path& output, std::span<const Record> records) {
    std::map<std::string, std::vector<const Record*>> by_golden;
    for (const Record& record : records) {
        if (!record.approve.empty()) by_golden[lower_case(record.golden)].push_back(&record);
    }
    const fs::path path = output / "approve-all.sh";
    if (by_golden.empty()) {
        fs::remove(path);
        return;
    }
    std::string script = "# Approves every failure in the report.\nstatus=0\n";
    for (const auto& [key, rivals] : by_golden) {
        std::set<std::pair<std::string, std::uint64_t>> wishes;
        for (const Record* record : rivals) wishes.emplace(record->golden, record->fingerprint);
        const std::string refusal =
            "Not approved, as checks disagree about it: " + rivals[0]->golden;
        script += wishes.size() == 1 ? rivals[0]->approve + " || status=1\n"
                                     : message(R"(printf '%s\n' )", shell_word(printable(refusal)),
                                               " >&2; status=1\n");
    }
    write_file(path, script + "exit $status\n");
}

}  // namespace quadrille::detail
