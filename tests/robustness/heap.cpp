#include "heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

using namespace quadrille::robustness;

void* allocate(std::size_t size, std::align_val_t alignment = {}) noexcept {
    void* memory = nullptr;
    const std::size_t boundary =
        std::max(static_cast<std::size_t>(alignment), alignof(std::max_align_t));
    if (posix_memalign(&memory, boundary, size) != 0) return nullptr;
    live_heap_bytes += static_cast<std::int64_t>(malloc_usable_size(memory));
    return memory;
}

void release(void* memory) noexcept {
    live_heap_bytes -= static_cast<std::int64_t>(malloc_usable_size(memory));
    std::free(memory);
}

}  // namespace

void* operator new(std::size_t size, std::align_val_t alignment) {
    void* memory = allocations_before_failure-- == 0 ? nullptr : allocate(size, alignment);
    if (memory == nullptr) throw std::bad_alloc{};
    return memory;
}
void* operator new(std::size_t size) { return operator new (size, std::align_val_t{1}); }
// A sanitizer has its own, whose memory the deletes below could not free.
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return allocate(size); }

void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { release(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { release(memory); }
