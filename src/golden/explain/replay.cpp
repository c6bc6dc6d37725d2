#include <algorithm>
#include <iterator>
#include <utility>

#include <quadrille/golden/explain.hpp>

#include "golden/explain/writers.hpp"
#include "support/message.hpp"

namespace quadrille {
namespace {

using namespace detail;

/// The pixel to look at closely: that with the largest difference, if the tolerance minds it.
std::size_t focus_of(const Comparison& comparison, std::size_t width) {
    const std::size_t largest = comparison.largest_at.y * width + comparison.largest_at.x;
    if (comparison.marks[largest] == PixelMark::off) return largest;
    return static_cast<std::size_t>(std::ranges::max_element(comparison.marks) -
                                    comparison.marks.begin());
}

std::vector<std::string> explain(const AnyTexture& target, const FrameFunction& frame,
                                 const Comparison& comparison,
                                 const std::vector<std::uint8_t>& first_run) {
    const std::size_t focus = focus_of(comparison, target.width());
    const PixelRegion region{static_cast<std::uint32_t>(focus % target.width()),
                             static_cast<std::uint32_t>(focus / target.width() % target.height()),
                             1, 1};
    const Inspection inspection = inspect(frame, {.region = region});

    std::vector<std::string> lines = describe_writers(target, inspection, comparison.marks);
    std::ranges::move(describe_losses(target, inspection, focus), std::back_inserter(lines));
    std::ranges::move(describe_lost_draws(inspection), std::back_inserter(lines));
    if (target.read() != first_run) {
        lines.emplace_back(
            "That is from running the frame again, which gave other pixels: it depends "
            "on what ran before it.");
    }
    return lines;
}

}  // namespace

Explainer replay(const AnyTexture& target, FrameFunction frame) {
    return [texture = target, frame = std::move(frame)](const Comparison& comparison) mutable {
        if (comparison.marks.size() !=
            std::size_t{texture.width()} * texture.height() * texture.depth()) {
            fail(ErrorCode::texture_size, "replay: the target is ", texture.width(), "x",
                 texture.height(), ", but ", comparison.marks.size(),
                 " pixels were compared. Give the texture that was checked.");
        }
        const std::vector<std::uint8_t> first_run = texture.read();
        try {
            std::vector<std::string> lines = explain(texture, frame, comparison, first_run);
            texture.write(first_run);
            return lines;
        } catch (...) {
            texture.write(first_run);
            throw;
        }
    };
}

}  // namespace quadrille
