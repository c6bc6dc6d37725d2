#include "files.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <quadrille/model/model.hpp>

#include "messages.hpp"

namespace quadrille::loader {
namespace {

namespace fs = std::filesystem;

// Windows and macOS ignore letter case, so authors there never notice getting it wrong.
fs::path entry_in_any_case(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;

    const std::string wanted = lower_case(name.string());
    fs::path best;
    for (fs::directory_iterator entry{folder / ".", error}, end; entry != end;
         entry.increment(error)) {
        const fs::path candidate = entry->path().filename();
        // Taking the least of several matches keeps the listing's order out of the result.
        if (lower_case(candidate.string()) == wanted && (best.empty() || candidate < best)) {
            best = candidate;
        }
    }
    return folder / (best.empty() ? name : best);
}

std::optional<fs::path> follow(fs::path path, const fs::path& relative) {
    for (const fs::path& part : relative) {
        if (part != ".") path = entry_in_any_case(path, part);
    }
    std::error_code error;
    if (!fs::is_regular_file(path, error)) return std::nullopt;
    return path;
}

}  // namespace

std::string read_file(const fs::path& path) {
    const auto unreadable = [&](const std::error_code& why) {
        return ModelError{located(path, "cannot be read: " + why.message() + '.')};
    };
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) throw unreadable(error);
    if (size == 0) throw ModelError{located(path, "the file is empty.")};
    // The parsers count in int.
    if (size > INT32_MAX) throw ModelError{located(path, "the file is 2 GiB or larger.")};

    std::string bytes(size, '\0');
    std::ifstream file{path, std::ios::binary};
    if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw unreadable({errno, std::generic_category()});
    }
    return bytes;
}

std::optional<fs::path> find_file(const fs::path& folder, std::string_view name) {
    if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) {
        name = name.substr(1, name.size() - 2);
    }
    std::string spelling{name};
    std::replace(spelling.begin(), spelling.end(), '\\', '/');

    const fs::path path{spelling};
    // ":/" marks both drive letters and URLs.
    const bool absolute = path.has_root_path() || spelling.find(":/") != std::string::npos;
    if (!absolute) {
        if (auto found = follow(folder, path)) return found;
    }
    return follow(folder, path.filename());
}

std::string lower_case(std::string_view text) {
    std::string result{text};
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

}  // namespace quadrille::loader
