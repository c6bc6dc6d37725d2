// What to tell someone whose draw lost everything.
#pragma once

#include <string>

#include <quadrille/inspect/diagnosis.hpp>

namespace quadrille::detail {

/// `lost` is the number of primitives or samples that were left for `stage` to remove.
std::string explain(const DrawRecord& draw, LossStage stage, std::uint64_t lost);

}  // namespace quadrille::detail
