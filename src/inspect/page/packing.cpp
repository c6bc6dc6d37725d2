#include "inspect/page/packing.hpp"

#include <cstdint>

#include "io/zlib.hpp"
#include "page/base64.hpp"

namespace quadrille::detail {
namespace {

constexpr int compression_level = 5;
constexpr std::size_t rows_in_chunk = 4096;
constexpr std::size_t values_in_chunk = 1U << 18U;
constexpr std::size_t json_around_chunk = 32;

std::string pack_rows(std::span<const TableRow> rows) {
    std::vector<double> columns;
    std::vector<const TableRow*> unfinished;
    for (const TableRow& row : rows) {
        columns.push_back(static_cast<double>(row.values.size()));
        unfinished.push_back(&row);
    }
    for (std::size_t column = 0; !unfinished.empty(); ++column) {
        std::erase_if(unfinished,
                      [&](const TableRow* row) { return row->values.size() == column; });
        for (const TableRow* row : unfinished) columns.push_back(row->values[column]);
    }
    return pack_array(columns);
}

}  // namespace

std::string pack_text(std::string_view text) {
    const std::string compressed = zlib_compress(text, compression_level);
    return base64(std::as_bytes(std::span{compressed}));
}

std::string pack_array(std::span<const std::byte> elements, std::size_t element_size) {
    std::string planes(elements.size(), '\0');
    char* out = planes.data();
    for (std::size_t plane = 0; plane < element_size; ++plane) {
        std::uint8_t previous = 0;
        for (std::size_t i = plane; i < elements.size(); i += element_size) {
            const auto byte = std::to_integer<std::uint8_t>(elements[i]);
            *out++ = static_cast<char>(byte - previous);
            previous = byte;
        }
    }
    return pack_text(planes);
}

std::size_t PackedTable::bytes() const {
    std::size_t total = 0;
    for (const Chunk& chunk : chunks) total += chunk.text.size() + json_around_chunk;
    return total;
}

PackedTable pack_table(std::size_t rows, const std::function<void(std::size_t, TableRow&)>& fill,
                       std::size_t max_bytes) {
    PackedTable table;
    std::vector<TableRow> chunk;
    std::size_t values = 0;
    for (std::size_t i = 0; i < rows; ++i) {
        fill(i, chunk.emplace_back());
        values += chunk.back().values.size();
        if (chunk.size() < rows_in_chunk && values < values_in_chunk && i + 1 < rows) continue;
        table.chunks.push_back({chunk.size(), pack_rows(chunk)});
        if (table.bytes() > max_bytes) {
            table.chunks.pop_back();
            break;
        }
        chunk.clear();
        values = 0;
    }
    return table;
}

}  // namespace quadrille::detail
