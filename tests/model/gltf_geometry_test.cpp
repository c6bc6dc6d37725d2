// Expected values come from the glTF 2.0 specification's rules.
#include <cmath>

#include "model_fixture.hpp"

namespace quadrille::model_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

MATCHER_P3(is_near, x, y, z, "") { return length(arg - Vec3{x, y, z}) < 1e-5f; }

class GltfGeometry : public ModelTest {
protected:
    void attribute(const std::string& name, const std::string& accessor) {
        gltf.primitive("/attributes/" + name, accessor);
    }
    [[nodiscard]] std::vector<Vec3> positions() const { return indexed_positions(load(gltf)); }
    [[nodiscard]] ModelVertex vertex(std::size_t i) const {
        return load(gltf).meshes.at(0).vertices.at(i);
    }

    Gltf gltf;
};

TEST_F(GltfGeometry, EveryModeBecomesAList) {
    attribute("POSITION", gltf.floats("VEC3", {0, 0, 0, 1, 1, 0, 2, 0, 0, 3, 1, 0, 4, 0, 0}));
    const std::vector<std::pair<MeshKind, std::string>> modes{
        {MeshKind::points, "01234"},       {MeshKind::lines, "0123"},
        {MeshKind::lines, "0112233440"},   {MeshKind::lines, "01122334"},
        {MeshKind::triangles, "012"},      {MeshKind::triangles, "012132234"},
        {MeshKind::triangles, "120230340"}};
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        const Model model = load(gltf.primitive("/mode", std::to_string(mode)));
        std::string order;
        for (const Vec3 p : indexed_positions(model)) order += std::to_string(std::lround(p.x));
        EXPECT_EQ(std::pair(model.meshes[0].kind, order), modes[mode]);
        // Five vertices are no whole number of lines or triangles.
        EXPECT_EQ(model.warnings.size(), mode == 1 || mode == 4 ? 1U : 0U) << mode;
    }
}

TEST_F(GltfGeometry, IndicesOfEverySize) {
    for (const std::string& indices :
         {gltf.accessor("SCALAR", 5121, {2, 0, 1}), gltf.indices({2, 0, 1}),
          gltf.accessor("SCALAR", 5125, bytes_of({2U, 0U, 1U}))}) {
        gltf.primitive("/indices", indices);
        EXPECT_THAT(positions(), ElementsAre(Vec3{0, 1, 0}, Vec3{}, Vec3{1, 0, 0}));
    }
}

TEST_F(GltfGeometry, UnusedVerticesAreLeftOut) {
    for (const std::uint16_t last : std::initializer_list<std::uint16_t>{4, 999}) {
        std::string bytes = bytes_of<float>({9, 9, 9, 0, 0, 0, 2, 0, 0});
        bytes.resize(12U * last, '\x7f');
        attribute("POSITION", gltf.accessor("VEC3", 5126, bytes + bytes_of<float>({0, 2, 0})));
        const Model model =
            load(gltf.primitive("/mode", "0").primitive("/indices", gltf.indices({1, 2, last})));
        EXPECT_EQ(model.meshes[0].vertices.size(), 3U);
        EXPECT_EQ(model.bounds.max, (Vec3{1, 1, 0}));
        EXPECT_THAT(indexed_positions(model), ElementsAre(Vec3{}, Vec3{2, 0, 0}, Vec3{0, 2, 0}));
    }
}

TEST_F(GltfGeometry, InterleavedAccessors) {
    const std::string view =
        gltf.view(bytes_of<float>({7, 8, 0, 0, 0, 0, 0, 2, 0, 0, 5, 6, 0, 3, 0}));
    gltf.set("/bufferViews/" + view + "/byteStride", "20")
        .set("/accessors/0/bufferView", view)
        .set("/accessors/0/byteOffset", "8")
        .set("/accessors/1",
             R"({"bufferView": 1, "type": "VEC2", "componentType": 5126, "count": 3.0})");
    attribute("TEXCOORD_0", "1");
    EXPECT_THAT(positions(), ElementsAre(Vec3{}, Vec3{2, 0, 0}, Vec3{0, 3, 0}));
    EXPECT_EQ(vertex(2).uv, (Vec2{5, 6}));
}

TEST_F(GltfGeometry, NormalisedAndQuantisedAccessors) {
    const std::string normalized = R"("normalized": true)";
    gltf.set("/extensionsRequired", R"(["KHR_mesh_quantization"])");
    attribute("POSITION",
              gltf.accessor("VEC3", 5122, bytes_of<std::int16_t>({-300, 0, 0, 1, 0, 0, 0, 1, 0})));
    attribute("COLOR_0",
              gltf.accessor("VEC3", 5121, std::string{"\xFF\x33\0", 3} + "......", normalized));
    attribute("TEXCOORD_0", gltf.accessor("VEC2", 5120, "\x80\x7F....", normalized));
    EXPECT_EQ(positions()[0], (Vec3{-300, 0, 0}));
    EXPECT_EQ(vertex(0).color, (Vec4{1, 0.2, 0, 1}));
    EXPECT_EQ(vertex(0).uv, (Vec2{-1, 1}));
    attribute("TEXCOORD_0",
              gltf.accessor("VEC2", 5123, bytes_of<std::uint16_t>({65535, 13107, 0, 0, 0, 0}),
                            normalized));
    EXPECT_EQ(vertex(0).uv, (Vec2{1, 0.2}));
}

TEST_F(GltfGeometry, SparseAccessorsOverDataAndOverZeros) {
    gltf.view("\2");
    gltf.view(bytes_of<float>({4, 6, 8}));
    gltf.set("/accessors/0/sparse", R"({"count": 1, "values": {"bufferView": 2},
                                        "indices": {"bufferView": 1, "componentType": 5121}})");
    EXPECT_THAT(positions(), ElementsAre(Vec3{}, Vec3{1, 0, 0}, Vec3{4, 6, 8}));
    gltf.set("/accessors/0/bufferView", "null");
    EXPECT_THAT(positions(), ElementsAre(Vec3{}, Vec3{}, Vec3{4, 6, 8}));
}

TEST_F(GltfGeometry, ChildrenFollowTheirParents) {
    // The child doubles x, turns x into y and rises by 1. Its parent then moves 10 along x.
    gltf.set("/scenes/0/nodes", "[1]").set("/nodes", R"([
        {"mesh": 0, "scale": [2, 1, 1], "rotation": [0, 0, 0.7071, 0.7071], "translation": [0, 0, 1]},
        {"children": [0], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1]}])");
    EXPECT_THAT(positions(), ElementsAre(is_near(10, 0, 1), is_near(10, 2, 1), is_near(9, 0, 1)));
}

TEST_F(GltfGeometry, AnyDepthOfNodesLoads) {
    constexpr int depth = 20'000;
    std::string nodes = "[";
    for (int i = 1; i < depth; ++i) nodes += R"({"children": [)" + std::to_string(i) + "]},";
    gltf.set("/nodes", nodes + R"({"mesh": 0, "translation": [0, 0, 5]}])");
    EXPECT_EQ(positions()[0], (Vec3{0, 0, 5}));
}

TEST_F(GltfGeometry, OnlyTheDefaultSceneIsLoaded) {
    gltf.set("/nodes", R"([{"mesh": 0}, {"mesh": 0, "name": "b"}, {"mesh": 0}])")
        .set("/scenes/1", R"({"nodes": [1, 2]})");
    EXPECT_EQ(load(gltf).meshes.size(), 1U);
    const Model second = load(gltf.set("/scene", "1"));
    EXPECT_EQ(second.meshes.size(), 2U);
    EXPECT_EQ(second.meshes[0].name, "b");
    EXPECT_EQ(second.materials.size(), 1U);
    EXPECT_EQ(load(gltf.set("/scene", "null").set("/scenes", "null")).meshes.size(), 3U);
}

TEST_F(GltfGeometry, MirroringKeepsFrontsNormalsAndTangentsTogether) {
    gltf.texture(0, png_column(blue));
    gltf.set("/materials/0/normalTexture/index", "0").primitive("/material", "0");
    attribute("NORMAL", gltf.floats("VEC3", {0.6f, 0, 0.8f, 0, 0, 1, 0, 0, 1}));
    attribute("TANGENT", gltf.floats("VEC4", {0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 0, -1}));
    const Model model = load(gltf.set("/nodes/0/scale", "[-0.75, 1, 1]"));
    EXPECT_THAT(area_vectors(model), ElementsAre(is_near(0, 0, 0.375)));
    // Normals take the inverse of the scale: (0.6 / -0.75, 0, 0.8).
    EXPECT_THAT(model.meshes[0].vertices[0].normal, is_near(-std::sqrt(0.5), 0, std::sqrt(0.5)));
    EXPECT_THAT(model.meshes[0].tangents,
                ElementsAre(Vec4{0, 1, 0, -1}, Vec4{-1, 0, 0, -1}, Vec4{-1, 0, 0, 1}));
}

TEST_F(GltfGeometry, MapCoordinatesSurvive) {
    const Model plain = load(gltf.set("/nodes/0/scale", "[0.25, 0.25, 0.25]"));
    const Model far = load(gltf.set("/nodes/0/translation", "[8400000, 8400000, 0]"));
    EXPECT_THAT(far.offset, ElementsAre(8400000.125, 8400000.125, 0));
    for (std::size_t i = 0; i < 3; ++i)
        EXPECT_EQ(far.meshes[0].vertices[i].position, plain.meshes[0].vertices[i].position);
}

TEST_F(GltfGeometry, FacesWithoutNormalsAreFlat) {
    attribute("POSITION", gltf.floats("VEC3", {0, 0, 0, 0, 2, 0, -1, 0, -1, 2, 0, -1}));
    gltf.primitive("/indices", gltf.indices({0, 1, 2, 0, 3, 1}));
    EXPECT_THAT(vertex(0).normal, is_near(-std::sqrt(0.5), 0, std::sqrt(0.5)));
    EXPECT_THAT(vertex(3).normal, is_near(std::sqrt(0.2), 0, std::sqrt(0.8)));

    const Mesh shared = load_model(folder / "a.glb", {.flat_normals = false}).meshes[0];
    EXPECT_EQ(shared.vertices.size(), 4U);
    EXPECT_EQ(shared.vertices[0].normal, Vec3{});
}

TEST_F(GltfGeometry, UselessNormalsAreReplaced) {
    attribute("NORMAL", gltf.floats("VEC3", {3, 0, 0, 0, 0, 0, NAN, 0, 0}));
    EXPECT_EQ(vertex(0).normal, (Vec3{1, 0, 0}));
    EXPECT_EQ(vertex(1).normal, (Vec3{0, 0, 1}));
    EXPECT_EQ(vertex(2).normal, (Vec3{0, 0, 1}));
}

TEST_F(GltfGeometry, MorphTargetsTakeTheirWeightsAtRest) {
    gltf.primitive("/targets/0/POSITION", gltf.floats("VEC3", {0, 0, 8, 0, 0, 0, 0, 0, 0}));
    EXPECT_EQ(positions()[0].z, 0);
    gltf.set("/meshes/0/weights", "[0.5]");
    EXPECT_EQ(positions()[0].z, 4);
    gltf.set("/nodes/0/weights", "[0.25]");
    EXPECT_EQ(positions()[0].z, 2);
}

TEST_F(GltfGeometry, JointsAlonePlaceASkinnedMesh) {
    gltf.set("/nodes", R"([{"mesh": 0, "skin": 0, "translation": [99, 0, 0]},
                           {"translation": [0, 0, 4], "children": [2]}, {"translation": [0, 0, 8]}])")
        .set("/skins/0/joints", "[1, 2]");
    attribute("JOINTS_0", gltf.accessor("VEC4", 5121, {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0}));
    attribute("WEIGHTS_0", gltf.floats("VEC4", {1, 0, 0, 0, 0.75f, 0.25f, 0, 0, 1, 0, 0, 0}));
    EXPECT_THAT(positions(), ElementsAre(Vec3{0, 0, 4}, Vec3{1, 0, 6}, Vec3{0, 1, 12}));

    gltf.set("/skins/0/inverseBindMatrices",
             gltf.floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -4,  1,  //
                                  1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -12, 1}));
    EXPECT_THAT(positions(), ElementsAre(Vec3{}, Vec3{1, 0, 0}, Vec3{0, 1, 0}));
    EXPECT_THAT(error_of(write("a.glb", gltf.set("/skins/0/joints", "[1]").glb())),
                HasSubstr("has the joint 1, which is out of range"));
}

TEST_F(GltfGeometry, MirroredSkinKeepsItsFront) {
    gltf.set("/nodes", R"([{"scale": [-1, 1, 1], "children": [1, 2]}, {"mesh": 0, "skin": 0}, {}])")
        .set("/skins/0/joints", "[2]");
    attribute("JOINTS_0", gltf.accessor("VEC4", 5121, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
    attribute("WEIGHTS_0", gltf.floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}));
    EXPECT_THAT(positions(), testing::Contains(Vec3{-1, 0, 0}));
    EXPECT_THAT(area_vectors(load(gltf)), ElementsAre(is_near(0, 0, 0.5)));
}

TEST_F(GltfGeometry, CamerasAreInTheModelsSpace) {
    gltf.set("/scenes/0/nodes", "[0, 1, 2, 3]")
        .set("/nodes/1", R"({"camera": 1, "translation": [4.5, 0.5, 0], "rotation": [0, 1, 0, 1]})")
        .set("/nodes/2", R"({"camera": 0, "name": "plan"})")
        .set("/nodes/3", R"({"camera": 2})")
        .set("/cameras", R"([
            {"type": "orthographic", "orthographic": {"xmag": 6, "ymag": 2, "znear": 0, "zfar": 9}},
            {"type": "perspective", "perspective": {"yfov": 1, "znear": 0.5}},
            {"type": "perspective", "perspective": {"yfov": 0, "znear": 0.5}}])");
    const Model model = load(gltf);
    ASSERT_EQ(model.cameras.size(), 2U);
    const ModelCamera &plan = model.cameras[0], &side = model.cameras[1];
    EXPECT_EQ(plan.name, "plan");
    EXPECT_TRUE(plan.orthographic);
    EXPECT_EQ(plan.half_height, 2);
    EXPECT_EQ(plan.aspect, 3);
    EXPECT_EQ(plan.z_far, 9);
    EXPECT_EQ(side.index, 1U);
    EXPECT_THAT(side.eye, is_near(4, 0, 0));
    EXPECT_THAT(side.forward, is_near(-1, 0, 0));
    EXPECT_NEAR(side.half_height, std::tan(0.5), 1e-6);
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("skipped cameras[2]")));
}

}  // namespace
}  // namespace quadrille::model_test
