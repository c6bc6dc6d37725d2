// Cuts the rare primitive that crosses the near or far plane, the guard band or a clip distance.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "geometry/vertex_stage.hpp"

namespace quadrille::detail {

/// What is left of a primitive: new shaded vertices, around a polygon or at the ends of a line.
struct Clipped {
    /// Each plane adds at most one vertex.
    static constexpr std::size_t capacity = 3 + 6 + max_clip_distances;

    std::uint32_t count = 0;
    std::uint32_t first = 0;  ///< The word offset of the first.
};

struct Clipper {
    const PipelineData& pipeline;
    const ScreenMapping& mapping;
    const VertexStage& stage;
    WordBuffer& vertices;
    std::size_t segment_start;
    GeometryObserver* observer;

    /// `places` are among the segment's vertices, in `Primitive`'s order.
    [[nodiscard]] Clipped clip(PrimitiveKind kind,
                               const std::array<std::uint32_t, 3>& places) const;

    /// Positive if the part of the triangle in front of the eye runs anticlockwise in the image.
    [[nodiscard]] double winding(const std::array<std::uint32_t, 3>& places) const;
};

}  // namespace quadrille::detail
