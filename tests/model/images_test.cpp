// Images that are damaged, or that claim more than they hold.
#include "model_fixture.hpp"

namespace quadrille::model_test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string segment(char code, const std::string& body) {
    const std::size_t length = body.size() + 2;
    return std::string{'\xFF', code, static_cast<char>(length >> 8), static_cast<char>(length)} +
           body;
}

/// Its one code, the bit 0, means no change in table 0x00, and the end of a block in table 0x10.
std::string huffman_table(char number) {
    return segment('\xC4', number + "\1"s + std::string(16, '\0'));
}

const std::string jpeg_scan = segment('\xDA', "\1\1\0\0\x3F\0"s) + '\x3F';

/// One pixel of middle grey, with more segments before and after its scan.
std::string jpeg(const std::string& before = "", const std::string& after = "") {
    return "\xFF\xD8" + before + segment('\xDB', '\0' + std::string(64, '\1')) +
           segment('\xC0', "\x08\0\1\0\1\1\1\x11\0"s) + huffman_table(0x00) + huffman_table(0x10) +
           jpeg_scan + after + "\xFF\xD9";
}

/// The header of a TGA file with 24 bits a pixel. Type 2 is plain, and 10 is run-length coded.
std::string tga(std::uint8_t type, std::uint16_t width, std::uint16_t height) {
    return bytes_of<std::uint16_t>({0, type, 0, 0, 0, 0, width, height, 24});
}

class Images : public ModelTest {
protected:
    Model load_image(const std::string& bytes) const {
        write("tile", bytes);
        write("a.mtl", "newmtl m\nmap_Kd tile");
        return load("mtllib a.mtl\nusemtl m\n" + triangle);
    }

    void expect_warning(const std::string& bytes, const std::string& cause) const {
        const Model model = load_image(bytes);
        EXPECT_THAT(model.images, IsEmpty());
        EXPECT_THAT(model.warnings, ElementsAre(HasSubstr(cause)));
    }
};

TEST_F(Images, NoPixelIsMadeUpForAFileThatIsCutShort) {
    const std::string grey(std::size_t{3} * 100, '\x80');
    const std::string bmp_header =
        "BM" + bytes_of<std::uint32_t>({354, 0, 54, 40, 100, 1, 24 << 16 | 1, 0, 0, 0, 0, 0, 0});
    for (const std::string& file :
         {jpeg(), tga(2, 100, 1) + grey, tga(10, 2, 1) + "\x81\x80\x80\x80", bmp_header + grey,
          "P6 100 1 255\n" + grey, png_column({128, 128, 128, 255})}) {
        const Bytes pixels = load_image(file).images.at(0).rgba;
        EXPECT_EQ(Bytes(pixels.end() - 4, pixels.end()), (Bytes{128, 128, 128, 255}));
        for (std::size_t size = 1; size < file.size(); ++size)
            expect_warning(file.substr(0, size), "tile: cannot be decoded");
    }
}

TEST_F(Images, JpegWithTooManyHuffmanCodesIsAWarning) {
    const std::string bad = segment('\xC4', '\0' + std::string(16, '\xFF'));
    expect_warning(jpeg(bad), "over 256 codes");
    expect_warning(jpeg("", bad), "over 256 codes");
    // The same bytes mean nothing in a comment, or after the end.
    EXPECT_THAT(load_image(jpeg(segment('\xFE', bad)) + bad).warnings, IsEmpty());
}

TEST_F(Images, JpegWithTooManyScansIsAWarning) {
    std::string scans;
    for (int i = 0; i < 499; ++i) scans += jpeg_scan;
    EXPECT_THAT(load_image(jpeg("", scans)).warnings, IsEmpty());
    expect_warning(jpeg("", scans + jpeg_scan), "over 500 scans");
}

TEST_F(Images, PnmWithSixteenBitsIsAWarning) { expect_warning("P5 1 1 65535\nxx", "16 bits"); }

TEST_F(Images, HugeSizeIsAWarning) {
    expect_warning("P5 16000 16000 255\n\x40", "too short");
    expect_warning("P5 16385 1 255\n" + std::string(16385, 'x'), "16385x1");
    // Decoding would find the checksum wrong, so this shows that the size is judged first.
    expect_warning(png_column(blue).replace(20, 4, "\x08\0\0\0"s), "1x134217728");
}

TEST_F(Images, ThatAddUpToTooMuchAreRefusedUndecoded) {
    std::string mtl, obj = "mtllib a.mtl\n" + three_vertices;
    for (const std::string name : {"a", "b", "c", "d", "e"}) {
        write(name, png_column(blue).replace(16, 8, "\0\0\x40\0\0\0\x40\0"s));  // 1 GiB.
        mtl.append("newmtl ").append(name).append("\nmap_Kd ").append(name).append("\n");
        obj.append("usemtl ").append(name).append("\nf 1 2 3\n");
    }
    write("a.mtl", mtl);
    EXPECT_THAT(error_of(write("a.obj", obj)), HasSubstr("would decode to over 4 GiB"));
}

}  // namespace
}  // namespace quadrille::model_test
