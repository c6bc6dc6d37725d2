// Running a frame for a debugger, or in a shuffled order.
#include <algorithm>

#include <quadrille/inspect/inspection.hpp>

#include "execution/execute.hpp"
#include "resource/texture_data.hpp"
#include "support/message.hpp"
#include "support/parallel.hpp"

namespace quadrille {
namespace detail {
namespace {

bool draws_into(const RecordedPass& pass, const AnyTexture& target) {
    return std::any_of(pass.written.begin(), pass.written.end(),
                       [&](const Handle& written) { return overlap(written, target.handle()); });
}

void narrow(PixelRect& bounds, IVec2 pixel) {
    bounds = {std::max(bounds.min_x, pixel.x), std::max(bounds.min_y, pixel.y),
              std::min(bounds.max_x, pixel.x), std::min(bounds.max_y, pixel.y)};
}

}  // namespace
}  // namespace detail

void debug_pixel(const AnyTexture& target, UVec2 pixel, const FrameFunction& frame) {
    using namespace detail;
    const std::string& name = data_of(target).name;
    if (pixel.x >= target.width() || pixel.y >= target.height()) {
        fail(ErrorCode::texture_region, "debug_pixel: the pixel is (", pixel.x, ", ", pixel.y,
             "), but ", name, " is ", target.width(), "x", target.height(),
             ". Choose one inside it.");
    }
    bool was_drawn_into = false;
    const Interception narrowing{[&](const RecordedPass& whole) {
        if (!draws_into(whole, target)) return run_stages(whole);
        was_drawn_into = true;
        const std::unique_ptr<RecordedPass> pass = classic_copy(whole);
        for (DrawState& state : pass->states) {
            for (PixelRect& bounds : state.bounds) narrow(bounds, to_int(pixel));
            narrow(state.outer_bounds, to_int(pixel));
        }
        const OnThisThread alone;
        run_stages(*pass);
    }};
    frame();
    if (!was_drawn_into) {
        fail(ErrorCode::pass_attachments, "debug_pixel: no pass on this thread drew into ", name,
             ". Name one of the frame's attachments.");
    }
}

void shuffle_invocations(std::uint32_t seed, const FrameFunction& frame) {
    const detail::OnThisThread shuffled{seed};
    frame();
}

}  // namespace quadrille
