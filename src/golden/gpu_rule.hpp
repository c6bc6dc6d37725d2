// Telling the differences between conforming GPUs from faults.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <quadrille/golden/compare.hpp>

namespace quadrille::detail {

/// The fault that it sees, if any. `marks` arrive with every differing pixel off. Those that differ
/// little become slight, unless they are themselves the fault.
std::optional<std::string> find_gpu_fault(const Pixels& expected, const Pixels& actual,
                                          std::vector<PixelMark>& marks);

}  // namespace quadrille::detail
