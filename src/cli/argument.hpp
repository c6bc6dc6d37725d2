// Reads an option's value, the same way in every locale.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>

#include "cli/options.hpp"

namespace quadrille::cli {

/// Each reading throws if the text is wrong, with a message that names the option and the fix.
struct Argument {
    std::string option, text;

    [[nodiscard]] std::filesystem::path path() const;
    [[nodiscard]] Size size() const;
    [[nodiscard]] int threads() const;
    [[nodiscard]] std::uint32_t samples() const;
    [[nodiscard]] View view() const;
    [[nodiscard]] Color color() const;
    [[nodiscard]] Orbit orbit() const;
    [[nodiscard]] std::array<double, 3> point() const;
    [[nodiscard]] float number(double low, double high) const;
    [[nodiscard]] bool is_z_axis() const;
    [[nodiscard]] std::array<std::uint32_t, 4> region() const;

    /// Throws `OPTION is "TEXT". Give FIX.`
    [[noreturn]] void refuse(const std::string& fix) const;
};

}  // namespace quadrille::cli
