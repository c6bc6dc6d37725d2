// What the command writes to standard error. Control codes in the text never reach it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace quadrille::cli {

inline constexpr int error_status = 2;

void print_error(std::string_view message);
void print_warning(std::string_view message);

/// While it lives, a terminal's last line shows a bar and the name of what is being done.
class ProgressLine {
public:
    /// A single job needs no bar.
    ProgressLine(std::size_t done, std::size_t total, const std::string& name);
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

private:
    bool shown_;
};

}  // namespace quadrille::cli
