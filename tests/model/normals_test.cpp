#include "model_fixture.hpp"

namespace quadrille::model_test {
namespace {

const std::string cube_vertices =
    "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n";
// The last side is two triangles, which must not count for more than one square.
const std::string cube_faces =
    "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 3 4 8 7\nf 2 3 7 6\nf 4 1 5\nf 4 5 8\n";

// Two faces whose normals differ by 23 degrees, with a ridge along the y axis.
const std::string roof_vertices = "v 0 0 1\nv 0 1 1\nv -5 0 0\nv 5 0 0\n";
const std::string left_slope = "f 1 2 3\n";
const std::string right_slope = "f 2 1 4\n";

void expect_flat(const Model& model) {
    const Mesh& mesh = model.meshes.at(0);
    const std::vector<Vec3> areas = area_vectors(model);
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        EXPECT_LT(length(mesh.vertices[mesh.indices[i]].normal - normalize(areas[i / 3])), 1e-6);
    }
}

using ObjNormals = ModelTest;

TEST_F(ObjNormals, BoxKeepsSharpEdges) {
    const Model model = load(cube_vertices + cube_faces);
    EXPECT_EQ(model.meshes[0].indices.size(), 36U);
    expect_flat(model);
}

TEST_F(ObjNormals, ShallowFoldIsSmooth) {
    const Model model = load(roof_vertices + left_slope + right_slope);
    const auto& vertices = model.meshes[0].vertices;
    ASSERT_EQ(vertices.size(), 4U);
    EXPECT_LT(length(vertices[0].normal - Vec3{0, 0, 1}), 1e-6);
    EXPECT_LT(length(vertices[1].normal - Vec3{0, 0, 1}), 1e-6);
}

TEST_F(ObjNormals, SmoothingGroupRoundsEvenABox) {
    const Model model = load(cube_vertices + "s 1\n" + cube_faces);
    ASSERT_EQ(model.meshes[0].vertices.size(), 8U);
    for (const ModelVertex& vertex : model.meshes[0].vertices) {
        EXPECT_LT(length(vertex.normal - normalize(vertex.position)), 1e-6);
    }
}

TEST_F(ObjNormals, FoldIsSharpBetweenGroupsOrWithSmoothingOff) {
    expect_flat(load(roof_vertices + "s 1\n" + left_slope + "s 2\n" + right_slope));
    expect_flat(load(roof_vertices + "s off\n" + left_slope + right_slope));
    expect_flat(load(roof_vertices + "s 0\n" + left_slope + right_slope));
}

TEST_F(ObjNormals, GivenNormalsAreKeptAndUselessOnesReplaced) {
    const Model model =
        load(three_vertices + "vn 3 0 0\nvn 0 0 0\nvn -nan(ind) nan nan\nf 1//1 2//2 3//3");
    const auto& vertices = model.meshes[0].vertices;
    EXPECT_EQ(vertices[0].normal, (Vec3{1, 0, 0}));
    EXPECT_EQ(vertices[1].normal, (Vec3{0, 0, 1}));
    EXPECT_EQ(vertices[2].normal, (Vec3{0, 0, 1}));
    EXPECT_THAT(model.warnings, testing::ElementsAre(testing::HasSubstr("a.obj:6: normals")));
}

TEST_F(ObjNormals, NanAnywhereInANormalOrATextureCoordinateIsOnlyAWarning) {
    const Model model = load(three_vertices + "vn 1 nan 0\nvt 0.5 -1.#IND00\nvt 0.5 0.25\n" +
                             "f 1/1/1 2/2/1 3/2/1");
    const auto& vertices = model.meshes[0].vertices;
    EXPECT_EQ(vertices[0].normal, (Vec3{0, 0, 1}));
    EXPECT_EQ(vertices[0].uv, (Vec2{0, 1}));
    EXPECT_EQ(vertices[1].uv, (Vec2{0.5, 0.75}));
    EXPECT_THAT(model.warnings, testing::ElementsAre(testing::HasSubstr("a.obj:4: normals"),
                                                     testing::HasSubstr("a.obj:5: texture")));
}

TEST_F(ObjNormals, FacesBackToBackKeepTheirOwnSides) {
    expect_flat(load(triangle + "f 3 2 1"));
    expect_flat(load("s 1\n" + triangle + "f 3 2 1"));
}

TEST_F(ObjNormals, FaceWithNoAreaStillGetsUnitNormals) {
    const Model model = load(three_vertices + "f 1 1 2");
    for (const ModelVertex& vertex : model.meshes[0].vertices) EXPECT_EQ(length(vertex.normal), 1);
}

}  // namespace
}  // namespace quadrille::model_test
