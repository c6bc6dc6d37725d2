// Saved images, as libpng reads them.
#include <png.h>
#include <sys/resource.h>

#include <array>
#include <csignal>
#include <filesystem>

#include "support.hpp"

namespace quadrille {
namespace {

namespace fs = std::filesystem;

class Png : public testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(fs::create_directory(folder)); }
    void TearDown() override { fs::remove_all(folder); }

    [[nodiscard]] vector<Rgba8> decoded(uint32_t width) const {
        png_image image{};
        image.version = PNG_IMAGE_VERSION;
        EXPECT_TRUE(png_image_begin_read_from_file(&image, file.c_str())) << image.message;
        EXPECT_EQ(image.width, width);
        image.format = PNG_FORMAT_RGBA;
        vector<Rgba8> pixels(size_t{image.width} * image.height);
        EXPECT_TRUE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
        return pixels;
    }

    [[nodiscard]] vector<Rgba8> saved(const AnyTexture& texture) const {
        texture.save(file);
        return decoded(texture.width());
    }

    [[nodiscard]] vector<fs::path> files() const { return {fs::directory_iterator{folder}, {}}; }

    fs::path folder =
        fs::temp_directory_path() / ("quadrille-png-" + std::to_string(std::random_device{}()));
    fs::path file = folder / "image.png";
};

Image noise(uint32_t width, uint32_t height) {
    Image image{width, height};
    image.write(Random{10}.bytes(size_t{4} * width * height));
    return image;
}

TEST_F(Png, KeepsEveryByteOfAnImage) {
    for (const Image& image : {noise(1, 1), noise(37, 23), noise(300, 2)}) {
        EXPECT_EQ(saved(image), image.pixels());
    }
    EXPECT_EQ(files(), vector{file});
}

TEST_F(Png, ConvertsOtherFormats) {
    const auto saved_as = [&](Format format, Vec4 color) {
        Texture2D texture{{.width = 19, .format = format}};
        texture.fill(color);
        return saved(texture).back();
    };
    EXPECT_EQ(saved_as(Format::bgra8unorm_srgb, {0.5f, 0, 1, 0.5f}), (Rgba8{188, 0, 255, 128}));
    EXPECT_EQ(saved_as(Format::rgba16float, {-1, 0.25f, 7, 1}), (Rgba8{0, 64, 255, 255}));
    EXPECT_EQ(saved_as(Format::rg8unorm, {0.2f, 0.4f, 1, 0}), (Rgba8{51, 102, 0, 255}));
    EXPECT_EQ(saved_as(Format::depth24plus_stencil8, Vec4{0.2f}), (Rgba8{51, 51, 51, 255}));

    const Texture<Dimension::d2, int32_t> integers{{.format = Format::rg16sint},
                                                   std::array<std::int16_t, 2>{-5, 300}};
    EXPECT_EQ(saved(integers)[0], (Rgba8{0, 255, 0, 255}));
}

TEST_F(Png, SavesTheViewsOwnLevelAndLayer) {
    const TextureCube cube{{.width = 4, .height = 4, .levels = 2}};
    cube.level(1).layer(2).fill(green);
    EXPECT_EQ(saved(cube.level(1).layer(2)), vector(4, green8));
}

TEST_F(Png, AnUnwritablePathIsNamedAndLeavesNothing) {
    fs::create_directory(file);
    for (const fs::path& path : {folder / "missing" / "image.png", file}) {
        try {
            noise(2, 2).save(path);
            ADD_FAILURE() << "Saved " << path;
        } catch (const FileError& error) {
            EXPECT_NE(std::string{error.what()}.find(path.string()), std::string::npos);
        }
    }
    EXPECT_EQ(files(), vector{file});
    EXPECT_TRUE(fs::is_empty(file));
}

TEST_F(Png, AReplacedFileKeepsItsPermissions) {
    Image{1, 1, red}.save(file);
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(saved(Image{1, 1, green}), vector{green8});
    EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Png, AWriteThatRunsOutOfRoomKeepsTheOldFile) {
    Image{1, 1, red}.save(file);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{1000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    EXPECT_THROW(noise(100, 100).save(file), FileError);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_EQ(decoded(1), vector{red8});
    EXPECT_EQ(files(), vector{file});
}

}  // namespace
}  // namespace quadrille
