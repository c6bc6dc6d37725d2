// Error messages.
#pragma once

#include <sstream>
#include <string>
#include <string_view>

#include <quadrille/error.hpp>

namespace quadrille::detail {

template <class... Parts>
std::string message(const Parts&... parts) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    (text << ... << parts);
    return text.str();
}

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(ErrorCode code, const Parts&... parts) {
    throw ValidationError{code, message(parts...)};
}

/// `sampler "terrain"`, or just `sampler` if it has no label.
inline std::string named(std::string_view kind, const std::string& label) {
    return label.empty() ? std::string{kind} : std::string{kind} + " \"" + label + '"';
}

}  // namespace quadrille::detail
