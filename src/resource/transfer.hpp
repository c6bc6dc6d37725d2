// Large copies, spread over the threads.
#pragma once

#include <cstddef>
#include <cstring>
#include <span>

#include "support/parallel.hpp"

namespace quadrille::detail {

/// Less than this is not worth waking a thread for.
inline constexpr std::size_t bytes_per_task = std::size_t{512} << 10U;

inline void copy_bytes(std::span<const std::byte> from, std::byte* to) {
    parallel_ranges(from.size(), bytes_per_task, [&](std::size_t begin, std::size_t end) {
        std::memcpy(to + begin, from.data() + begin, end - begin);
    });
}

/// Calls `visit(row)` for each of `rows` rows.
template <class Visit>
void for_each_row(std::size_t rows, std::size_t row_bytes, const Visit& visit) {
    parallel_ranges(rows, 1 + bytes_per_task / (row_bytes + 1),
                    [&](std::size_t begin, std::size_t end) {
                        for (std::size_t row = begin; row < end; ++row) visit(row);
                    });
}

}  // namespace quadrille::detail
