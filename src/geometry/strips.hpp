// Finding the faces of a strip. Any run of two or three positions is one, unless it holds a
// restart.
#pragma once

#include <cstdint>

#include "geometry/fetch.hpp"

namespace quadrille::detail {

inline std::uint32_t restart_index(const Indices::View& indices) {
    return indices.width == 2 ? 0xffffU : ~0U;
}

struct StripGroup {
    LaneBits whole;  ///< Which of 16 consecutive runs are faces.
    LaneBits odd;    ///< Which are an odd number of places from the start of their strip.
};

/// The `count` runs, 16 at most, from `position` on. `odd` says whether the first is odd, and
/// afterwards whether the one after the last is.
inline StripGroup scan_strip(const Indices::View& indices, Pattern pattern, std::uint32_t position,
                             std::uint32_t count, bool& odd) {
    constexpr LaneBits alternate = 0xaaaa'aaaa;
    LaneBits parity = odd ? ~alternate : alternate;
    LaneBits broken = 0;
    if (indices) {
        const auto restarts_from = [&](std::uint32_t i) {
            return to_bits(load_indices(indices, position + i) == restart_index(indices));
        };
        broken = restarts_from(0) | restarts_from(1) | restarts_from(pattern.size - 1);
        for (LaneBits restarts = restarts_from(0); restarts != 0; restarts &= restarts - 1) {
            const std::size_t start = lowest_of(restarts) + 1;
            parity = (parity & first_lanes(start)) | alternate << start;
        }
    }
    odd = (parity >> count & 1U) != 0;
    return {~broken & first_lanes(count), parity};
}

}  // namespace quadrille::detail
