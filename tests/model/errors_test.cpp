#include "model_fixture.hpp"

namespace quadrille::model_test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

using ObjErrors = ModelTest;

TEST_F(ObjErrors, UnusableFilesAreNamedWithTheCause) {
    const std::vector<std::pair<fs::path, std::string>> cases{
        {folder / "absent.obj", "No such file"},
        {folder, "directory"},
        {write("empty.obj", ""), "is empty"},
        {write("prose.obj", "Dear reader,\nthis is not a model.\n"), "no geometry"},
        {write("comments.obj", "# nothing\no name\n"), "no geometry"},
        {write("binary.stl", {"solid\0\0\1", 8}), "binary data"},
        {write("utf16.obj", utf16(u"v \xD800 0")), "UTF-16"},
        {write("lfs.glb", "version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"},
        {write("huge.obj", triangle + "v 1e999 0 0"), "vertex 4 has a value that is too large"}};
    for (const auto& [path, cause] : cases) {
        EXPECT_THAT(error_of(path), AllOf(HasSubstr(path.string()), HasSubstr(cause)));
    }
}

TEST_F(ObjErrors, BadStatementsAreNamedWithTheirLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"f 1 2 4", "vertex index 4 is out of range: the file defines 3"},
        {"f 1 2 -4", "vertex index -4 is out of range"},
        {"f 1 2 4294967299", "vertex index 4294967299 is out of range"},
        {"f 0 1 2", "indices start at 1"},
        {"f 1/1 2/1 3/1", "texture coordinate index 1 is out of range"},
        {"f 1/-1 2 3", "texture coordinate index -1 is out of range"},
        {"f 1//2 2//2 3//2", "normal index 2 is out of range"},
        {"l 1 9", "vertex index 9 is out of range"},
        {"f 1 2 3x", "\"3x\" is not an index"},
        {"f 1 2 2.5", "\"2.5\" is not an index"},
        {"f 1 2 /", "\"/\" is not an index"},
        {"f 1 2 +-1", "\"+-1\" is not an index"},
        {"f 1 2 99999999999999999999", "is not an index"},
        {"f 1 2", "needs 3 or more vertices, but has 2"},
        {"l 1", "needs 2 or more vertices"},
        {"v 1 2", "needs 3 or more numbers"},
        {"v 1 2 3 4 5", "has 5 values"},
        {"v 1 two 3", "\"two\" is not a number"},
        {"v 1 2 nan", "\"nan\" is not a number"},
        {"v 1 2 3.0.1", "\"3.0.1\" is not a number"},
        {"vt 1e 0", "\"1e\" is not a number"},
        {"vn 0 - 1", "\"-\" is not a number"}};
    for (const auto& [statement, cause] : cases) {
        const fs::path path = write("a.obj", three_vertices + statement + "\nf 1 2 3\n");
        EXPECT_THAT(error_of(path), AllOf(StartsWith(path.string() + ":4: "), HasSubstr(cause)));
    }
}

TEST_F(ObjErrors, LineNumbersCountCommentsAndContinuedLines) {
    EXPECT_THAT(error_of(write("a.obj", "# one\r\n\r\nv 0 \\\r\n0 0\r\nv x 0 0\r\n")),
                HasSubstr("a.obj:5: "));
}

TEST_F(ObjErrors, MessagesHoldNoControlCodes) {
    EXPECT_THAT(load("usemtl a\x1B[2J\xC2\x9Bz\n" + triangle).warnings,
                testing::ElementsAre(HasSubstr("\"a?[2J?z\"")));
}

}  // namespace
}  // namespace quadrille::model_test
