// Why is nothing drawn, or the wrong thing?
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <quadrille/inspect/inspection.hpp>

namespace quadrille {

/// Where a draw can lose its work, in pipeline order.
enum class LossStage : std::uint8_t {
    // These count primitives.
    draw_call,      ///< No vertices, or no instances.
    assembly,       ///< Too few vertices for a primitive.
    vertex_shader,  ///< Positions that are NaN or infinite.
    clipping,
    zero_area,
    culling,
    viewport,
    coverage,
    // These count samples.
    discard,
    sample_mask,
    stencil_test,
    depth_test,
    // These lose all or nothing.
    write_mask,
    output_color,  ///< What it wrote is transparent, or changed no pixel.
    later_draws,   ///< Opaque draws covered every pixel that it wrote.
    store,         ///< The pass discards its attachments.
};

/// As in "depth test".
std::string_view name_of(LossStage stage);

/// How many primitives or samples reached a stage, and how many it removed.
struct StageCount {
    LossStage stage = LossStage::clipping;
    std::uint64_t arrived = 0, lost = 0;
};

struct Diagnosis {
    /// Where the last of the draw's work was lost. Nothing, if some of it shows.
    std::optional<LossStage> lost_at{};
    std::string explanation{};  ///< If it was lost: what happened, and what to check.
    std::vector<StageCount> primitives{}, samples{};
    /// Signs of a mistake that need not lose the draw: an index beyond its buffer, OpenGL's depth
    /// range, a mesh that is inside out, or a texture or mip level that was never written.
    std::vector<std::string> warnings{};
};

/// One for each of the pass's draws.
std::vector<Diagnosis> diagnose(const PassRecord& pass);

/// For a terminal: a line for each draw that lost everything and for each warning, or one saying
/// that there are none.
std::string why_nothing_drawn(const Inspection& inspection);

}  // namespace quadrille
