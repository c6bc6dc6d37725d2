// A JPEG file is a series of markers: any number of FF bytes, and a code. Most begin a segment,
// whose first two bytes are its length (ITU-T T.81, annex B).
#include "model/image/jpeg_screen.hpp"

#include <cstddef>
#include <cstdint>
#include <stdexcept>

#include "support/message.hpp"

namespace quadrille::loader {
namespace {

enum Code : std::uint8_t {
    stuffing = 0x00,  ///< The FF was data.
    huffman_tables = 0xC4,
    first_restart = 0xD0,
    start_of_image = 0xD8,
    end_of_image = 0xD9,
    start_of_scan = 0xDA,
};

constexpr int max_scans = 500;  // Progressive files have about ten.

/// Zero beyond the end, as stb_image has it.
std::size_t byte_at(std::string_view bytes, std::size_t at) {
    return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
}

/// Each table is its number, how many codes it has of each of 16 lengths, and a byte for each code.
void check_tables(std::string_view bytes, std::size_t at, std::size_t end) {
    while (at < end) {
        std::size_t codes = 0;
        for (std::size_t length = 1; length <= 16; ++length) codes += byte_at(bytes, at + length);
        if (codes > 256) throw std::runtime_error{"a Huffman table has over 256 codes"};
        at += 17 + codes;
    }
}

}  // namespace

void screen_jpeg(std::string_view bytes) {
    std::size_t at = bytes.find_first_not_of('\xFF');
    if (at == 0 || byte_at(bytes, at) != start_of_image) return;
    for (int scans = 0;;) {
        at = bytes.find_first_not_of('\xFF', bytes.find('\xFF', at));
        if (at == std::string_view::npos) return;
        const std::size_t code = byte_at(bytes, at++);
        if (code == end_of_image) return;
        if (code == stuffing || (code >= first_restart && code <= start_of_image)) continue;

        const std::size_t end = at + 256 * byte_at(bytes, at) + byte_at(bytes, at + 1);
        if (code == huffman_tables) check_tables(bytes, at + 2, end);
        if (code == start_of_scan && ++scans > max_scans)
            throw std::runtime_error{detail::message("it has over ", max_scans, " scans")};
        at = end;
    }
}

}  // namespace quadrille::loader
