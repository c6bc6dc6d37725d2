// Runs the quadrille command in a temporary folder, and reads back what it made.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace quadrille::cli_test {

using Arguments = std::vector<std::string>;
using Pixel = std::array<std::uint8_t, 4>;

inline const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

struct Picture {
    std::uint32_t width = 0, height = 0;
    std::vector<Pixel> pixels{};

    [[nodiscard]] Pixel at(std::uint32_t x, std::uint32_t y) const {
        return pixels.at(y * width + x);
    }
    bool operator==(const Picture&) const = default;
};

struct Outcome {
    int status = 0;
    std::string out, err;
};

class CommandTest : public testing::Test {
protected:
    CommandTest();
    ~CommandTest() override;

    // Names are relative to the folder in which the command runs.
    void write(const std::string& name, const std::string& bytes) const;
    void write_png(const std::string& name, const Picture& picture) const;
    [[nodiscard]] std::string read(const std::string& name) const;
    [[nodiscard]] Picture read_png(const std::string& name) const;
    [[nodiscard]] std::set<std::filesystem::path> files() const;

    [[nodiscard]] Outcome run(const Arguments& arguments) const;

    /// The picture from `quadrille render`, which must succeed without a warning.
    [[nodiscard]] Picture render(Arguments arguments) const;

    std::string limits;  ///< The options of a `ulimit` for the command to run under.

private:
    std::filesystem::path root_, folder_;
};

}  // namespace quadrille::cli_test
