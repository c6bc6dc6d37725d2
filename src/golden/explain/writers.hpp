// Finding a texture's pixels in an inspected frame.
#pragma once

#include <string>
#include <vector>

#include <quadrille/golden/compare.hpp>
#include <quadrille/inspect/inspection.hpp>

namespace quadrille::detail {

/// One pass's drawing into the texture that was compared.
struct Visit {
    std::size_t pass, attachment;
    std::size_t first_pixel;  ///< Among all the compared pixels, where layers follow each other.
};

/// In the order that they ran.
std::vector<Visit> visits_to(const AnyTexture& target, const Inspection& frame);

/// As in `pass 0 "main"` and `pass 0 "main", draw 2 "roof"`.
std::string name_pass(const Inspection& frame, std::size_t pass);
std::string name_draw(const Inspection& frame, std::size_t pass, std::size_t draw);
/// As in `3`, or for a draw with instances, `3 of instance 7`.
std::string name_primitive(const DrawRecord& draw, std::size_t primitive);

/// A sentence for each draw that last wrote pixels which are off, the busiest first.
std::vector<std::string> describe_writers(const AnyTexture& target, const Inspection& frame,
                                          const std::vector<PixelMark>& marks);

/// A sentence for each primitive that covers this pixel but does not show there.
std::vector<std::string> describe_losses(const AnyTexture& target, const Inspection& frame,
                                         std::size_t pixel);

/// Names the draws, in any pass, whose primitives were all clipped away, not finite or without
/// area.
std::vector<std::string> describe_lost_draws(const Inspection& frame);

}  // namespace quadrille::detail
