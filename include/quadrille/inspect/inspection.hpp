// Watching a frame as it runs. Each function here calls `frame`, and acts on the passes that it
// runs on this thread: by `draw()`, `render()` or `submit()`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include <quadrille/inspect/records.hpp>

namespace quadrille {

using FrameFunction = std::function<void()>;

struct InspectOptions {
    /// Where to record every lane. By default, each pass's whole target.
    std::optional<PixelRegion> region{};
    /// In each pass, the region shrinks towards its middle until it has no more quads than this.
    /// Zero records no lanes, which is quicker.
    std::size_t max_quads = 40'000;
    /// The pixel writes to keep, over all draws, for the picture after each.
    std::size_t max_writes = std::size_t{1} << 25U;
    /// About the most memory that the records may take. Lanes and writes are cut short to keep
    /// within it. If the rest does not fit, `inspect()` throws `std::length_error`.
    std::size_t max_bytes = 4'000'000'000;
};

struct Inspection {
    std::vector<PassRecord> passes{};
};

/// Records what the engine does. The pixels are the same as ever, but the passes run on this thread
/// alone, and as on the simplest GPU: every covered quad is shaded, in order, and then tested.
Inspection inspect(const FrameFunction& frame, const InspectOptions& options = {});

/// An attachment's picture once the first `draws` draws of the pass had run.
std::vector<std::uint32_t> picture_after(const PassRecord& pass, std::size_t attachment,
                                         std::size_t draws);

/// The steps of a lane's path, in the order that it took them.
std::vector<std::uint32_t> steps_of(const DrawRecord& draw, std::uint32_t path);

/// For a debugger. Passes that draw into `target` shade this pixel alone, on this thread, so a
/// breakpoint in a plain fragment shader stops once for each fragment there. Other passes run
/// whole.
void debug_pixel(const AnyTexture& target, UVec2 pixel, const FrameFunction& frame);

/// Calls every shader on this thread, in an order that `seed` chooses. The results do not change.
/// This also applies to vertex captures and dispatches.
void shuffle_invocations(std::uint32_t seed, const FrameFunction& frame);

}  // namespace quadrille
