#include "cli/commands.hpp"

namespace quadrille::cli {

void add_diff_command(CLI::App& /*app*/, Action& /*action*/) {}

}  // namespace quadrille::cli
