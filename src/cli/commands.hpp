// The subcommands. Each adds itself to the parser, and sets `action` if the user chooses it.
#pragma once

#include <functional>

namespace CLI {
class App;
}

namespace quadrille::cli {

/// Returns the exit status. An exception becomes one message and the status 2.
using Action = std::function<int()>;

/// `render`, `inspect` and `view`, which share most of their options.
void add_drawing_commands(CLI::App& app, Action& action);
void add_diff_command(CLI::App& app, Action& action);
void add_info_command(CLI::App& app, Action& action);

}  // namespace quadrille::cli
