// The pictures of OBJ models, and of the built-in scene.
#include "pictures.hpp"

namespace quadrille::cli_test {
namespace {

class CliPicture : public CommandTest {
protected:
    /// At 40×40, a square model covers pixels 2 to 37 each way.
    [[nodiscard]] Picture draw(const std::string& obj,
                               const std::string& mtl = "newmtl m\nKd 1 1 1",
                               const std::string& samples = "4") const {
        write("a.mtl", mtl);
        write("a.obj", "mtllib a.mtl\nusemtl m\n" + obj);
        return render({"a.obj", "--size", "40x40", "--msaa", samples});
    }
};

TEST_F(CliPicture, ModelFillsNineTenthsAndIsCentred) {
    write("a.obj", square());
    const Picture wide = render({"a.obj", "--size", "100x40"});
    EXPECT_EQ(drawn_pixels(wide), 36 * 36);
    EXPECT_THAT(wide.at(32, 2), shows({0.8 * face_on, 0.8 * face_on, 0.8 * face_on}));
    EXPECT_EQ(wide.at(67, 37), wide.at(32, 2));

    const Picture tall = render({"a.obj", "--size", "20x60"});
    EXPECT_EQ(drawn_pixels(tall), 18 * 18);
    EXPECT_EQ(tall.at(1, 21), wide.at(32, 2));
    EXPECT_EQ(tall.at(18, 38), wide.at(32, 2));
}

TEST_F(CliPicture, SizePlaceAndPlaneMakeNoDifference) {
    const Picture expected = draw(triangle);
    EXPECT_THAT(expected.at(5, 34), shows({face_on, face_on, face_on}));
    EXPECT_EQ(expected.at(34, 5), background);
    for (const std::string corners :
         {"v 8400000 8400000 0\nv 8400000.25 8400000 0\nv 8400000 8400000.25 0",
          "v 0 0 0\nv 1e30 0 0\nv 0 1e30 0", "v 0 0 0\nv 1e-30 0 0\nv 0 1e-30 0",
          "v 0 0 0\nv 1 0 0\nv 0 0 -1", "v 0 0 0\nv 0 0 -1\nv 0 1 0"}) {
        EXPECT_EQ(draw(corners + "\nf 1 2 3\n"), expected) << corners;
    }
}

TEST_F(CliPicture, CubeShowsThreeFacesAndStaysInTheFrame) {
    const Picture box = draw(cube, "newmtl m\nKd 1 1 1", "1");
    EXPECT_EQ(color_count(box), 4);
    for (std::uint32_t i = 0; i < 40; ++i) {
        EXPECT_THAT((std::array{box.at(i, 1), box.at(i, 38), box.at(1, i), box.at(38, i)}),
                    testing::Each(background));
    }
}

TEST_F(CliPicture, BothSidesAreLitWhateverTheWindingAndNormals) {
    const Picture expected = draw(triangle);
    const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    EXPECT_EQ(draw(corners + "f 3 2 1\n"), expected);
    EXPECT_EQ(draw(corners + "vn 0 0 -1\nf 1//1 2//1 3//1\n"), expected);
}

TEST_F(CliPicture, DiffuseEmissiveAndVertexColours) {
    EXPECT_THAT(draw(square(), "newmtl m\nKd 1 0.5 0\nKe 0 0 0.25").at(20, 20),
                shows({face_on, 0.5 * face_on, 0.25}));
    EXPECT_THAT(draw("v 0 0 0 0 0 1\nv 1 0 0 0 0 1\nv 0 1 0 0 0 1\nf 1 2 3\n").at(10, 30),
                shows({0, 0, face_on}));
}

TEST_F(CliPicture, HighlightIsBrightestHalfWayBetweenLampAndEye) {
    // The normal is the sum of the directions to the key lamp and to the eye.
    const Picture picture = draw(
        "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvn 0.6 0.48 1.64\n"
        "f 1//1 2//1 3//1 4//1\n",
        "newmtl m\nKd 0 0 0\nKs 0 0.5 0\nNs 100");
    EXPECT_GT(picture.at(20, 20)[1], picture.at(20, 20)[0] + 100);
    EXPECT_LT(picture.at(3, 36)[1], picture.at(20, 20)[1] - 10);
}

TEST_F(CliPicture, TextureIsUprightAndInSrgb) {
    write_png("t.png",
              {2, 2, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {128, 0, 0, 255}}});
    const Picture picture = draw(square(), "newmtl m\nmap_Kd -clamp on t.png");
    EXPECT_THAT(picture.at(4, 4), shows({face_on, 0, 0}));
    EXPECT_THAT(picture.at(35, 4), shows({0, face_on, 0}));
    EXPECT_THAT(picture.at(4, 35), shows({0, 0, face_on}));
    EXPECT_THAT(picture.at(35, 35), shows({0.2159 * face_on, 0, 0}));
}

TEST_F(CliPicture, FineTextureAveragesInLinearLight) {
    write_png("t.png", {2, 1, {{255, 0, 0, 255}, {0, 0, 0, 255}}});
    const Picture picture = draw(square(), "newmtl m\nmap_Kd -s 101 101 t.png");
    for (std::uint32_t x = 2; x < 38; ++x)
        EXPECT_THAT(picture.at(x, 20), shows({0.5 * face_on, 0, 0}));
}

TEST_F(CliPicture, OpacityMapCutsHoles) {
    write_png("mask.png", {2, 1, {{255, 255, 255, 255}, {0, 0, 0, 255}}});
    const Picture picture = draw(square(), "newmtl m\nKd 0 1 0\nmap_d -clamp on mask.png");
    EXPECT_THAT(picture.at(4, 20), shows({0, face_on, 0}));
    EXPECT_EQ(picture.at(35, 20), background);
}

TEST_F(CliPicture, GlassBlendsFromBackToFrontWhateverTheFileOrder) {
    const Picture picture =
        draw(square("0.2") + "usemtl green\n" + square("0.1") + "usemtl blue\n" + square("0"),
             "newmtl m\nKd 0 0 0\nKe 1 0 0\nd 0.5\n"
             "newmtl green\nKd 0 0 0\nKe 0 1 0\nd 0.5\n"
             "newmtl blue\nKd 0 0 0\nKe 0 0 1\n");
    EXPECT_THAT(picture.at(14, 14), shows({0.5, 0.25, 0.25}));
    EXPECT_THAT(picture.at(24, 24), shows({0.5, 0.25, 0.25}));
}

TEST_F(CliPicture, LinesAreUnlitAndShowOnFaces) {
    const Picture picture = draw(square() + "usemtl wire\nv 0 0.3 0\nv 1 0.3 0\nl 5 6\n",
                                 "newmtl m\nKd 1 1 1\nnewmtl wire\nKd 0.5 0 0", "1");
    // y = 0.3 is 10.8 pixels above the square's lower side, which is at 38.
    EXPECT_THAT(picture.at(20, 27), shows({0.5, 0, 0}));
    EXPECT_THAT(picture.at(20, 26), shows({face_on, face_on, face_on}));
}

TEST_F(CliPicture, PointsAreSmallSquares) {
    const Picture pair = draw("v 0 0 0\nv 1 0 0\nv 1 1 0\np 1 3\n");
    EXPECT_EQ(drawn_pixels(pair), 8);
    EXPECT_THAT(pair.at(1, 38), shows({1, 1, 1}));
    EXPECT_THAT(pair.at(38, 1), shows({1, 1, 1}));

    const Picture alone = draw("v 5 6 7\np 1\n");
    EXPECT_EQ(drawn_pixels(alone), 4);
    EXPECT_THAT(alone.at(20, 20), shows({1, 1, 1}));
}

TEST_F(CliPicture, MultisamplingMixesOnlyEdges) {
    const std::string glowing = "newmtl m\nKd 0 0 0\nKe 1 1 1";
    EXPECT_EQ(color_count(draw(triangle, glowing, "1")), 2);
    // The long side runs through pixel corners, with two samples on either hand.
    const Picture smooth = draw(triangle, glowing, "4");
    EXPECT_EQ(color_count(smooth), 3);
    EXPECT_THAT(smooth.at(20, 20), shows({1.045 / 2, 1.054 / 2, 1.074 / 2}));
}

TEST_F(CliPicture, BuiltInSceneIsTheSameOnAnyNumberOfThreads) {
    const Picture picture = render({"--size", "161x91", "--threads", "1"});
    EXPECT_GT(color_count(picture), 5000);
    EXPECT_TRUE(std::all_of(picture.pixels.begin(), picture.pixels.end(),
                            [](const Pixel& pixel) { return pixel[3] == 255; }));
    EXPECT_TRUE(render({"--size", "161x91", "--threads", "5"}) == picture);
    EXPECT_FALSE(render({"--size", "161x91", "--msaa", "1"}) == picture);
}

}  // namespace
}  // namespace quadrille::cli_test
