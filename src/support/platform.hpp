// What differs between operating systems and processors, apart from SIMD.
#pragma once

#include <cstddef>
#include <cstdint>

namespace quadrille::detail {

/// Zeroed memory that starts on a cache line. Throws `std::bad_alloc`.
std::byte* allocate_zeroed(std::size_t size);
void release(std::byte* memory, std::size_t size);

/// Loads a shared library for the rest of the program. Null if it cannot be loaded.
void* load_library(const char* name);
/// Null if the library has no such function.
void* find_function(void* library, const char* name);

/// Whether standard error is a terminal, rather than a file or a pipe.
bool errors_go_to_terminal();

/// For its lifetime this thread rounds to nearest, keeps subnormals and traps nothing, whatever the
/// program had set.
class StandardFloats {
public:
    StandardFloats();
    ~StandardFloats();
    StandardFloats(const StandardFloats&) = delete;
    StandardFloats& operator=(const StandardFloats&) = delete;

private:
    std::uint64_t saved_;
};

}  // namespace quadrille::detail
