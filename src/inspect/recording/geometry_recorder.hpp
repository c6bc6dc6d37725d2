// Records one draw's vertices and primitives.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include <quadrille/inspect/records.hpp>

#include "inspect/recording/budget.hpp"
#include "pipeline/observer.hpp"
#include "raster/setup.hpp"

namespace quadrille::detail {

/// What the rasterizer gets of a primitive: all of it, a part that clipping left, or one edge.
struct Piece {
    std::uint32_t primitive;
    std::array<Vec3, 3> corners;  ///< As weights of the primitive's own.
};

class GeometryRecorder final : public GeometryObserver {
public:
    GeometryRecorder(const DrawState& state, DrawRecord& record, Budget& budget);

    void assembled(const Segment& segment, const Assembly& assembly) override;
    void shaded(std::size_t first, std::size_t count, ShaderBatch& rows,
                const std::uint32_t* words) override;
    void cut(std::size_t offset, const std::array<std::uint32_t, 3>& places,
             const std::array<double, 3>& weights) override;
    void culled(std::size_t primitive, const Verdict& verdict, const Clipper& clipper,
                const Survivors& survivors, std::size_t first_survivor) override;
    void published(const Chunk& chunk) override;

    [[nodiscard]] const Piece& piece_of(const Interpolant& primitive) const;

private:
    struct Cut {
        std::size_t offset;
        std::array<std::uint32_t, 3> places;
        std::array<double, 3> weights;
    };
    /// No two pieces in a batch have the same shaded corners and `PrimitiveIndex`.
    using Identity = std::pair<std::array<const std::uint32_t*, 3>, std::uint32_t>;

    [[nodiscard]] Vec3 weights_of(std::size_t offset, const PrimitiveRecord& primitive,
                                  const Clipper& clipper) const;
    [[nodiscard]] bool is_outside_bounds(const PrimitiveRecord& primitive) const;

    const DrawState& state_;
    DrawRecord& record_;
    Budget& budget_;
    const Segment* segment_ = nullptr;
    const Assembly* assembly_ = nullptr;
    std::uint32_t first_row_ = 0;  ///< The segment's, in the vertex table.
    std::vector<Cut> cuts_;
    std::vector<std::pair<std::size_t, Piece>> unpublished_;  ///< With their places in the chunk.
    std::map<Identity, Piece> pieces_;
};

}  // namespace quadrille::detail
