// What the command says about a file that it has written.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "cli/scene.hpp"

namespace quadrille::cli {

struct Report {
    std::string subject{};
    Contents contents{};
    std::vector<std::string> warnings{};
    std::filesystem::path output{};
    Size size{};  ///< Of what was written, which a legend widens.
    Look look{};
    int threads = 1;
    std::vector<PassStatistics> passes{};
    double load_ms = 0, draw_ms = 0, save_ms = 0;
};

/// Three lines for people.
std::string to_text(const Report& report);

/// One line for programs.
std::string to_json(const Report& report);

}  // namespace quadrille::cli
