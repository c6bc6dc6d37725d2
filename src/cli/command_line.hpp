// What the user asked for. Only command_line.cpp sees the parser, which is slow to compile.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>

#include "cli/commands.hpp"

namespace quadrille::cli {

struct Size {
    std::uint32_t width = 1920, height = 1080;
};

struct RenderOptions {
    std::optional<std::filesystem::path> model{};  ///< Without one, the built-in scene.
    std::filesystem::path output = "quadrille.png";
    Size size{};
    std::optional<int> threads{};  ///< By default, one for each core.
    std::uint32_t samples = 4;
};

/// The answer to `--help` or `--version`.
struct Reply {
    std::string text;
};

using Command = std::variant<Reply, RenderOptions, Action>;

/// Throws if an argument is wrong, with a message that names it.
Command parse_command_line(int argc, const char* const* argv);

}  // namespace quadrille::cli
