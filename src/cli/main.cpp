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
    std::visit([](const auto& command) { run(command); }, parse_command_line(argc, argv));
    return 0;
} catch (const std::exception& error) {
    // Messages quote arguments and files, whose control codes must not reach the terminal.
    std::cerr << "quadrille: " << quadrille::loader::printable(error.what()) << '\n';
    return 2;
}
