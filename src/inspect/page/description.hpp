// The part of a pass that its page always has. web/format.d.ts gives its shape.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <quadrille/inspect/records.hpp>

namespace quadrille::detail {

nlohmann::json describe_pass(const PassRecord& pass);

nlohmann::json describe_region(const PixelRegion& region);

}  // namespace quadrille::detail
