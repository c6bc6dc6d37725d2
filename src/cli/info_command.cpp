#include <iostream>

#include <CLI/CLI.hpp>

#include <quadrille/version.hpp>
#include <quadrille/workers.hpp>

#include "cli/commands.hpp"

namespace quadrille::cli {
namespace {

int print_info() {
    std::cout << "version: " << version << '\n'
              << "instruction set: " << instruction_set << '\n'
              << "threads: " << Workers::current_count() << '\n'
              << "image revision: " << image_revision << '\n';
    return 0;
}

}  // namespace

void add_info_command(CLI::App& app, Action& action) {
    app.add_subcommand("info", "Print the version, instruction set, threads and image revision")
        ->callback([&action] { action = print_info; });
}

}  // namespace quadrille::cli
