#include "support/platform.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <new>
#include <system_error>

#include "support/processes.hpp"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace quadrille::detail {
namespace {

constexpr std::align_val_t cache_line{64};

/// From this size on, memory comes straight from the kernel: it is zeroed only when first touched,
/// and huge pages spare the TLB on the scattered reads of sampling and shading.
constexpr std::size_t huge_page = std::size_t{2} << 20U;

#ifdef __x86_64__
constexpr std::uint64_t standard_control = 0x1f80;
constexpr std::uint64_t status_flags = 0x3f;
std::uint64_t read_control() { return _mm_getcsr(); }
void write_control(std::uint64_t control) { _mm_setcsr(static_cast<unsigned>(control)); }
#else
constexpr std::uint64_t standard_control = 0;
constexpr std::uint64_t status_flags = 0;
std::uint64_t read_control() {
    std::uint64_t control = 0;
    asm volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}
void write_control(std::uint64_t control) { asm volatile("msr fpcr, %0" : : "r"(control)); }
#endif

/// Its message needs no memory.
class OutOfMemory : public std::bad_alloc {
public:
    explicit OutOfMemory(std::size_t size) {
        std::snprintf(message_.data(), message_.size(), "out of memory: cannot allocate %zu MiB",
                      size >> 20U);
    }
    [[nodiscard]] const char* what() const noexcept override { return message_.data(); }

private:
    std::array<char, 64> message_{};
};

bool is_standard(std::uint64_t control) { return (control & ~status_flags) == standard_control; }

}  // namespace

std::byte* allocate_zeroed(std::size_t size) {
    if (size < huge_page) {
        return static_cast<std::byte*>(std::memset(operator new(size, cache_line), 0, size));
    }
    void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw OutOfMemory{size};  // NOLINT(performance-no-int-to-ptr)
#ifdef MADV_HUGEPAGE
    madvise(memory, size, MADV_HUGEPAGE);
#endif
    return static_cast<std::byte*>(memory);
}

void release(std::byte* memory, std::size_t size) {
    if (size < huge_page) {
        operator delete(memory, cache_line);
    } else {
        munmap(memory, size);
    }
}

void* load_library(const char* name) { return dlopen(name, RTLD_LAZY | RTLD_LOCAL); }

void* find_function(void* library, const char* name) { return dlsym(library, name); }

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

std::filesystem::path program_path() {
#ifdef __APPLE__
    std::array<char, 4096> path{};
    std::uint32_t size = path.size();
    return _NSGetExecutablePath(path.data(), &size) == 0 ? path.data() : "";
#else
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
#endif
}

FileLock::FileLock(const std::filesystem::path& path)
    : file_{open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)} {
    while (file_ < 0 || flock(file_, LOCK_EX) != 0) {
        const int cause = errno;
        if (cause == EINTR && file_ >= 0) continue;
        if (file_ >= 0) close(file_);
        throw std::system_error{cause, std::generic_category(),
                                "cannot lock \"" + path.string() + '"'};
    }
}

FileLock::~FileLock() {
    // Closing alone would not do, if a child that was forked meanwhile still has the file open.
    flock(file_, LOCK_UN);
    close(file_);
}

StandardFloats::StandardFloats() : saved_{read_control()} {
    if (!is_standard(saved_)) write_control(standard_control);
}

StandardFloats::~StandardFloats() {
    if (!is_standard(saved_)) write_control(saved_);
}

}  // namespace quadrille::detail
