// Primitive assembly: which vertices a segment needs shaded, and which of them form each primitive.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "geometry/chunk.hpp"

namespace quadrille::detail {

/// A list of words with room for vector stores to overrun its end.
template <std::size_t Capacity>
struct alignas(64) WordList : std::array<std::uint32_t, Capacity + 80> {};

class Assembly {
public:
    /// A quad is two triangles.
    static constexpr std::size_t max_primitives = 2 * max_chunk_faces;
    /// At worst a quad's four indices each add a vertex to the shaded range, and another outside
    /// it.
    static constexpr std::size_t max_vertices = 8 * max_chunk_faces;

    void assemble(const Segment& segment);

    std::size_t vertex_count = 0;
    WordList<max_vertices> vertex_index, instance_index, face_index;

    std::size_t primitive_count = 0;
    /// Places in the list of vertices, in `Primitive`'s order.
    std::array<WordList<max_primitives>, 3> corners;
    WordList<max_primitives> face;  ///< Counted from the segment's first.

private:
    void list_vertices(const Segment& segment, Pattern pattern);
    bool list_range(std::size_t positions);
    std::uint32_t place_of(std::uint32_t index);
    void form_primitives(const Segment& segment, Pattern pattern);
    void separate_faces(const Segment& segment);
    void repeat_for_instances(const Segment& segment);

    WordList<4 * max_chunk_faces>
        places_;  ///< For each position: first its index, then its vertex's place.
    std::array<std::uint16_t, 8192> recent_{};
    std::size_t first_hashed_ = 0;
};

}  // namespace quadrille::detail
