// What the command prints when it succeeds.
#include "command_fixture.hpp"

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
