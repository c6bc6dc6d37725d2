// A render pass made from a string of bytes. Most are valid, but any field may be wild.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include <quadrille/error.hpp>

#include "conformance/corpus.hpp"
#include "conformance/inputs.hpp"

namespace quadrille::robustness {

using Bytes = std::span<const std::uint8_t>;

struct Outcome {
    std::optional<ErrorCode> refusal{};
    std::uint64_t hash = 0;  ///< Of the attachments.
    std::uint64_t samples_passed = 0;

    bool operator==(const Outcome&) const = default;
};

struct BrokenProperty : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Makes the pass and renders it. Throws `BrokenProperty` if a refused pass changed an attachment,
/// or a draw changed a texel outside every scissor.
Outcome render_random_pass(Bytes bytes, conformance::Variant variant = {});

/// Also throws unless the other spelling and order of shading, on other threads, agree.
Outcome check_random_pass(Bytes bytes);

inline std::vector<std::uint8_t> seeded_bytes(std::uint32_t seed) {
    return conformance::Random{seed}.bytes(4096);
}

}  // namespace quadrille::robustness
