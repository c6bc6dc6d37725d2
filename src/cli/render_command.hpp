// quadrille render: load, draw, save and report.
#pragma once

#include "cli/command_line.hpp"

namespace quadrille::cli {

/// If it throws, it has printed nothing and the output file is as it was.
void run(const RenderOptions& options);

}  // namespace quadrille::cli
