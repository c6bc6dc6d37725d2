#include "cli/terminal.hpp"

#include <iostream>

#include "io/printable.hpp"
#include "support/platform.hpp"

namespace quadrille::cli {

using detail::printable;

void print_error(std::string_view message) {
    std::cerr << "quadrille: " << printable(message) << '\n';
}

void print_warning(std::string_view message) {
    std::cerr << "quadrille: warning: " << printable(message) << '\n';
}

ProgressLine::ProgressLine(std::size_t done, std::size_t total, const std::string& name)
    : shown_{total > 1 && detail::errors_go_to_terminal()} {
    if (!shown_) return;
    constexpr std::size_t width = 20;
    const std::size_t filled = width * done / total;
    // Wrapping is off meanwhile, so that a long name stays on the one line that will be erased.
    std::cerr << "\x1b[?7l[" << std::string(filled, '#') << std::string(width - filled, '.') << "] "
              << done + 1 << '/' << total << ' ' << printable(name) << "\x1b[?7h";
}

ProgressLine::~ProgressLine() {
    if (shown_) std::cerr << "\r\x1b[K";
}

}  // namespace quadrille::cli
