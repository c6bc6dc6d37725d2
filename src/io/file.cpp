#include "io/file.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include "support/message.hpp"

namespace quadrille::detail {
namespace {

namespace fs = std::filesystem;

/// Never "no error", even if the C library failed without saying why.
std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

std::error_code write_directly(const fs::path& path, std::span<const std::byte> bytes) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    if (file == nullptr) return last_error();
    std::error_code error;
    if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file) != 1) {
        error = last_error();
    }
    // A full disk may show only now, as the buffer is flushed.
    if (std::fclose(file) != 0 && !error) error = last_error();
    return error;
}

std::error_code write_and_rename(const fs::path& path, std::span<const std::byte> bytes) {
    std::error_code error;
    // Through a link, it is the file linked to that gets replaced.
    const fs::path target = fs::weakly_canonical(path, error);
    if (error) return error;
    std::error_code ignored;
    const fs::file_status old = fs::status(target, ignored);
    // Renaming asks only the folder's permission, and would replace a write-protected file.
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        return std::make_error_code(std::errc::permission_denied);
    }
    std::random_device random;
    const fs::path temporary =
        target.parent_path() / message(".quadrille-", random(), '-', random(), ".tmp");
    error = write_directly(temporary, bytes);
    if (fs::is_regular_file(old)) fs::permissions(temporary, old.permissions(), ignored);
    if (!error) fs::rename(temporary, target, error);
    if (error) fs::remove(temporary, ignored);
    return error;
}

}  // namespace

std::string read_file(const fs::path& path) {
    const auto refusal = [&](const std::string& cause) {
        return FileError{message("cannot read \"", path.string(), "\": ", cause)};
    };
    std::error_code unknown;
    if (fs::is_character_file(path, unknown)) throw refusal("it is a device, not a file");
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::fopen(path.c_str(), "rb"),
                                                               std::fclose};
    if (!file) throw refusal(last_error().message());
    std::string bytes;
    if (const auto size = fs::file_size(path, unknown); !unknown) bytes.reserve(size);
    std::array<char, 65536> block;
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), file.get())) {
        bytes.append(block.data(), size);
    }
    if (std::ferror(file.get()) != 0) throw refusal(last_error().message());
    return bytes;
}

void write_file(const fs::path& path, std::span<const std::byte> bytes) {
    std::error_code error;
    // A pipe or a device, such as /dev/stdout, is written to, never replaced.
    error = fs::is_other(path, error) ? write_directly(path, bytes) : write_and_rename(path, bytes);
    if (error) throw FileError{message("cannot write \"", path.string(), "\": ", error.message())};
}

void make_folder(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path, error);
    if (!error) return;
    throw FileError{message("cannot make the folder \"", path.string(), "\": ", error.message())};
}

}  // namespace quadrille::detail
