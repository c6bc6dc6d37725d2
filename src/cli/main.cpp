// The quadrille command: runs what was asked for, and turns any failure into one message.
#include <csignal>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <mutex>
#include <new>
#include <stdexcept>
#include <string>

#include <CLI/CLI.hpp>

#include <quadrille/version.hpp>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"

namespace quadrille::cli {
namespace {

constexpr const char* examples = R"(Examples:
  quadrille render                            the built-in scene, to quadrille.png
  quadrille render truck.glb -o truck.png     a model, framed and lit automatically
  quadrille view truck.glb                    the same in a window, to turn with the mouse
  quadrille inspect truck.glb -o truck.html   a page that shows how it was drawn

"quadrille COMMAND --help" lists a command's options. Any error exits with 2.)";

int run(int argc, const char* const* argv) {
    CLI::App app{"Quadrille: a CPU rasterizer that mirrors the GPU pipeline.", "quadrille"};
    app.set_version_flag("--version", "quadrille " + std::string{version});
    app.require_subcommand(0, 1);

    Action action;
    add_drawing_commands(app, action);
    add_diff_command(app, action);
    add_info_command(app, action);
    app.footer(examples);  // Last, or the subcommands would inherit it.

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& help_or_version) {
        return app.exit(help_or_version);
    } catch (const CLI::ParseError& error) {
        throw std::invalid_argument{std::string{error.what()} + " (see quadrille --help)"};
    }
    if (action) return action();
    throw std::invalid_argument{"no command given. Try quadrille render, or quadrille --help."};
}

/// Prints the exception that is being handled. Several threads can fail at once, and only the first
/// is heard.
[[noreturn]] void exit_with_failure(const std::string& advice = "") {
    static std::mutex first_only;
    const std::scoped_lock lock{first_only};
    std::cout.flush();
    try {
        throw;
    } catch (const std::bad_alloc&) {
        print_error("not enough memory.");
    } catch (const std::exception& error) {
        print_error(error.what() + advice);
    }
    std::_Exit(error_status);
}

/// When the system refuses oneTBB a thread, it throws on another of its own, where none can catch.
[[noreturn]] void exit_on_uncaught() {
    if (!std::current_exception()) std::abort();
    exit_with_failure(". Try fewer --threads.");
}

}  // namespace
}  // namespace quadrille::cli

int main(int argc, char** argv) try {
    std::set_terminate(quadrille::cli::exit_on_uncaught);
    // A write beyond `ulimit -f` then fails like any other, and its temporary file is removed.
    std::signal(SIGXFSZ, SIG_IGN);
    const int status = quadrille::cli::run(argc, argv);
    if (!std::cout.flush()) throw std::runtime_error{"cannot write to standard output."};
    return status;
} catch (const std::exception&) {
    quadrille::cli::exit_with_failure();
}
