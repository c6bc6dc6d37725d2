// What the command prints when it succeeds.
#include "pictures.hpp"

namespace quadrille::cli_test {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;
using CliReport = CommandTest;

TEST_F(CliReport, SaysWhatWhereAndHowLong) {
    write("a.obj", triangle + "f 3 2 1\nl 1 2\np 1 2 3\n");
    const Outcome outcome =
        run({"render", "a.obj", "-o", "b.png", "--size", "30x20", "--msaa", "1", "--threads", "3"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(outcome.out, MatchesRegex("Drew a.obj: 2 triangles, 1 line, 3 points, 1 material\n"
                                          "Wrote b.png: 30x20, 1 sample per pixel\n"
                                          "Took [0-9]+ ms to load, [0-9]+ ms to draw and "
                                          "[0-9]+ ms to save, on 3 threads\n"));
    EXPECT_EQ(read_png("b.png").width, 30);
    EXPECT_EQ(read_png("b.png").height, 20);
}

TEST_F(CliReport, EveryArgumentIsOptional) {
    const Outcome outcome = run({"render"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out,
                MatchesRegex("Drew the built-in scene: [0-9]{1,3}(,[0-9]{3})+ triangles\n"
                             "Wrote quadrille.png: 1920x1080, 4 samples per pixel\n.*"));
    EXPECT_EQ(read_png("quadrille.png").pixels.size(), 1920 * 1080);
}

TEST_F(CliReport, MissingTextureIsOnlyAWarning) {
    write("a.mtl", "newmtl m\nmap_Kd absent.png\n");
    write("a.obj", "mtllib a.mtl\nusemtl m\n" + triangle);
    const Outcome outcome = run({"render", "a.obj", "--size", "8x8"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, MatchesRegex("quadrille: warning: .*absent.png.*\n"));
    EXPECT_EQ(read_png("quadrille.png").width, 8);
}

TEST_F(CliReport, ControlCodesAreReplaced) {
    write("\x1b[1m.obj", "usemtl a\x1b[2m\n" + triangle);
    const Outcome outcome = run({"render", "\x1b[1m.obj", "-o", "\x1b[3m.png", "--size", "8x8"});
    EXPECT_THAT(outcome.out, HasSubstr("Drew ?[1m.obj"));
    EXPECT_THAT(outcome.err, MatchesRegex("[^[:cntrl:]]*2m[^[:cntrl:]]*\n"));
    EXPECT_THAT(outcome.out, HasSubstr("Wrote ?[3m.png"));
}

TEST_F(CliReport, JsonCountsWhatThePipelineDid) {
    write("a\x1b.obj", square());
    const Outcome outcome =
        run({"render", "a\x1b.obj", "--size", "40x40", "--msaa", "1", "--json"});
    EXPECT_THAT(outcome.out, MatchesRegex("[{][^[:cntrl:]]*[}]\n"));
    // The square covers 36×36 pixels.
    for (const char* member :
         {R"("model":"a\u001b.obj")", R"("triangles":2,)", R"("primitives":2,)",
          R"("fragment_invocations":1296,)", R"("warnings":[])"}) {
        EXPECT_THAT(outcome.out, HasSubstr(member));
    }
}

TEST_F(CliReport, SeveralModelsGoToAFolderAndOneFailureStopsNoOther) {
    write("a.obj", triangle);
    write("bad.obj", "f 1 2 3");
    write("car/scene.obj", triangle);
    write("van/Scene.obj", square());
    const Outcome outcome = run({"render", "a.obj", "./a.obj", "bad.obj", "car/scene.obj",
                                 "van/Scene.obj", "--size", "8x8"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, MatchesRegex("quadrille: bad.obj[^[:cntrl:]]*\n"));
    EXPECT_EQ(read_png("renders/a.png"), render({"a.obj", "--size", "8x8"}));
    EXPECT_EQ(read_png("renders/car-scene.obj.png"), read_png("renders/a.png"));
    EXPECT_EQ(read_png("renders/van-Scene.obj.png"), render({"van/Scene.obj", "--size", "8x8"}));
    EXPECT_EQ(read("renders/bad.png"), "");
}

TEST_F(CliReport, BlankPictureIsAWarning) {
    write("a.obj", triangle);
    const Outcome outcome =
        run({"render", "a.obj", "--size", "8x8", "--eye", "0,0,1", "--target", "0,0,2"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("a.obj: the picture is all one colour"));
}

TEST_F(CliReport, InspectWritesAPageWithLanesForTheRegion) {
    write("<img src=x>.obj", square());
    const auto page = [&](const std::string& region) {
        const Outcome outcome =
            run({"inspect", "<img src=x>.obj", "--size", "64x64", "--region", region});
        EXPECT_THAT(outcome.out, HasSubstr("Wrote quadrille.html: 64x64"));
        return read("quadrille.html");
    };
    const std::string whole = page("0,0,64,64");
    EXPECT_NE(whole.find("</html>"), std::string::npos);
    EXPECT_EQ(whole.find("<img src=x>"), std::string::npos);
    EXPECT_LT(page("8,8,8,8").size() + 1000, whole.size());
}

TEST_F(CliReport, HelpHasExamples) {
    for (const Arguments& arguments : {Arguments{"--help"}, Arguments{"render", "--help"}}) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.out, HasSubstr("Examples:\n  quadrille render"));
    }
    EXPECT_THAT(run({"render", "--help"}).out, HasSubstr("--size WxH"));
    EXPECT_TRUE(files().empty());
}

}  // namespace
}  // namespace quadrille::cli_test
