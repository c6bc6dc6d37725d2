#include "geometry/binner.hpp"

#include "simd/movement.hpp"

namespace quadrille::detail {
namespace {

/// Of a long, slanted primitive's box, each row of tiles holds only a short stretch. Returns its
/// last and first column in a byte each, for the group of survivors from `first` on.
[[gnu::noinline, gnu::flatten]] Uints columns_in_row(const Survivors& survivors,
                                                     const WordBuffer& vertices, std::size_t first,
                                                     const Mask& wanted, std::uint32_t row) {
    constexpr float tile = 256 * tile_size;
    constexpr float margin = 256;  // For the width of lines, and for rounding.
    const auto corners = several<3>([&](std::size_t k) {
        const auto xy = load_screen_xy(
            vertices.at(0), select(wanted, load_uints(survivors.words[k].at(first)), 0U));
        return to_float(Vec<Ints, 2>{to_int(xy[0]) >> 8, to_int(xy[1]) >> 8});
    });
    const float top = to_float(row) * tile - margin;
    const float bottom = top + tile + 2 * margin;
    Floats left = infinity;
    Floats right = -infinity;
    repeat<3>([&](std::size_t k) {
        const Vec<Floats, 2>& from = corners[k];
        const Vec<Floats, 2>& to = corners[(k + 1) % 3];
        const Mask crosses = min(from.y, to.y) <= bottom && max(from.y, to.y) >= top;
        const Floats slope = select(from.y == to.y, 0.0f, (to.x - from.x) / (to.y - from.y));
        for (const Vec<Floats, 2>& end : {from, to}) {
            const Floats x = fma(clamp(end.y, top, bottom) - end.y, slope, end.x);
            left = select(crosses, min(left, x), left);
            right = select(crosses, max(right, x), right);
        }
    });
    const auto column = [](const Floats& x) {
        return to_uint(convert<std::int32_t>(clamp(x * (1 / tile), 0.0f, 255.0f)));
    };
    return column(right + margin) << 8 | column(left - margin);
}

}  // namespace

[[gnu::flatten]] void bin_by_row(Survivors& survivors, const WordBuffer& vertices, RowBins& rows) {
    const std::size_t count = survivors.size();
    std::uint32_t* tiles = survivors.tiles.at(0);
    // The spare lanes of the last group hold an empty box.
    store_lanes(tiles + count, Uints{0x00ff'00ffU});
    Uints top = 255U;
    Uints bottom = 0U;
    for (std::size_t i = 0; i < count; i += Group::size) {
        top = min(top, load_uints(tiles + i) >> 16 & 0xffU);
        bottom = max(bottom, load_uints(tiles + i) >> 24);
    }
    rows.entries.shrink_to(0);
    rows.bins.clear();
    for (std::uint32_t row = smallest_of(top), last_row = largest_of(bottom); row <= last_row;
         ++row) {
        const std::size_t start = rows.entries.extend(count);
        std::uint32_t* entries = rows.entries.at(start);
        std::size_t found = 0;
        Uints left = 255U;
        Uints right = 0U;
        for (std::size_t i = 0; i < count; i += Group::size) {
            const Uints box = load_uints(tiles + i);
            const Ints first_row = to_int(box >> 16 & 0xffU);
            Uints first = box & 0xffU;
            Uints last = box >> 8 & 0xffU;
            Mask inside = first_row <= to_int(row) && to_int(box >> 24) >= to_int(row);
            const Mask is_long =
                inside && to_int(last - first) > 2 && to_int(box >> 24) - first_row > 1;
            if (to_bits(is_long) != 0) [[unlikely]] {
                const Uints columns = columns_in_row(survivors, vertices, i, Mask{is_long}, row);
                first = select(is_long, max(first, columns & 0xffU), first);
                last = select(is_long, min(last, columns >> 8), last);
                inside &= first <= last;
            }
            store_compressed(entries + found, (lane_numbers() + i) << 16 | last << 8 | first,
                             to_bits(inside));
            found += count_of(to_bits(inside));
            left = select(inside, min(left, first), left);
            right = select(inside, max(right, last), right);
        }
        rows.entries.shrink_to(start + found);
        if (found == 0) continue;
        rows.bins.push_back({nullptr, static_cast<std::uint32_t>(found),
                             static_cast<std::uint8_t>(row),
                             static_cast<std::uint8_t>(smallest_of(left)),
                             static_cast<std::uint8_t>(largest_of(right))});
    }
}

}  // namespace quadrille::detail
