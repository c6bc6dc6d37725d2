// What the geometry stage takes and what it leaves for the tiles. A chunk is a run of consecutive
// primitives, from one draw or several, that one thread carries from indices to bins.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "pipeline/recorded_pass.hpp"

namespace quadrille::detail {

inline constexpr std::uint32_t max_chunk_faces = 2048;

inline constexpr std::int32_t tile_shift = 6;
inline constexpr std::uint32_t tile_size = 1U << tile_shift;

/// The part of one draw that falls in one chunk: some faces of one instance, or whole instances.
struct Segment {
    const Draw* draw;
    const DrawState* state;        ///< The draw's, here so that tiles need not fetch the draw.
    std::uint32_t first_position;  ///< In the draw's indices, or the first vertex if it has none.
    std::uint32_t faces;  ///< For each instance. In a strip, those that restarts remove count too.
    std::uint32_t first_instance, instances;
    std::uint32_t first_primitive;  ///< The first face's `PrimitiveIndex`.
    std::int32_t base_vertex;
    bool starts_odd;  ///< Whether the first face is an odd one of its strip.
};

/// The first four words of a shaded vertex. Its packets of inter-stage variables follow.
struct ScreenPosition {
    std::int32_t x, y;  ///< In 1/256 pixels, shifted left over a byte of `ClipCode`s.
    float z, inverse_w;
};

/// A primitive that may cover something. The provoking vertex is always its last corner; a line
/// uses the first two for its ends, and a point repeats one.
struct Primitive {
    std::array<std::uint32_t, 3> corners;  ///< Word offsets into the chunk's vertices.
    std::uint32_t origin;                  ///< See below.

    static constexpr std::uint32_t back_facing_bit = 1U << 15U;
    static constexpr std::uint32_t segment_shift = 16;
    [[nodiscard]] std::uint32_t segment() const { return origin >> segment_shift; }
    [[nodiscard]] std::uint32_t face_in_segment() const { return origin & (back_facing_bit - 1); }
    [[nodiscard]] bool is_back_facing() const { return (origin & back_facing_bit) != 0; }
};

/// The primitives of one chunk that reach into one row of tiles, in order. An entry holds a
/// primitive's number in its top half, then its last and its first column of tiles in a byte each.
struct Bin {
    const std::uint32_t* entries;
    std::uint32_t count;
    std::uint8_t row, first_column, last_column;
};

struct Chunk {
    std::span<const Segment> segments;
    const std::uint32_t* vertices = nullptr;
    const Primitive* primitives = nullptr;
    std::span<const Bin> bins{};
};

}  // namespace quadrille::detail
