// The part of a pass that its page always has. web/format.d.ts gives its shape.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <quadrille/inspect/inspection.hpp>

namespace quadrille::detail {

nlohmann::json describe_pass(const Inspection& inspection, std::size_t index);

nlohmann::json describe_region(const PixelRegion& region);

}  // namespace quadrille::detail
