// Working beside other processes. The definitions are in platform.cpp.
#pragma once

#include <filesystem>

namespace quadrille::detail {

/// The running executable. Empty if the system will not say.
std::filesystem::path program_path();

/// Waits until no other thread or process holds `path`, which it creates. A process that is killed
/// lets go. Throws `std::system_error`.
class FileLock {
public:
    explicit FileLock(const std::filesystem::path& path);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

private:
    int file_;
};

}  // namespace quadrille::detail
