// The quadrille command: runs what was asked for, and turns any failure into one message.
#include <exception>
#include <iostream>
#include <variant>

#include "cli/command_line.hpp"
#include "cli/render_command.hpp"
#include "model/messages.hpp"

namespace quadrille::cli {
namespace {

void run(const Reply& reply) { std::cout << reply.text; }

}  // namespace
}  // namespace quadrille::cli

int main(int argc, char** argv) try {
    using namespace quadrille::cli;
    const Command command = parse_command_line(argc, argv);
    if (const auto* action = std::get_if<Action>(&command)) return (*action)();
    if (const auto* options = std::get_if<RenderOptions>(&command)) run(*options);
    if (const auto* reply = std::get_if<Reply>(&command)) run(*reply);
    return 0;
} catch (const std::exception& error) {
    // Messages quote arguments and files, whose control codes must not reach the terminal.
    std::cerr << "quadrille: " << quadrille::loader::printable(error.what()) << '\n';
    return 2;
}
