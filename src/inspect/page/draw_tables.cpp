#include "inspect/page/draw_tables.hpp"

#include <algorithm>

#include <quadrille/inspect/values.hpp>

#include "inspect/outline.hpp"

namespace quadrille::detail {
namespace {

constexpr std::size_t words_in_chunk = 1U << 19U;

/// Calls `fill(draw, i, row)` for each i below `count(draw)`, for one draw after another.
template <class Count, class Fill>
PackedTable pack_draws(const PassRecord& pass, std::size_t max_bytes, Count count, Fill fill) {
    std::size_t rows = 0;
    for (const DrawRecord& draw : pass.draws) rows += count(draw);
    auto draw = pass.draws.begin();
    std::size_t first = 0;
    const auto fill_next = [&](std::size_t i, TableRow& row) {
        while (i - first == count(*draw)) first += count(*draw++);
        fill(*draw, i - first, row);
    };
    return pack_table(rows, fill_next, max_bytes);
}

std::size_t vertex_count(const DrawRecord& draw) { return draw.vertices.size(); }
std::size_t primitive_count(const DrawRecord& draw) { return draw.primitives.size(); }

void append_writes(std::vector<PixelWrite> writes, const AttachmentRecord& attachment,
                   std::vector<std::uint32_t>& words) {
    std::ranges::sort(writes, {}, &PixelWrite::pixel);
    words.push_back(static_cast<std::uint32_t>(writes.size()));
    for (const PixelWrite& write : writes) words.push_back(write.pixel);
    for (const PixelWrite& write : writes)
        words.push_back(write.value ^ attachment.after[write.pixel]);
}

}  // namespace

PackedTable pack_vertices(const PassRecord& pass, std::size_t max_bytes) {
    return pack_draws(pass, max_bytes, vertex_count,
                      [](const DrawRecord& draw, std::size_t i, TableRow& row) {
                          const VertexTable& table = draw.vertices;
                          const RecordedVertex vertex = vertex_at(draw, i);
                          const Vec3& screen = table.screen[i];
                          row.add(table.vertex_index[i], table.instance_index[i], screen.x,
                                  screen.y, screen.z, vertex.inputs, vertex.outputs);
                      });
}

PackedTable pack_primitives(const PassRecord& pass, std::size_t max_bytes) {
    return pack_draws(
        pass, max_bytes, primitive_count, [](const DrawRecord& draw, std::size_t i, TableRow& row) {
            const PrimitiveRecord& primitive = draw.primitives[i];
            row.add(primitive.index, primitive.instance, primitive.fate, primitive.back_facing,
                    primitive.planes, primitive.fragments, primitive.helpers,
                    primitive.fragments_passed, primitive.vertices);
        });
}

PackedTable pack_outlines(const PassRecord& pass, std::size_t max_bytes) {
    return pack_draws(pass, max_bytes, primitive_count,
                      [](const DrawRecord& draw, std::size_t i, TableRow& row) {
                          for (const Vec2& corner : outline_of(draw, draw.primitives[i]))
                              row.add(corner.x, corner.y);
                      });
}

PackedTable pack_writes(const PassRecord& pass, std::size_t max_bytes) {
    const auto end = std::ranges::find(pass.draws, false, &DrawRecord::writes_are_complete);
    PackedTable table;
    for (auto draw = pass.draws.begin(); draw != end;) {
        std::vector<std::uint32_t> words;
        std::size_t draws = 0;
        for (; draw != end && words.size() < words_in_chunk; ++draw, ++draws) {
            for (std::size_t i = 0; i < pass.attachments.size(); ++i) {
                append_writes(draw->writes[i], pass.attachments[i], words);
            }
        }
        table.chunks.push_back({draws, pack_array(words)});
        if (table.bytes() > max_bytes) {
            table.chunks.pop_back();
            break;
        }
    }
    return table;
}

}  // namespace quadrille::detail
