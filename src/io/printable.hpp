// Showing text that came from a user or a file.
#pragma once

#include <string>
#include <string_view>

namespace quadrille::detail {

/// `text` with control codes replaced by '?', so that a file cannot drive the user's terminal.
std::string printable(std::string_view text);

}  // namespace quadrille::detail
