// The usual mistakes that leave a wrong picture, not an empty one.
#pragma once

#include <string>
#include <vector>

#include <quadrille/inspect/records.hpp>

namespace quadrille::detail {

/// What was seen, and what to check.
std::vector<std::string> warnings_about(const DrawRecord& draw);

}  // namespace quadrille::detail
