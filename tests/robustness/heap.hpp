// This program's `operator new`, which can be counted and made to fail.
#pragma once

#include <atomic>
#include <cstdint>

namespace quadrille::robustness {

inline std::atomic<std::int64_t> live_heap_bytes = 0;

/// This many more allocations succeed, and then one throws. While it is negative, none does.
inline std::atomic<std::int64_t> allocations_before_failure = -1;

}  // namespace quadrille::robustness
