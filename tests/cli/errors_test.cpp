// Every failure exits 2, prints one line that names the culprit, and changes no file.
#include "command_fixture.hpp"

namespace quadrille::cli_test {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

class CliErrors : public CommandTest {
protected:
    CliErrors() { write("a.obj", triangle); }

    void expect_refusal(const Arguments& arguments, const std::string& message) const {
        SCOPED_TRACE(testing::PrintToString(arguments));
        const auto before = files();
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, MatchesRegex("quadrille: [^[:cntrl:]]*\n"));
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_EQ(files(), before);
    }
};

TEST_F(CliErrors, MissingOrUnknownCommand) {
    expect_refusal({}, "no command given");
    expect_refusal({"paint"}, "paint");
}

TEST_F(CliErrors, StrayArguments) {
    expect_refusal({"render", "--shiny"}, "--shiny");
    expect_refusal({"view", "a.obj", "b.obj"}, "b.obj");
    expect_refusal({"render", "--size"}, "--size");
    expect_refusal({"render", "--msaa", "1", "--msaa", "4"}, "--msaa");
}

TEST_F(CliErrors, BadSize) {
    for (const std::string size : {"", "64", "64x", "x64", "0x64", "64x-1", "1.5x2", "8x8x8",
                                   "16385x1", "4294967297x1", "wide"}) {
        expect_refusal({"render", "--size", size}, "--size is \"" + size + "\". Give a width");
    }
}

TEST_F(CliErrors, BadThreads) {
    for (const std::string count : {"0", "-1", "1025", "2.5", "many"})
        expect_refusal({"render", "--threads", count}, "--threads is \"" + count + '"');
}

TEST_F(CliErrors, BadSamples) {
    for (const std::string count : {"0", "2", "8", "on"})
        expect_refusal({"render", "--msaa", count}, "--msaa is \"" + count + "\". Give 1 or 4");
}

TEST_F(CliErrors, BadLookOrCamera) {
    for (const auto& [option, value] : {std::pair<std::string, std::string>{"--view", "x-ray"},
                                        {"--background", "#12345"},
                                        {"--background", "0x1234"},
                                        {"--orbit", "10"},
                                        {"--orbit", "0,91"},
                                        {"--orbit", "nan,0"},
                                        {"--eye", "1,2"},
                                        {"--target", "1,2,1e999"},
                                        {"--fov", "180"},
                                        {"--zoom", "0"},
                                        {"--zoom", "1,5"},
                                        {"--up", "x"},
                                        {"--camera", "0"}}) {
        expect_refusal({"render", "a.obj", option, value},
                       std::string{option}.append(" is \"").append(value).append("\". Give "));
    }
    expect_refusal({"render", "a.obj", "--eye", "1,1,1", "--target", "1,1,1"},
                   "--eye is the point");
    expect_refusal({"render", "a.obj", "--eye", "1e30,0,0"}, "--eye is over a million");
    expect_refusal({"render", "a.obj", "--eye", "1,1,1", "--orbit", "0,0"}, "excludes");
    expect_refusal({"render", "--background", "white"}, "--background needs a MODEL");
}

TEST_F(CliErrors, BadInspection) {
    expect_refusal({"inspect", "a.obj", "--region", "0,0,0,8"}, "--region is \"0,0,0,8\"");
    expect_refusal({"inspect", "a.obj", "--region", "1,0,8,8", "--size", "8x8"}, "which is 8x8");
    expect_refusal({"inspect", "a.obj", "--view", "overdraw"}, "has every overlay");
    expect_refusal({"inspect", "a.obj", "-o", "a.png"}, "ends in .html");
}

TEST_F(CliErrors, SeveralModelsNeedAFolderAndNamesOfTheirOwn) {
    write("b.obj", triangle);
    expect_refusal({"render", "a.obj", "b.obj", "-o", "both.png"}, "Give a folder");
    expect_refusal({"render", "a.obj", "A.obj"}, "would both be drawn to");
}

TEST_F(CliErrors, NoInputIsReplaced) {
    write("b.mtl", "newmtl m\nmap_Kd b.png");
    write("b.obj", "mtllib b.mtl\nusemtl m\n" + triangle);
    write_png("b.png", {1, 1, {{1, 2, 3, 255}}});
    expect_refusal({"render", "b.obj", "-o", "b.png"}, "is a file that b.obj uses");
    expect_refusal({"render", "b.obj", "-o", "."}, "is a file that b.obj uses");
    expect_refusal({"render", "-o", "a.obj", "b.obj"}, "Give a name that ends in .png");
    EXPECT_EQ(read_png("b.png").width, 1);
    EXPECT_EQ(read("a.obj"), triangle);
}

TEST_F(CliErrors, NoOtherModelsTextureIsReplaced) {
    write("b.mtl", "newmtl m\nmap_Kd a.png");
    write("b.obj", "mtllib b.mtl\nusemtl m\n" + triangle);
    write_png("a.png", {1, 1, {{1, 2, 3, 255}}});
    expect_refusal({"render", "a.obj", "b.obj", "-o", "."}, "is a file that b.obj uses");
    EXPECT_EQ(read_png("a.png").width, 1);
    for (int repeat = 0; repeat < 2; ++repeat)
        EXPECT_EQ(run({"render", "a.obj", "b.obj", "--size", "8x8"}).status, 0);
}

TEST_F(CliErrors, NoTextureIsReplacedThoughItIsNotDrawn) {
    write_png("b.png", {1, 1, {{1, 2, 3, 255}}});
    write("b.obj", "mtllib b.mtl\nusemtl m\n" + triangle);
    for (const std::string line :
         {"map_Bump -bm 1 b.png", "disp b.png", "newmtl n\nmap_Kd b.png"}) {
        write("b.mtl", "newmtl m\n" + line);
        expect_refusal({"render", "b.obj", "-o", "."}, "is a file that b.obj uses");
    }
    write("b.gltf", R"({"asset": {"version": "2.0"}, "images": [{"uri": "b.png"}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"type": "VEC3", "componentType": 5126, "count": 3}]})");
    expect_refusal({"render", "b.gltf", "-o", "."}, "is a file that b.gltf uses");
    EXPECT_EQ(read_png("b.png").width, 1);
}

TEST_F(CliErrors, EmptyNames) {
    expect_refusal({"render", ""}, "MODEL is \"\"");
    expect_refusal({"render", "-o", ""}, "--output is \"\"");
}

TEST_F(CliErrors, MissingModel) {
    expect_refusal({"render", "absent.obj"}, "absent.obj\": No such file");
}

TEST_F(CliErrors, MalformedModelLeavesAnExistingOutputAlone) {
    write("bad.obj", triangle + "f 1 2 9\n");
    write("old.png", "precious");
    expect_refusal({"render", "bad.obj"}, "bad.obj:5: vertex index 9 is out of range");
    expect_refusal({"render", "bad.obj", "-o", "old.png"}, "bad.obj:5: ");
    EXPECT_EQ(read("old.png"), "precious");
}

TEST_F(CliErrors, UnwritableOutput) {
    write("folder/a.png/file", "");
    expect_refusal({"render", "a.obj", "-o", "absent/a.png"}, "\"absent/a.png\": No such file");
    expect_refusal({"render", "a.obj", "-o", "folder"}, "\"folder/a.png\": Is a directory");
}

TEST_F(CliErrors, FullDiskLeavesAnExistingOutputAlone) {
    expect_refusal({"render", "a.obj", "--size", "8x8", "-o", "/dev/full"}, "No space left");
    write("old.png", "precious");
    limits = "-f 1";
    expect_refusal({"render", "a.obj", "--size", "512x512", "-o", "old.png"}, "File too large");
    EXPECT_EQ(read("old.png"), "precious");
}

TEST_F(CliErrors, TooLittleMemory) {
    limits = "-v 1000000";
    if (run({"info"}).status != 0) GTEST_SKIP() << "A sanitizer cannot start under this limit.";
    expect_refusal({"render", "a.obj", "--size", "16384x16384", "--threads", "1"},
                   "not enough memory");
    // Their stacks alone need more, but threads start in the background: the first few may finish
    // the picture before one is refused. Several may also fail at once.
    for (int attempt = 0; attempt < 20; ++attempt) {
        const Outcome outcome = run({"render", "a.obj", "--threads", "1024"});
        if (outcome.status == 0) {
            EXPECT_EQ(read_png("quadrille.png").width, 1920U);
        } else {
            EXPECT_EQ(outcome.status, 2);
            EXPECT_THAT(outcome.err, MatchesRegex("quadrille: [^[:cntrl:]]*\n"));
        }
    }
}

TEST_F(CliErrors, NoRoomForALegend) {
    expect_refusal({"render", "a.obj", "--size", "16001x1", "--view", "overdraw"}, "--no-legend");
    for (const char* view : {"overdraw", "helpers", "divergence", "mip-level", "triangle-size"})
        EXPECT_GT(render({"a.obj", "--size", "16000x8", "--view", view, "--zoom", "0.5"}).width,
                  16000U);
}

TEST_F(CliErrors, WarningsDoNotCrowdTheError) {
    write("b.obj", "mtllib absent.mtl\n" + triangle);
    expect_refusal({"render", "b.obj", "-o", "absent/a.png"}, "cannot write");
}

TEST_F(CliErrors, OutputIsTheModel) {
    expect_refusal({"render", "a.obj", "-o", "./a.obj"}, "is the model itself");
    EXPECT_EQ(read("a.obj"), triangle);
}

TEST_F(CliErrors, ControlCodesAreReplaced) {
    expect_refusal({"render", "\x1b[31m\n.obj"}, "?[31m?.obj");
    expect_refusal({"render", "--size", "\x1b[31m"}, "?[31m");
    expect_refusal({"render", "--a\x1b[31m"}, "--a?[31m");
    expect_refusal({"render", "a.obj", "-o", "\a/a.png"}, "?/a.png");
}

}  // namespace
}  // namespace quadrille::cli_test
