// What a page has for every pixel of a pass: pictures, overlays and counts.
#pragma once

#include <cstddef>

#include <nlohmann/json_fwd.hpp>

#include <quadrille/inspect/inspection.hpp>

namespace quadrille::detail {

/// Works back from the end of the frame, and adds to each of the page's passes what fits in
/// `max_bytes`. The last pass has its pictures whatever their size.
void add_pixel_data(const Inspection& inspection, std::size_t max_bytes, nlohmann::json& page);

}  // namespace quadrille::detail
