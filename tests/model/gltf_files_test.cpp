// The forms that a glTF file comes in, and the ways in which it can be broken.
#include <cmath>

#include "model_fixture.hpp"

namespace quadrille::model_test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class GltfFiles : public ModelTest {
protected:
    void expect_refusal(const std::string& bytes, const std::string& cause) const {
        const fs::path path = write("a.gltf", bytes);
        EXPECT_THAT(error_of(path), AllOf(StartsWith(path.string() + ": "), HasSubstr(cause)));
    }
};

TEST_F(GltfFiles, EveryFormGivesTheSameModel) {
    const std::string base64 = "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";
    const auto with_uri = [](const std::string& uri) {
        return Gltf{}.set("/buffers/0/uri", '"' + uri + '"').json();
    };
    write("a b.bin", Gltf{}.buffer + "padding");
    const std::string text = with_uri("a%20b.bin");
    const std::string nested = std::string(100'000, '[') + std::string(100'000, ']');
    for (const std::string& bytes :
         {Gltf{}.glb(), Gltf{}.glb() + "\r\n", text, "\xEF\xBB\xBF\r\n" + text + "\r\n",
          utf16({text.begin(), text.end()}), R"({"extras": )" + nested + ',' + text.substr(1),
          with_uri("data:application/octet-stream;base64," + base64),
          with_uri("data:;charset=utf-8;base64," + base64 + "AA==")}) {
        const Model model = load_model(write("download", bytes));
        EXPECT_THAT(indexed_positions(model), ElementsAre(Vec3{}, Vec3{1, 0, 0}, Vec3{0, 1, 0}));
        EXPECT_THAT(model.warnings, testing::IsEmpty());
    }
}

TEST_F(GltfFiles, UnsupportedExtensionsAreNamed) {
    const std::string names = R"(["KHR_materials_unlit", "KHR_draco_mesh_compression"])";
    expect_refusal(Gltf{}.set("/extensionsRequired", names).glb(),
                   "it requires \"KHR_draco_mesh_compression\", which");
    EXPECT_THAT(load(Gltf{}.set("/extensionsUsed", names)).warnings,
                ElementsAre(HasSubstr("without the optional \"KHR_draco_mesh_compression\".")));
}

TEST_F(GltfFiles, BadValuesAreNamedWithTheirPlace) {
    const std::vector<std::array<std::string, 3>> cases{
        {"/asset/version", R"("1.0")", "only glTF 2"},
        {"/asset/minVersion", R"("2.1")", "asset.minVersion is \"2.1\""},
        {"/scene", "1", "scene is 1, which is out of range: \"scenes\" has 1."},
        {"/scenes/0/nodes", "[]", "there is no geometry"},
        {"/scenes/0/nodes/0", "1", "scenes[0].nodes[0] is 1, which is out of range"},
        {"/nodes", "{}", "nodes is an object, but must be a list"},
        {"/nodes/0/mesh", "-1", "nodes[0].mesh is -1, but must be a whole number"},
        {"/nodes/0/mesh", R"("0")", "nodes[0].mesh is \"0\""},
        {"/nodes/0/scale", "[1, 1]", "must be a list of 3 numbers"},
        {"/nodes/0/children", "[0]", "cycle"},
        {"/nodes", R"([{"children": [1]}, {"children": [2]}, {"children": [1]}])", "cycle"},
        {"/meshes/0/primitives/0/mode", "7", "mode is 7"},
        {"/meshes/0/primitives/0/material", "0", "\"materials\" has 0"},
        {"/meshes/0/primitives/0/indices", "0",
         "must be SCALAR for meshes[0].primitives[0].indices"},
        {"/accessors/0/count", "4", "accessors[0] ends at byte 48, which is out of range"},
        {"/accessors/0/count", "4294967295", "out of range"},
        {"/accessors/0/count", "1e30", "accessors[0].count"},
        {"/accessors/0/byteOffset", "4", "ends at byte 40"},
        {"/accessors/0/componentType", "5124", "componentType is 5124"},
        {"/accessors/0", R"({"type": "VEC3", "componentType": 5126, "count": 9000000})",
         "claims 9000000 elements"},
        {"/bufferViews/0/byteStride", "4", "byteStride is 4"},
        {"/bufferViews/0/byteOffset", "4294967295", "bufferViews[0] ends at byte 4294967331"},
        {"/buffers/0/byteLength", "4000000000", "buffers[0] is truncated: it has 36 of"},
        {"/buffers/0/uri", R"("gone\u001b.bin")", "\"gone?.bin\", which was not found"},
        {"/buffers/0/uri", R"("data:;base64,A*")", "damaged base64"}};
    for (const auto& [pointer, value, cause] : cases)
        expect_refusal(Gltf{}.set(pointer, value).glb(), cause);
}

TEST_F(GltfFiles, BadDataIsNamed) {
    Gltf gltf;
    expect_refusal(gltf.primitive("/indices", gltf.indices({0, 1, 3})).glb(),
                   "accessors[1] has the index 3, which is out of range: there are 3 vertices.");
    gltf = {};
    expect_refusal(gltf.primitive("/attributes/NORMAL", gltf.floats("VEC3", {0, 0, 1})).glb(),
                   "NORMAL has 1 elements, but there are 3 positions");
    gltf = {};
    gltf.buffer.replace(0, 4, bytes_of({INFINITY}));
    expect_refusal(gltf.glb(), "accessors[0] has a position that is infinite");
    gltf = {};
    gltf.view("\3");
    gltf.set("/accessors/0/sparse", R"({"count": 1, "values": {"bufferView": 0},
                                        "indices": {"bufferView": 1, "componentType": 5121}})");
    expect_refusal(gltf.glb(), "sparse has the index 3");
}

TEST_F(GltfFiles, EveryTruncationIsRefused) {
    const std::string glb = Gltf{}.glb(), text = Gltf{}.json();
    for (std::size_t size = 4; size < glb.size(); ++size)
        expect_refusal(glb.substr(0, size), "truncated");
    for (std::size_t size = 1; size < text.size(); ++size)
        expect_refusal(text.substr(0, size), "not valid JSON");
}

TEST_F(GltfFiles, CopiesThatAddUpToTooMuchAreRefusedUnread) {
    Gltf gltf;
    gltf.primitive("/attributes/POSITION", gltf.accessor("VEC3", 5120, std::string(90'000, '\0')));
    std::string nodes = R"([{"mesh": 0})";
    for (int i = 0; i < 3000; ++i) nodes += R"(,{"mesh": 0})";
    expect_refusal(gltf.set("/nodes", nodes + ']').set("/scenes", "null").glb(),
                   "over 64 million vertices");
}

TEST_F(GltfFiles, PrimitivesAreCountedBeforeAnyIsRead) {
    std::string nodes = R"([{"mesh": 0})", primitives = R"([{"attributes": "wrong"})";
    for (int i = 0; i < 1000; ++i) {
        nodes += R"(,{"mesh": 0})";
        primitives += ",{}";
    }
    Gltf gltf;
    gltf.set("/nodes", nodes + ']').set("/meshes/0/primitives", primitives + ']');
    expect_refusal(gltf.set("/scenes", "null").glb(), "over 1 million primitives");
}

TEST_F(GltfFiles, LongNamesAreCutShort) {
    const std::string name = '"' + std::string(1000, 'x') + '"';
    const Model model = load(Gltf{}
                                 .set("/nodes/0/name", name)
                                 .set("/materials/0/name", name)
                                 .primitive("/material", "0"));
    EXPECT_EQ(model.meshes.at(0).name, std::string(200, 'x'));
    EXPECT_EQ(model.materials.at(0).name, std::string(200, 'x'));
}

}  // namespace
}  // namespace quadrille::model_test
