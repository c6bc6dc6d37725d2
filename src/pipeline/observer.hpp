// The stages show one draw's work to these, if its state names any. They then take one primitive,
// or one block of one primitive, at a time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <quadrille/shader/trace.hpp>

#include "simd/group.hpp"

namespace quadrille::detail {

class Assembly;
class ShaderBatch;
class Tile;
struct Chunk;
struct Clipper;
struct FragmentBatch;
struct Segment;
struct Survivors;

/// How far a primitive got in the culler. If it was cut into pieces, how far any of them did.
struct Verdict {
    bool left_clipper = false, has_extent = false, is_back = false, is_culled = false;
};

class GeometryObserver {
public:
    virtual void assembled(const Segment& segment, const Assembly& assembly) = 0;
    /// The assembly's vertices from `first` on. `words` are the first one's, as the tiles read
    /// them.
    virtual void shaded(std::size_t first, std::size_t count, ShaderBatch& rows,
                        const std::uint32_t* words) = 0;
    /// The clipper made the vertex at this word offset, as a mix of three of the assembly's.
    virtual void cut(std::size_t offset, const std::array<std::uint32_t, 3>& places,
                     const std::array<double, 3>& weights) = 0;
    /// What is left of the assembly's primitive is the survivors from `first_survivor` on.
    virtual void culled(std::size_t primitive, const Verdict& verdict, const Clipper& clipper,
                        const Survivors& survivors, std::size_t first_survivor) = 0;
    virtual void published(const Chunk& chunk) = 0;

protected:
    ~GeometryObserver() = default;
};

/// One sample of a block's lanes.
struct TestResults {
    LaneBits kept;  ///< Covered, and neither discarded nor masked by the shader.
    LaneBits stencil_passed, passed;
    Uints depth;  ///< As the tile would hold it.
};

class FragmentObserver {
public:
    /// The inputs are ready. Returns where the shader is to write its trace.
    virtual Trace& interpolated(Tile& tile, const FragmentBatch& block,
                                std::optional<std::size_t> sample, ShaderBatch& rows) = 0;
    virtual void tested(std::size_t sample, const TestResults& results) = 0;
    virtual void merged(Tile& tile, ShaderBatch& rows) = 0;

protected:
    ~FragmentObserver() = default;
};

}  // namespace quadrille::detail
