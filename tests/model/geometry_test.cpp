#include <cmath>

#include "model_fixture.hpp"

namespace quadrille::model_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using ObjGeometry = ModelTest;

TEST_F(ObjGeometry, NegativeIndicesCountBackFromTheLinesReadSoFar) {
    const Model model = load(three_vertices + "f -3 -2 -1\nv 2 0 0\nv 3 0 0\nv 2 1 0\nf -3 -2 -1");
    EXPECT_THAT(indexed_positions(model), ElementsAre(Vec3{0, 0, 0}, Vec3{1, 0, 0}, Vec3{0, 1, 0},
                                                      Vec3{2, 0, 0}, Vec3{3, 0, 0}, Vec3{2, 1, 0}));
}

TEST_F(ObjGeometry, SpellingDoesNotChangeTheModel) {
    const std::vector<Vec3> expected = indexed_positions(load(triangle));
    for (const std::string& spelling : std::vector<std::string>{
             "\xEF\xBB\xBFv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n",
             "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3",
             "\tv\t0  0\t0 \n\n V 1 0 0\nv 0 1 0\nF  1\t2 3 \t\n\x1A",
             "v 0 \\\n0 0\nv 1 0\\\r\n 0\nv 0 1 0\nf 1 2 \\ \n3 \\",
             "# C:\\models\\\nv 0 0 0 # origin\nv 1 0 0\nv 0 1 0\nf 1 2 3 #4\n",
             "v -0 .0 0.\nv +1 0e0 0\nv 0 1.0E+000 0 1\nf +1/ 2// 03\n",
             "f 1 2 3\n" + three_vertices}) {
        const Model model = load(spelling);
        EXPECT_EQ(indexed_positions(model), expected) << spelling;
        EXPECT_THAT(model.warnings, testing::IsEmpty()) << spelling;
    }
}

TEST_F(ObjGeometry, DecimalCommasAreReadWithAWarning) {
    const Model model = load("v 0 0 0\nv 1,5 0 0\nv 0 2,25 0\nf 1 2 3");
    EXPECT_THAT(indexed_positions(model), ElementsAre(Vec3{}, Vec3{1.5, 0, 0}, Vec3{0, 2.25, 0}));
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("a.obj:2: commas")));
}

TEST_F(ObjGeometry, SignBeforeAnExponentIsReadWithAWarning) {
    const Model model = load("v 0 0 0\nv 1.5+e1 0 0\nv 0 +25-E2 0\nf 1 2 3");
    EXPECT_THAT(indexed_positions(model), ElementsAre(Vec3{}, Vec3{15, 0, 0}, Vec3{0, 0.25, 0}));
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("a.obj:2: numbers spelled like")));
}

TEST_F(ObjGeometry, UnknownStatementsAreNamedOnce) {
    const Model model = load(triangle + "o a\ng b\ncurv 0 1 1 2\ncurv 0 1 2 3\n");
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("a.obj:7: skipped \"curv\"")));
}

TEST_F(ObjGeometry, CornersShareAVertexUnlessAnAttributeDiffers) {
    const std::string square = three_vertices + "v 1 1 0\nvt 0 0\nvt 1 1\nf 1/1 2/1 3/1\n";
    EXPECT_EQ(load(square + "f 2/1 4/1 3/1").meshes[0].vertices.size(), 4U);
    EXPECT_EQ(load(square + "f 2/2 4/1 3/1").meshes[0].vertices.size(), 5U);
}

TEST_F(ObjGeometry, VIsMeasuredFromTheTop) {
    const Model model = load(three_vertices + "vt 0.5 0.25 9\nvt 0.75\nf 1/1 2/2 3/-2");
    const auto& vertices = model.meshes[0].vertices;
    EXPECT_EQ(vertices[0].uv, (Vec2{0.5, 0.75}));
    EXPECT_EQ(vertices[1].uv, (Vec2{0.75, 1}));
    EXPECT_EQ(vertices[2].uv, vertices[0].uv);
}

TEST_F(ObjGeometry, ColorsStayOnTheirOwnVertices) {
    const Model model =
        load("o a\n" + triangle + "o b\nv 2 0 0 0 0 1\nv 3 0 0 0 0 1\nv 2 1 0 0 0 1\nf 4 5 6");
    ASSERT_EQ(model.meshes[0].vertices.size(), 6U);
    for (const ModelVertex& vertex : model.meshes[0].vertices) {
        const bool is_right = file_position(model, vertex).x >= 2;
        EXPECT_EQ(vertex.color, (is_right ? Vec4{0, 0, 1, 1} : Vec4{1.0f}));
    }
}

TEST_F(ObjGeometry, ColorsAreSrgbFractionsOrBytes) {
    for (const std::string color : {"0.2 0 1", "51 0 255"}) {
        const Model model = load("v 0 0 0 " + color + "\nv 1 0 0\np 1 2");
        const auto& vertices = model.meshes[0].vertices;
        EXPECT_NEAR(vertices[0].color.x, std::pow((0.2 + 0.055) / 1.055, 2.4), 1e-6);
        EXPECT_EQ(vertices[0].color.z, 1.0f);
        EXPECT_EQ(vertices[1].color, Vec4{1.0f}) << color;
    }
}

TEST_F(ObjGeometry, LinesAndPointsHaveMeshesOfTheirOwn) {
    const Model model = load(three_vertices + "l 1 2 3\ng next\np 3 1\ng last\nf 1 2 3\nl 3 1");
    ASSERT_EQ(model.meshes.size(), 3U);
    const Vec3 a{0, 0, 0};
    const Vec3 b{1, 0, 0};
    const Vec3 c{0, 1, 0};
    EXPECT_EQ(model.meshes[0].kind, MeshKind::lines);
    EXPECT_THAT(indexed_positions(model, 0), ElementsAre(a, b, b, c, c, a));
    EXPECT_EQ(model.meshes[1].kind, MeshKind::points);
    EXPECT_THAT(indexed_positions(model, 1), ElementsAre(c, a));
    EXPECT_EQ(model.meshes[2].kind, MeshKind::triangles);
}

TEST_F(ObjGeometry, BareVerticesAreAPointCloud) {
    const Model model = load("vn 0 2 0\nv 1 2 3\nvn 1 0 0\nv 4 5 6");
    EXPECT_EQ(model.meshes.at(0).kind, MeshKind::points);
    EXPECT_THAT(indexed_positions(model), ElementsAre(Vec3{1, 2, 3}, Vec3{4, 5, 6}));
    EXPECT_EQ(model.meshes[0].vertices[0].normal, (Vec3{0, 1, 0}));
    EXPECT_EQ(model.materials.size(), 1U);
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("no faces")));
}

TEST_F(ObjGeometry, MapCoordinatesSurvive) {
    const Model model =
        load("v 8400000 8400000 0\nv 8400000.25 8400000 0\nv 8400000 8400000.25 0\nf 1 2 3");
    EXPECT_THAT(model.offset, ElementsAre(8400000.125, 8400000.125, 0));
    EXPECT_EQ(model.scale, 1);
    const Model unit = load(triangle);
    for (std::size_t i = 0; i < 3; ++i) {
        EXPECT_EQ(model.meshes[0].vertices[i].position * 4, unit.meshes[0].vertices[i].position);
    }
}

TEST_F(ObjGeometry, BoundsLeaveOutUnusedVertices) {
    const Model model = load(triangle + "v 1e30 0 0");
    EXPECT_EQ(model.bounds.min, (Vec3{-0.5, -0.5, 0}));
    EXPECT_EQ(model.bounds.max, (Vec3{0.5, 0.5, 0}));
}

TEST_F(ObjGeometry, ExtremeSizesAreScaledToAboutOne) {
    for (const auto& [text, size] : {std::pair{"1e300", 1e300}, {"1e20", 1e20}, {"1e-60", 1e-60}}) {
        const Model model =
            load(std::string{"v 0 0 0\nv "} + text + " 0 0\nv 0 " + text + " 0\nf 1 2 3");
        EXPECT_GE(model.bounds.max.x, 1);
        EXPECT_LE(model.bounds.max.x, 2);
        EXPECT_NEAR(2 * model.bounds.max.x * model.scale / size, 1, 1e-6);
        EXPECT_EQ(model.meshes[0].vertices[0].normal, (Vec3{0, 0, 1}));
    }
}

}  // namespace
}  // namespace quadrille::model_test
