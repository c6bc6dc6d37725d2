#include "model/files.hpp"

#include <algorithm>
#include <system_error>

#include <quadrille/error.hpp>
#include <quadrille/model/model.hpp>

#include "io/file.hpp"
#include "io/lower_case.hpp"
#include "io/printable.hpp"
#include "model/messages.hpp"

namespace quadrille::loader {
namespace {

namespace fs = std::filesystem;
using detail::lower_case;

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

void check_size(const fs::path& file, std::uintmax_t size) {
    if (size == 0) throw ModelError{located(file, "the file is empty.")};
    // The OBJ and image parsers count in int.
    if (size > INT32_MAX) throw ModelError{located(file, "the file is 2 GiB or larger.")};
}

}  // namespace

std::string read_file(const fs::path& path) try {
    std::error_code unknown;
    if (const std::uintmax_t size = fs::file_size(path, unknown); !unknown) check_size(path, size);
    std::string bytes = detail::read_file(path);
    check_size(path, bytes.size());  // That of a pipe is known only now.
    if (bytes.starts_with("version https://git-lfs"))
        throw ModelError{located(path, "this is a Git LFS pointer. Run \"git lfs pull\".")};
    return bytes;
} catch (const FileError& error) {
    throw ModelError{detail::printable(error.what())};
}

std::string to_text(const fs::path& file, std::string bytes) try {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    const bool big_endian = bytes.starts_with("\xFE\xFF");
    if (!big_endian && !bytes.starts_with("\xFF\xFE")) return bytes;

    std::u16string units;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
        const auto first = static_cast<unsigned char>(bytes[i]);
        const auto second = static_cast<unsigned char>(bytes[i + 1]);
        units += static_cast<char16_t>(big_endian ? first << 8 | second : second << 8 | first);
    }
    // A path is the standard library's one converter that is neither deprecated nor tied to a
    // locale.
    const std::u8string text = fs::path{units}.u8string();
    return {text.begin(), text.end()};
} catch (const std::runtime_error&) {
    throw ModelError{located(file, "the text starts as UTF-16, but is damaged.")};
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

}  // namespace quadrille::loader
