#include "io/zlib.hpp"

#include <memory>
#include <new>

#include <libdeflate.h>

namespace quadrille::detail {

std::string zlib_compress(std::string_view bytes, int level) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor{
        libdeflate_alloc_compressor(level), libdeflate_free_compressor};
    if (!compressor) throw std::bad_alloc{};
    // Most of the room is never touched, so it is left uninitialised.
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), bytes.size());
    const auto stream = std::make_unique_for_overwrite<char[]>(room);  // NOLINT(*-c-arrays)
    return {stream.get(), libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                                   stream.get(), room)};
}

std::optional<std::string> zlib_decompress(std::string_view stream, std::size_t size) {
    if (size / max_zlib_ratio > stream.size()) return std::nullopt;
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
        decompressor{libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
    if (!decompressor) throw std::bad_alloc{};
    std::string bytes(size, '\0');
    if (libdeflate_zlib_decompress(decompressor.get(), stream.data(), stream.size(), bytes.data(),
                                   size, nullptr) != LIBDEFLATE_SUCCESS) {
        return std::nullopt;
    }
    return bytes;
}

std::uint32_t crc32(std::string_view bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

}  // namespace quadrille::detail
