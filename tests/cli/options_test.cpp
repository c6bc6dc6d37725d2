// The camera, the background and the views.
#include "pictures.hpp"

namespace quadrille::cli_test {
namespace {

class CliOptions : public CommandTest {
protected:
    /// At 40×40, a square model covers pixels 2 to 37 each way.
    [[nodiscard]] Picture draw(const std::string& obj, Arguments options) const {
        write("a.mtl",
              "newmtl red\nKd 0 0 0\nKe 1 0 0\nnewmtl glass\nKd 0 0 0\nKe 0 0.5 0\nd 0.25");
        write("a.obj", "mtllib a.mtl\n" + obj);
        options.insert(options.end(), {"a.obj", "--size", "40x40"});
        return render(options);
    }

    /// A cube that is red on its +x side alone.
    const std::string marked_cube =
        cube + "usemtl red\nv 1.01 0 0\nv 1.01 1 0\nv 1.01 1 1\nv 1.01 0 1\nf 9 10 11 12\n";
    const Pixel red{255, 0, 0, 255};
};

TEST_F(CliOptions, OrbitGoesRightAndUp) {
    EXPECT_EQ(draw(marked_cube, {"--orbit", "90,0"}).at(20, 20), red);
    EXPECT_NE(draw(marked_cube, {"--orbit", "-90,0"}).at(20, 20), red);
    const Picture from_above = draw(marked_cube, {"--orbit", "90,45", "--orthographic"});
    EXPECT_EQ(from_above.at(20, 30), red);
    EXPECT_NE(from_above.at(20, 10), red);
}

TEST_F(CliOptions, UpTurnsAModelUpright) {
    EXPECT_EQ(draw("v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3", {"--up", "z", "--orbit", "0,0"}),
              draw(triangle, {}));
}

TEST_F(CliOptions, ZoomScalesThePicture) {
    EXPECT_EQ(drawn_pixels(draw(square(), {"--zoom", "0.5"})), 18 * 18);
    EXPECT_EQ(drawn_pixels(draw(square(), {"--zoom", "0.5", "--orthographic"})), 18 * 18);
}

TEST_F(CliOptions, EyeAndTargetAreInTheFilesCoordinates) {
    // From 2 away at 90°, the view is 4 units across: 10 pixels for each.
    const Picture picture =
        draw("usemtl red\n" + square("8400000"),
             {"--eye", "0,0,8400002", "--target", "0,0,8400000", "--fov", "90"});
    EXPECT_EQ(drawn_pixels(picture), 100);
    EXPECT_EQ(picture.at(20, 19), red);
    EXPECT_EQ(picture.at(29, 10), red);
    EXPECT_EQ(drawn_pixels(draw(square(), {"--target", "0,0,0"})), 18 * 18);
    // Straight down, where "up" says nothing.
    EXPECT_EQ(drawn_pixels(draw(cube, {"--eye", "0.5,3,0.5", "--fov", "90"})), 100);
}

TEST_F(CliOptions, BackgroundKeepsItsCodes) {
    EXPECT_EQ(draw(triangle, {"--background", "#0180Fe"}).at(0, 0), (Pixel{1, 128, 254, 255}));
    EXPECT_EQ(draw(triangle, {"--background", "f80"}).at(0, 0), (Pixel{255, 136, 0, 255}));
    EXPECT_EQ(draw(triangle, {"--background", "20406080"}).at(0, 0), (Pixel{32, 64, 96, 128}));
}

TEST_F(CliOptions, TransparentBackgroundLeavesNoFringe) {
    const Picture solid = draw("usemtl red\n" + triangle, {"--background", "transparent"});
    EXPECT_EQ(solid.at(0, 0), (Pixel{0, 0, 0, 0}));
    EXPECT_EQ(solid.at(5, 34), red);
    EXPECT_THAT(solid.at(20, 20), testing::ElementsAre(255, 0, 0, testing::AnyOf(127, 128)));
    const Picture glass = draw("usemtl glass\n" + triangle, {"--background", "transparent"});
    EXPECT_EQ(glass.at(5, 34), (Pixel{0, 188, 0, 64}));
}

TEST_F(CliOptions, NormalsViewStoresTheComponents) {
    const Picture picture = draw("v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0.6 -0.48 0.64\nf 1//1 2//1 3//1",
                                 {"--view", "normals"});
    EXPECT_EQ(picture.at(5, 34), (Pixel{204, 66, 209, 255}));
}

TEST_F(CliOptions, DepthViewIsLinearFromWhiteToDarkGrey) {
    // A ramp that falls away to the right.
    const Picture picture = draw("v 0 0 1\nv 1 0 0\nv 1 1 0\nv 0 1 1\nf 1 2 3 4",
                                 {"--view", "depth", "--orbit", "0,0", "--orthographic"});
    EXPECT_EQ(picture.at(0, 0), (Pixel{0, 0, 0, 255}));
    for (std::uint32_t x = 2; x < 38; ++x)
        EXPECT_NEAR(picture.at(x, 20)[0], 255 * (1 - 0.9 * (x - 1.5) / 36), 1);
}

TEST_F(CliOptions, WireframeShowsEdgesAndHidesThoseBehind) {
    const Arguments options{"--view",  "wireframe", "--msaa",        "1",
                            "--orbit", "0,0",       "--orthographic"};
    const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 3\nf 2 4 3\n";
    const Picture picture = draw(corners, options);
    EXPECT_THAT(picture.at(20, 20), shows({0.8, 0.8, 0.8}));
    EXPECT_LT(picture.at(10, 20)[0], background[0]);
    EXPECT_EQ(draw(corners + "v 0.2 0.2 -1\nv 0.8 0.2 -1\nv 0.8 0.8 -1\nf 5 6 7", options),
              picture);
}

TEST_F(CliOptions, OverlaysMeasureTheShadedView) {
    const std::string layers = square() + "f 1 2 4\n";
    const Picture picture = draw(layers, {"--view", "overdraw", "--no-legend", "--msaa", "1"});
    ASSERT_EQ(picture.width, 40);
    EXPECT_EQ(color_count(picture), 3);  // No fragment, one, and two.
    EXPECT_NE(picture.at(5, 20), picture.at(34, 20));
    std::set<std::vector<Pixel>> overlays;
    for (const char* view : {"overdraw", "helpers", "divergence", "mip-level", "triangle-size"}) {
        const Picture with_legend = draw(layers, {"--view", view});
        EXPECT_GT(with_legend.width, 40) << view;
        overlays.insert(with_legend.pixels);
    }
    EXPECT_EQ(overlays.size(), 5);
}

TEST_F(CliOptions, BuiltInSceneTakesCamerasAndViews) {
    std::set<std::vector<Pixel>> pictures;
    for (const auto& [option, value] :
         {std::pair{"--zoom", "1"}, {"--orbit", "200,40"}, {"--view", "normals"}}) {
        const Picture picture = render({"--size", "64x36", option, value});
        EXPECT_GT(color_count(picture), 500) << option;
        pictures.insert(picture.pixels);
    }
    EXPECT_EQ(pictures.size(), 3);
}

}  // namespace
}  // namespace quadrille::cli_test
