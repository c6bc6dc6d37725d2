// Makes one check of each kind in the folder that it is given, for tests/pages/report.test.js.
#include <array>
#include <filesystem>

#include <quadrille/golden/golden.hpp>

using namespace quadrille;

namespace {

/// 16x8 pixels of `usual`, except for (12, 2).
template <class Texel>
Pixels image(Format format, Texel usual, Texel odd) {
    std::vector<Texel> texels(16 * 8, usual);
    texels[2 * 16 + 12] = odd;
    return PixelView{texels, 16, 8, format};
}

}  // namespace

int main(int /*argc*/, char** argv) {
    const std::filesystem::path folder = argv[1];
    std::filesystem::create_directories(folder / "goldens");
    set_golden_folders(folder / "goldens", folder);
    const auto check = [&](const char* name, const Pixels& golden, const Pixels& actual) {
        golden.save(folder / "goldens" / (std::string{name} + ".png"));
        (void)check_golden(
            actual, name,
            {.explain = [](const Comparison&) { return std::vector<std::string>{"draw <i>0</i>"}; },
             .test = "Suite.<u>Test</u>"});
    };

    using Narrow = std::array<std::uint8_t, 4>;
    using Wide = std::array<std::uint16_t, 4>;
    const Narrow blue{0, 0, 255, 255}, green{0, 255, 0, 255};
    const Pixels all_blue = image(Format::rgba8unorm, blue, blue);
    check("colour", all_blue, image(Format::rgba8unorm, green, Narrow{10, 20, 30, 0}));
    check("depth", image(Format::depth32float, 1.0f, 0.75f),
          image(Format::depth32float, 1.0f, 0.5f));
    const Wide dim{1, 2, 3, 65535};
    check("sixteen", image(Format::rgba16unorm, dim, dim),
          image(Format::rgba16unorm, dim, Wide{258, 2, 3, 65535}));
    check("size", all_blue, PixelView{green, 1, 1});
    check("same", all_blue, all_blue);
    (void)check_golden(all_blue, "x</script><img src=x onerror=alert(1)>");
}
