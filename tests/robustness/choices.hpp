// A string of bytes, read as a series of decisions.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "conformance/inputs.hpp"

namespace quadrille::robustness {

/// Once the bytes run out, every choice is the first and most ordinary one.
class Choices {
public:
    explicit Choices(std::span<const std::uint8_t> bytes) : bytes_{bytes} {}

    std::uint8_t byte() { return next_ < bytes_.size() ? bytes_[next_++] : 0; }
    std::uint32_t below(std::uint32_t limit) { return byte() % limit; }
    bool one_in(std::uint32_t n) { return below(n) == n - 1; }

    template <class Enum>
    Enum up_to(Enum last) {
        return static_cast<Enum>(below(static_cast<std::uint32_t>(last) + 1));
    }

    /// Any number at all, and often one next to a power of two.
    std::uint32_t wild() {
        if (!one_in(2)) {
            const std::uint64_t power = std::uint64_t{1} << below(33);
            return static_cast<std::uint32_t>(power - below(3));
        }
        return std::bit_cast<std::uint32_t>(std::array{byte(), byte(), byte(), byte()});
    }

    /// Below `limit`, but wild once in `period` times.
    std::uint32_t integer(std::uint32_t limit, std::uint32_t period) {
        return one_in(period) ? wild() : below(limit);
    }

    /// From `low` to `high`, but once in `period` times awkward or any bits at all.
    float number(float low, float high, std::uint32_t period) {
        if (!one_in(period)) return low + (high - low) * static_cast<float>(byte()) / 255;
        return one_in(3) ? std::bit_cast<float>(wild()) : conformance::awkward_float(byte());
    }

private:
    std::span<const std::uint8_t> bytes_;
    std::size_t next_ = 0;
};

}  // namespace quadrille::robustness
