// The zlib format (RFC 1950) and the checksum that PNG uses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace quadrille::detail {

/// One byte of a stream never stands for more bytes than this.
inline constexpr std::size_t max_zlib_ratio = 1032;

/// `level` runs from 1, the fastest, to 12.
std::string zlib_compress(std::string_view bytes, int level);

/// Nothing, unless `stream` is whole and holds exactly `size` bytes.
std::optional<std::string> zlib_decompress(std::string_view stream, std::size_t size);

std::uint32_t crc32(std::string_view bytes);

}  // namespace quadrille::detail
