#include "golden/diff.hpp"

#include <algorithm>
#include <set>

#include "golden/golden_file.hpp"
#include "io/lower_case.hpp"
#include "support/message.hpp"

namespace quadrille::detail {
namespace {

namespace fs = std::filesystem;

enum class Keep : std::uint8_t { no_pictures, failures, all_pictures };

Record diff(const fs::path& expected_path, const fs::path& actual_path, const Tolerance& tolerance,
            Keep keep) {
    const GoldenFile expected = read_golden(expected_path);
    const GoldenFile actual = read_golden(actual_path);
    const Comparison comparison = compare(expected.pixels, actual.pixels, tolerance);
    Record record{.name = actual_path.string(), .golden = expected_path.string()};
    record.note(comparison);
    if (!comparison.matches) record.note_revisions(expected.image_revision, actual.image_revision);
    if (keep == Keep::all_pictures || (keep == Keep::failures && !comparison.matches)) {
        record.pictures = pictures_of(&expected.pixels, &actual.pixels, comparison);
    }
    return record;
}

Record only_one(const fs::path& file, bool is_expected, Keep keep) {
    const Pixels image = Pixels::load(file);
    Record record{
        .status = GoldenStatus::missing,
        .description = {message("There is no ", is_expected ? "actual" : "expected", " image.")},
        .differing_pixels = image.count()};
    if (keep != Keep::no_pictures) {
        record.pictures =
            pictures_of(is_expected ? &image : nullptr, is_expected ? nullptr : &image, {});
    }
    return record;
}

std::set<fs::path> images_in(const fs::path& folder) try {
    std::set<fs::path> names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{
             folder, fs::directory_options::follow_directory_symlink}) {
        const fs::path& path = entry.path();
        // macOS leaves "._NAME" beside each file on other systems' disks, and in archives.
        if (lower_case(path.extension().string()) == ".png" && !entry.is_directory() &&
            !entry.is_other() && !path.filename().string().starts_with("._")) {
            names.insert(path.lexically_relative(folder));
        }
    }
    return names;
} catch (const fs::filesystem_error& error) {
    throw FileError{
        message("cannot read all of \"", folder.string(), "\": ", error.code().message())};
}

}  // namespace

Record diff_files(const fs::path& expected, const fs::path& actual, const Tolerance& tolerance,
                  bool with_pictures) {
    return diff(expected, actual, tolerance,
                with_pictures ? Keep::all_pictures : Keep::no_pictures);
}

std::vector<Record> diff_folders(const fs::path& expected, const fs::path& actual,
                                 const Tolerance& tolerance, std::size_t picture_bytes) {
    const std::set<fs::path> wanted = images_in(expected), found = images_in(actual);
    std::set<fs::path> names = wanted;
    names.insert(found.begin(), found.end());
    if (names.empty()) {
        throw FileError{message("there is no PNG in \"", expected.string(), "\" or \"",
                                actual.string(), "\".")};
    }

    std::vector<Record> records;
    std::size_t used = 0;
    for (const fs::path& name : names) {
        const Keep keep = used < picture_bytes ? Keep::failures : Keep::no_pictures;
        Record record;
        try {
            record = !found.contains(name) ? only_one(expected / name, true, keep)
                     : !wanted.contains(name)
                         ? only_one(actual / name, false, keep)
                         : diff(expected / name, actual / name, tolerance, keep);
        } catch (const FileError& error) {
            record.description = {error.what()};
        }
        record.name = name.string();
        record.golden = (expected / name).string();
        used += record.picture_bytes();
        records.push_back(std::move(record));
    }
    std::ranges::stable_sort(records, {}, &Record::passed);
    return records;
}

}  // namespace quadrille::detail
