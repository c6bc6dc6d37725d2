// What the tests of goldens share.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <quadrille/error.hpp>
#include <quadrille/golden/gtest.hpp>

namespace quadrille::golden_test {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

using Rgba = std::array<std::uint8_t, 4>;
using Value = Pixels::Value;

inline constexpr Rgba white{255, 255, 255, 255}, black{0, 0, 0, 255}, red{255, 0, 0, 255};

inline Pixels painted(std::uint32_t width, std::uint32_t height,
                      const std::function<Rgba(int x, int y)>& paint) {
    std::vector<Rgba> pixels;
    for (std::uint32_t i = 0; i < width * height; ++i) {
        pixels.push_back(paint(static_cast<int>(i % width), static_cast<int>(i / width)));
    }
    return PixelView{pixels, width, height};
}

inline Pixels filled(std::uint32_t width, std::uint32_t height, Rgba color) {
    return painted(width, height, [&](int, int) { return color; });
}

inline Rgba grey(int level) {
    const auto code = static_cast<std::uint8_t>(level);
    return {code, code, code, 255};
}

template <class T>
Pixels row_of(Format format, std::uint32_t width, const std::vector<T>& texels) {
    return PixelView{texels, width, 1, format};
}

inline std::string text_of(const Comparison& comparison) {
    return testing::PrintToString(comparison);
}

inline std::string contents(const fs::path& file) {
    return (std::ostringstream{} << std::ifstream{file, std::ios::binary}.rdbuf()).str();
}

inline void put(const fs::path& file, const std::string& bytes) {
    fs::create_directories(file.parent_path());
    std::ofstream{file, std::ios::binary} << bytes;
}

/// A temporary folder, whose name a careless shell command would trip over.
class InFolder : public testing::Test {
protected:
    InFolder() {
        fs::create_directories(root);
        unsetenv("QUADRILLE_GOLDEN_UPDATE");
    }
    ~InFolder() override { fs::remove_all(root); }

    [[nodiscard]] GoldenOptions options(std::optional<GoldenUpdate> update = {},
                                        std::string test = {}) const {
        return {.update = update, .folder = goldens, .output = output, .test = std::move(test)};
    }

    /// Makes a golden that no check has used yet.
    void record(const Pixels& image, const std::string& name) const {
        fs::create_directories(goldens);
        image.save(goldens / (name + ".png"));
    }

    fs::path root = fs::canonical(fs::temp_directory_path()) /
                    ("quadrille's $(golden) " + std::to_string(std::random_device{}()));
    fs::path goldens = root / "goldens", output = root / "results";
};

}  // namespace quadrille::golden_test
