// Counts the memory that a frame's records take, against `InspectOptions::max_bytes`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

namespace quadrille::detail {

class Budget {
public:
    explicit Budget(std::size_t max_bytes) : max_bytes_{max_bytes} {}

    /// Throws `std::length_error` past the limit. `what` is as in "pictures".
    void spend(std::size_t bytes, std::string_view what) {
        used_ += bytes;
        if (used_ > max_bytes_) refuse(what);
    }

    /// For detail that can be left out. It gets only the first half, so that it never crowds out
    /// what cannot.
    [[nodiscard]] std::size_t spare() const {
        return max_bytes_ / 2 - std::min(used_, max_bytes_ / 2);
    }

    void begin_pass() { ++passes_; }

private:
    [[noreturn]] void refuse(std::string_view what) const;

    std::size_t max_bytes_;
    std::size_t used_ = 0, passes_ = 0;
};

/// Roughly what an allocator adds to each block, and a map to each entry.
inline constexpr std::size_t block_overhead = 16, entry_overhead = 48;

template <class T>
std::size_t heap_bytes(const std::vector<T>& list) {
    return list.empty() ? 0 : list.capacity() * sizeof(T) + block_overhead;
}

}  // namespace quadrille::detail
