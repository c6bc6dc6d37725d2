// Bytes as text.
#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace quadrille::detail {

/// RFC 4648, with padding.
std::string base64(std::span<const std::byte> bytes);

}  // namespace quadrille::detail
