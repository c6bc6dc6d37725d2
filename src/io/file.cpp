#include "io/file.hpp"

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "support/message.hpp"

namespace quadrille::detail {
namespace {

namespace fs = std::filesystem;

std::error_code write_directly(const fs::path& path, std::span<const std::byte> bytes) {
    std::ofstream file{path, std::ios::binary};
    file.write(reinterpret_cast<const char*>(bytes.data()),
               static_cast<std::streamsize>(bytes.size()));
    file.close();
    return file ? std::error_code{} : std::error_code{errno, std::generic_category()};
}

std::error_code write_and_rename(const fs::path& path, std::span<const std::byte> bytes) {
    std::error_code error;
    // Through a link, it is the file linked to that gets replaced.
    const fs::path target = fs::weakly_canonical(path, error);
    if (error) return error;
    const fs::path temporary =
        target.parent_path() / message(".quadrille-", std::random_device{}(), ".tmp");
    error = write_directly(temporary, bytes);
    if (!error) fs::rename(temporary, target, error);
    std::error_code ignored;
    if (error) fs::remove(temporary, ignored);
    return error;
}

}  // namespace

void write_file(const fs::path& path, std::span<const std::byte> bytes) {
    std::error_code error;
    // A pipe or a device, such as /dev/stdout, is written to, never replaced.
    error = fs::is_other(path, error) ? write_directly(path, bytes) : write_and_rename(path, bytes);
    if (error) throw FileError{message("cannot write \"", path.string(), "\": ", error.message())};
}

}  // namespace quadrille::detail
