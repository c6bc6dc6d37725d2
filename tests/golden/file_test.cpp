// Reading PNGs as other programs write them, and the format of goldens.
#include <algorithm>
#include <cmath>
#include <cstring>

#include <zlib.h>

#include <quadrille/version.hpp>

#include "support.hpp"

namespace quadrille::golden_test {
namespace {

using namespace std::string_literals;

std::string big_endian(std::size_t n) {
    return {static_cast<char>(n >> 24U), static_cast<char>(n >> 16U), static_cast<char>(n >> 8U),
            static_cast<char>(n)};
}

std::string chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big_endian(data.size()) + body +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

std::string deflated(const std::string& bytes) {
    std::string stream(compressBound(bytes.size()), '\0');
    uLongf size = stream.size();
    compress(reinterpret_cast<Bytef*>(stream.data()), &size,
             reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    return stream.substr(0, size);
}

/// Each of `rows` starts with its filter's byte. `extras` are chunks.
std::string png(std::size_t width, std::size_t height, char bits, char color_type,
                const std::string& rows, const std::string& extras = "") {
    return "\x89PNG\r\n\x1a\n" +
           chunk("IHDR",
                 big_endian(width) + big_endian(height) + std::string{bits, color_type, 0, 0, 0}) +
           extras + chunk("IDAT", deflated(rows)) + chunk("IEND", "");
}

class GoldenFile : public InFolder {
protected:
    [[nodiscard]] Pixels loaded(const std::string& bytes) const {
        put(file, bytes);
        return Pixels::load(file);
    }

    [[nodiscard]] std::string refusal(const std::string& bytes) const {
        put(file, bytes);
        const GoldenResult result =
            check_golden(filled(1, 1, red), "image", options(GoldenUpdate::all));
        EXPECT_EQ(result.status, GoldenStatus::error);
        EXPECT_THAT(result.message, HasSubstr(file.string()));
        EXPECT_EQ(contents(file), bytes);
        return result.message;
    }

    fs::path file = goldens / "image.png";
    std::string one_red = png(1, 1, 8, 2, "\0\xff\0\0"s);
};

TEST_F(GoldenFile, APaletteKeepsItsTransparency) {
    const Pixels image = loaded(
        png(2, 1, 8, 3, "\0\0\1"s, chunk("PLTE", "\xff\0\0\0\0\xff"s) + chunk("tRNS", "\x80")));
    EXPECT_EQ(image.at(0, 0), (Value{255, 0, 0, 128}));
    EXPECT_EQ(image.at(1, 0), (Value{0, 0, 255, 255}));
    EXPECT_TRUE(compare(image, loaded(png(2, 1, 8, 6, "\0\xff\0\0\x80\0\0\xff\xff"s))));
}

TEST_F(GoldenFile, GreyIsExpandedAndGammaIsNotApplied) {
    EXPECT_EQ(loaded(png(1, 1, 2, 0, "\0\x40"s)).at(0, 0), (Value{85, 85, 85, 255}));
    EXPECT_EQ(loaded(png(1, 1, 16, 0, "\0\x01\x02"s, chunk("gAMA", big_endian(100'000)))).at(0, 0),
              (Value{258, 258, 258, 65535}));
}

TEST_F(GoldenFile, AnLfsPointerIsAnErrorThatSaysWhatToDo) {
    EXPECT_THAT(refusal("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 123\n"),
                HasSubstr("git lfs pull"));
}

TEST_F(GoldenFile, DamageIsAnErrorAndIsNotOverwritten) {
    EXPECT_THAT(refusal(""), HasSubstr("empty"));
    EXPECT_THAT(refusal("GIF89a"), HasSubstr("not a PNG"));
    EXPECT_THAT(refusal(one_red.substr(0, one_red.size() - 14)), HasSubstr("cut short"));
    one_red[one_red.size() - 13] ^= 1;
    EXPECT_THAT(refusal(one_red), HasSubstr("CRC"));
    EXPECT_THAT(refusal(png(1, 1, 8, 0, "\0\0"s, chunk("quAD", "f1" + deflated("abc")))),
                HasSubstr("damaged"));
}

TEST_F(GoldenFile, AHugeSizeInASmallFileIsRefused) {
    EXPECT_THAT(refusal(png(16'000, 16'000, 8, 6, "\0"s)), HasSubstr("16000x16000"));
    EXPECT_THAT(refusal(png(2'000'000'000, 1, 1, 0, "\0"s)), HasSubstr("2000000000x1"));
    EXPECT_THAT(refusal(png(1, 1, 8, 0, "\0\0"s, big_endian(2'000'000'000) + "tEXt")),
                HasSubstr("a chunk claims more bytes"));
}

TEST_F(GoldenFile, CompressedTextIsNotUnpacked) {
    // A megabyte of it can stand for a gigabyte. If this were read, it would get the file refused.
    const std::string text = chunk("zTXt", "Quadrille golden format\0\0"s + deflated("2"));
    EXPECT_EQ(loaded(png(1, 1, 8, 0, "\0\7"s, text)).at(0, 0), (Value{7, 7, 7, 255}));
}

TEST_F(GoldenFile, InterlacedRowsAreJoined) {
    // Of 2x2 pixels, Adam7's first pass has the top left, its sixth the top right, and its seventh
    // the rest.
    std::string bytes = png(2, 2, 8, 0, "\0\1\0\2\0\3\4"s);
    bytes.replace(8, 25, chunk("IHDR", big_endian(2) + big_endian(2) + "\x08\0\0\0\1"s));
    EXPECT_TRUE(
        compare(painted(2, 2, [](int x, int y) { return grey(1 + x + 2 * y); }), loaded(bytes)));
}

TEST_F(GoldenFile, ALaterFormatIsRefused) {
    EXPECT_THAT(refusal(png(1, 1, 8, 0, "\0\0"s, chunk("tEXt", "Quadrille golden format\0002"s))),
                HasSubstr("newer Quadrille"));
}

TEST_F(GoldenFile, AFailureSaysWhenTheRendererHasChanged) {
    const auto message_for = [&](const std::string& golden) {
        put(file, golden);
        return check_golden(filled(1, 1, white), "image", options()).message;
    };
    EXPECT_THAT(
        message_for(png(1, 1, 8, 0, "\0\0"s, chunk("tEXt", "Quadrille image revision\0000"s))),
        HasSubstr("from image revision 0, and this image from " + std::to_string(image_revision)));
    EXPECT_THAT(message_for(one_red), Not(HasSubstr("revision")));
    filled(1, 1, red).save(file);
    EXPECT_THAT(contents(file), HasSubstr(chunk("tEXt", "Quadrille image revision\0"s +
                                                            std::to_string(image_revision))));
    EXPECT_THAT(message_for(contents(file)), Not(HasSubstr("revision")));
}

// These files were written in format 1. They must never change, and must always load.
TEST_F(GoldenFile, FormatOneIsStillReadAndWritten) {
    const std::vector<std::pair<std::string, Pixels>> pinned{
        {"unorm8", row_of<std::uint8_t>(Format::rgba8unorm, 2, {1, 2, 3, 0, 255, 128, 0, 254})},
        {"unorm16",
         row_of<std::uint16_t>(Format::rgba16unorm, 2, {1, 258, 3, 0, 65535, 32768, 0, 9})},
        {"float32x4", row_of<float>(Format::rgba32float, 2,
                                    {-0.0f, 0x1p-149f, NAN, 1, 1e30f, -INFINITY, 0.1f, 0.5f})},
        {"float32x1", row_of<float>(Format::depth32float, 2, {0.99f, 1})},
        {"uint32x2", row_of<std::uint32_t>(Format::rg32uint, 2, {0, 1, 0xffff'ffff, 7})},
        {"sint32x1", row_of<std::int32_t>(Format::r32sint, 2, {-2'000'000'000, 5})},
    };
    fs::create_directory(goldens);
    for (const auto& [name, image] : pinned) {
        image.save(file);
        EXPECT_THAT(contents(file), HasSubstr(chunk("tEXt", "Quadrille golden format\0001"s)));
        for (const fs::path& path : {fs::path{QUADRILLE_FORMAT_FILES} / (name + ".png"), file}) {
            const Pixels read = Pixels::load(path);
            EXPECT_EQ(read.type(), image.type()) << path;
            EXPECT_TRUE(std::ranges::equal(read.samples(), image.samples())) << path;
        }
    }
}

TEST_F(GoldenFile, LargeFloatImagesComeBackWhole) {
    // Noise does not compress, so this passes libpng's usual limit of 8 MB for a chunk.
    std::vector<std::uint32_t> noise(std::size_t{4} * 800 * 700);
    std::ranges::generate(noise, std::mt19937{});
    const Pixels image = PixelView{noise, 800, 700, Format::rgba32float};
    record(image, "image");
    EXPECT_EQ(std::memcmp(Pixels::load(file).samples().data(), noise.data(), 4 * noise.size()), 0);
}

}  // namespace
}  // namespace quadrille::golden_test
