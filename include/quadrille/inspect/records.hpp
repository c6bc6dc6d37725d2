// What `inspect()` saw the engine do, as plain data. Values are doubles, which hold every float,
// integer and bool of a shader exactly. values.hpp reads them back as the shader's own types.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <quadrille/pipeline/pass.hpp>

namespace quadrille {

/// In place of an index, where there is nothing to point to.
inline constexpr std::uint32_t no_index = ~0U;

using PixelRegion = Scissor;

/// A scalar or vector in what a shader takes or returns. A matrix is one for each column.
struct Field {
    using Type = detail::ScalarType;

    Type type = Type::f32;
    std::uint32_t components = 1;
    detail::TagSet tags{};  ///< As in `tags.has(Tag::flat)`.
};

// Vertices and primitives ------------------------------------------------------------------------

/// One row for each call of the vertex shader. An index that the post-transform cache has
/// forgotten appears again.
struct VertexTable {
    std::vector<Field> input_fields{}, output_fields{};  ///< The first output is the position.
    std::size_t input_width = 0, output_width = 0;       ///< Scalars in a row.
    std::vector<std::uint32_t> vertex_index{}, instance_index{};
    std::vector<double> inputs{}, outputs{};  ///< Row after row.
    /// In pixels, snapped to 1/256, then the depth. NaN if it has to be clipped away.
    std::vector<Vec3> screen{};

    [[nodiscard]] std::size_t size() const { return vertex_index.size(); }
};

/// In pipeline order.
enum class Fate : std::uint8_t {
    not_finite,        ///< A position or clip distance is NaN or infinite.
    clipped_away,      ///< `PrimitiveRecord::planes` says by what.
    degenerate,        ///< It has no area, or a line has no length.
    culled,            ///< For the way it faces.
    outside_viewport,  ///< Wholly beside the viewport or the scissor.
    no_samples,        ///< It fell between the samples, or the pipeline's sample mask.
    drawn,             ///< It covered a sample. Its fragments may still all have failed a test.
};

/// The bits of `PrimitiveRecord::planes`. The four sides are far outside the viewport, except for
/// points. Clip distance k is `first_clip_distance << k`.
enum ClipPlane : std::uint16_t {
    near_plane = 1,
    far_plane = 2,
    left_plane = 4,
    right_plane = 8,
    bottom_plane = 16,
    top_plane = 32,
    eye_plane = 64,  ///< w is not positive.
    first_clip_distance = 256,
};

/// A point, line or triangle. A quad is two triangles with one `index`.
struct PrimitiveRecord {
    std::uint32_t index = 0;  ///< What the shader sees as `PrimitiveIndex`.
    std::uint32_t instance = 0;
    /// Rows of the vertex table, the provoking one first. Unused corners are `no_index`.
    std::array<std::uint32_t, 3> vertices{no_index, no_index, no_index};
    Fate fate = Fate::no_samples;
    bool back_facing = false;
    /// The planes that all its corners are outside if there are any, and else those that it
    /// crosses.
    std::uint16_t planes = 0;
    /// Only if the clipper cut it: what was left, in pixels. In wireframe, the ends of each edge
    /// cut.
    std::vector<Vec2> clipped_outline{};
    std::uint32_t fragments = 0;  ///< Pixels covered, or samples if it is shaded per sample.
    std::uint32_t helpers = 0;    ///< The other lanes of its quads.
    std::uint32_t fragments_passed = 0;
};

// Control flow -----------------------------------------------------------------------------------

/// A stretch of a fragment shader that some lanes may sit out. Within a draw, equal steps are the
/// same moment of the lockstep program, whichever warp ran them.
struct FlowStep {
    enum class Kind : std::uint8_t {
        branch,     ///< Reaching a `branch`. Its children are its sides.
        then,       //
        otherwise,  ///< Also recorded for a `branch` that has no such side: see `is_empty`.
        loop,       ///< Reaching a `loop`. Its children are its iterations.
        iteration,
    };

    Kind kind = Kind::branch;
    std::uint32_t parent = no_index;  ///< The step that it runs inside. Parents come first.
    std::uint32_t order = 0;          ///< Among its siblings. For an iteration, its number from 0.
    std::uint32_t site = 0;           ///< In `DrawRecord::sites`.
    bool is_empty = false;            ///< The missing side of a one-sided `branch`, which is free.
};

struct SourceLine {
    std::string file;
    std::uint32_t line = 0;
};

/// The steps that a lane took part in: those of an earlier path, then one more. Path 0 has none.
struct Path {
    std::uint32_t previous = no_index, step = no_index;
};

// Fragments --------------------------------------------------------------------------------------

/// In pipeline order.
enum class Outcome : std::uint8_t {
    discarded,
    masked,  ///< By the shader's `SampleMask`, or by alpha to coverage.
    stencil_failed,
    depth_failed,
    passed,
};
inline constexpr std::size_t outcome_count = 5;

using ColorValue = std::array<double, 4>;

/// What a fragment did to one sample that it covered. Depth and stencil are 0 where the pass has
/// none.
struct SampleRecord {
    std::uint32_t sample = 0;
    Outcome outcome = Outcome::passed;
    double depth = 0;  ///< The fragment's, clamped and rounded as the test saw it.
    double depth_before = 0, depth_after = 0;
    std::uint32_t stencil_before = 0, stencil_after = 0;
    /// For each colour attachment, as a shader would read it: the blend's destination and result.
    std::vector<ColorValue> before{}, after{};
};

/// A value that the shader named with `probe`, or one that the engine noted for it.
struct Probed {
    std::uint32_t probe = 0;        ///< In `DrawRecord::probes`.
    std::uint32_t step = no_index;  ///< The innermost step that it happened in.
    std::vector<double> values{};
    std::uint32_t count = 1;  ///< A step's reads of one texture at one level share an entry.
};

/// What a whole draw read of one texture. Levels count from the view's first.
struct TextureUse {
    float highest_level = 0;
    std::uint32_t first_blank_level = no_index;  ///< The first that held only zeros.
};

struct ProbeSite {
    /// The shader's name for it. For a texture read it names the texture, and the one value is the
    /// mip level chosen, counted from the view's first. A fraction mixes two.
    std::string name;
    std::vector<Field> fields{};
    std::optional<TextureUse> texture{};  ///< Only for a texture read.
};

struct LaneRecord {
    std::vector<SampleRecord> samples{};  ///< A helper lane covers none.
    /// False for the helpers of a plain shader, and with no shader: then there are no `outputs`.
    bool ran = false;
    Vec3 barycentrics{};  ///< Of `PrimitiveRecord::vertices`, with perspective, at the centre.
    /// As `VertexTable::output_fields`, with the position in pixels. Derivatives are differences of
    /// these between lanes. If the shader takes no input there is only the position.
    std::vector<double> inputs{};
    std::vector<double> outputs{};  ///< As `DrawRecord::fragment_outputs`.
    std::vector<Probed> probes{};   ///< In the order that they first happened.
    std::uint32_t path = 0;         ///< `no_index` if it was too long to record.

    [[nodiscard]] bool is_helper() const { return samples.empty(); }
};

struct QuadRecord {
    std::uint32_t draw = 0, primitive = 0;  ///< In `PassRecord::draws`, and in its `primitives`.
    std::uint32_t x = 0, y = 0;             ///< Of its top-left pixel.
    std::optional<std::uint32_t> sample{};  ///< If the shader runs once for each.
    std::array<LaneRecord, 4> lanes{};      ///< Top-left, top-right, bottom-left, bottom-right.
};

// Draws and passes -------------------------------------------------------------------------------

/// A pixel as a draw left it, and the last primitive of that draw to write it.
struct PixelWrite {
    std::uint32_t pixel;  ///< y · width + x.
    std::uint32_t primitive;
    std::uint32_t value;  ///< As in `AttachmentRecord::before`.
};

struct DrawRecord {
    PipelineDesc pipeline{};  ///< Its `label` is the draw's, if that has one.
    Viewport viewport{};
    PixelRegion bounds{};  ///< The pixels that the viewport and the scissor together admit.
    Vec4 blend_constant{};
    std::uint8_t stencil_reference = 0;
    DrawArguments arguments{};
    bool is_indexed = false;
    /// How many vertices its shortest buffer has, if it has any. Later ones read as zero.
    std::optional<std::uint64_t> vertices_stored{};

    VertexTable vertices{};
    std::vector<PrimitiveRecord> primitives{};

    bool has_fragment_shader = false;
    bool is_wide = false;  ///< The fragment shader.
    std::vector<Field> fragment_outputs{};
    std::vector<ProbeSite> probes{};
    /// Only `branch` and `loop` leave steps. If there are none, divergence is unknown, not zero.
    std::vector<FlowStep> steps{};
    std::vector<SourceLine> sites{};
    std::vector<Path> paths{Path{}};

    std::array<std::uint64_t, outcome_count> samples{};  ///< How many met each `Outcome`.
    /// For each of the pass's attachments, the pixels written, each once.
    std::vector<std::vector<PixelWrite>> writes{};
    bool writes_are_complete = true;  ///< False once the options leave no room for more.
};

/// Pictures have one word for each pixel, top row first. A colour is RGBA with red in the low byte,
/// resolved and converted as `save()` would. A depth is the bits of the first sample's as a float.
struct AttachmentRecord {
    std::string name;  ///< As in errors: `texture "albedo"`.
    bool is_depth = false;
    Format format{};
    std::optional<AnyTexture> texture{}, resolve{};  ///< Live handles, not copies.
    bool is_cleared = false;
    bool is_stored = false;  ///< Whether the result outlasts the pass, in the texture or a resolve.
    std::vector<std::uint32_t> before{}, after{};  ///< Before the first draw, and after the last.
};

/// What happened at one pixel in a whole pass.
struct PixelSummary {
    std::uint32_t fragments = 0, helpers = 0;  ///< Lanes that ran here, whatever came of them.
    // The last fragment to write a colour here or, in a pass with no colours, to pass its tests:
    std::uint32_t draw = no_index, primitive = no_index;
    std::uint32_t path = no_index;
    /// The mip level of its first read of a texture that has several, or else of its first read.
    float level = std::numeric_limits<float>::quiet_NaN();
};

struct PassRecord {
    std::string label{};
    std::uint32_t width = 0, height = 0, samples = 1;
    std::vector<AttachmentRecord> attachments{};  ///< The colours, then any depth.
    std::vector<DrawRecord> draws{};
    std::vector<PixelSummary> pixels{};  ///< Top row first.

    PixelRegion detail{};  ///< Where `quads` is complete. It holds whole 8×8 squares of pixels.
    /// In submission order: by draw, then by primitive.
    std::vector<QuadRecord> quads{};
};

}  // namespace quadrille
