#include "model_fixture.hpp"

namespace quadrille::model_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class GltfMaterials : public ModelTest {
protected:
    GltfMaterials() {
        gltf.texture(0, png_column(blue));
        gltf.primitive("/material", "0").set(color_map + "/index", "0");
    }
    [[nodiscard]] TextureMap map() const {
        const std::optional<TextureMap> found = load(gltf).materials.at(0).base_color_map;
        EXPECT_TRUE(found);
        return found.value_or(TextureMap{});
    }

    const std::string color_map = "/materials/0/pbrMetallicRoughness/baseColorTexture";
    Gltf gltf;
};

TEST_F(GltfMaterials, TheDefaultIsRoughWhiteMetalWithOneSide) {
    const Material material = load(Gltf{}).materials.at(0);
    EXPECT_EQ(material.base_color, Vec4{1.0f});
    EXPECT_EQ(material.metallic, 1);
    EXPECT_EQ(material.roughness, 1);
    EXPECT_FALSE(material.double_sided);
}

TEST_F(GltfMaterials, EveryPropertyIsRead) {
    const Model model = load(gltf.set("/materials/0", R"({
        "name": "a\u001b[2Jb", "doubleSided": true, "alphaMode": "MASK", "alphaCutoff": 0.25,
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 0.75], "metallicFactor": 0.5,
                                 "roughnessFactor": 0.125, "metallicRoughnessTexture": {"index": 0}},
        "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 0, "strength": 0.5},
        "emissiveTexture": {"index": 0}, "emissiveFactor": [0, 1, 0],
        "extensions": {"KHR_materials_unlit": {},
                       "KHR_materials_emissive_strength": {"emissiveStrength": 3}}})"));
    const Material& m = model.materials.at(0);
    EXPECT_EQ(m.name, "a?[2Jb");
    EXPECT_EQ(m.base_color, (Vec4{1, 0.5, 0, 0.75}));
    EXPECT_EQ(m.emissive, (Vec3{0, 3, 0}));
    EXPECT_THAT(
        (std::array{m.metallic, m.roughness, m.alpha_cutoff, m.normal_scale, m.occlusion_strength}),
        ElementsAre(0.5, 0.125, 0.25, 2, 0.5));
    EXPECT_TRUE(m.double_sided && m.unlit && m.alpha_mode == AlphaMode::mask);
    for (const auto& data : {m.metallic_roughness_map, m.normal_map, m.occlusion_map})
        EXPECT_TRUE(data && data->format == Format::rgba8unorm);
    EXPECT_TRUE(m.emissive_map && m.emissive_map->format == Format::rgba8unorm_srgb);
    ASSERT_EQ(model.images.size(), 1U);
    EXPECT_EQ(model.images[0].rgba, blue);
}

TEST_F(GltfMaterials, Samplers) {
    EXPECT_EQ(map().sampler.wrap_u, Wrap::repeat);
    gltf.set("/textures/0/sampler", "0")
        .set("/samplers/0", R"({"magFilter": 9728, "wrapS": 33071, "wrapT": 33648})");
    EXPECT_EQ(map().sampler.mag_filter, Filter::nearest);
    EXPECT_EQ(map().sampler.wrap_u, Wrap::clamp);
    EXPECT_EQ(map().sampler.wrap_v, Wrap::mirror);

    // Within a level, then between levels: nearest, linear, or no levels at all.
    for (const auto& [code, expected] : {std::pair{"9728", "n-"},
                                         {"9729", "l-"},
                                         {"9984", "nn"},
                                         {"9985", "ln"},
                                         {"9986", "nl"},
                                         {"9987", "ll"}}) {
        gltf.set("/samplers/0/minFilter", code);
        const SamplerDesc sampler = map().sampler;
        const auto letter = [](Filter filter) { return filter == Filter::linear ? 'l' : 'n'; };
        const bool one_level = sampler.mip_filter == Filter::nearest && sampler.max_lod < 0.5f;
        EXPECT_EQ(
            (std::string{letter(sampler.min_filter), one_level ? '-' : letter(sampler.mip_filter)}),
            expected);
    }
}

TEST_F(GltfMaterials, TextureTransformScalesThenTurnsThenMoves) {
    // A quarter turn takes u's axis to the top of the image, and v's to the right.
    gltf.set(color_map + "/extensions/KHR_texture_transform",
             R"({"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.25]})");
    EXPECT_LT(length(map().transform * Vec3{1, 0, 1} - Vec2{0, 0.5}), 1e-6);
    EXPECT_LT(length(map().transform * Vec3{0, 1, 1} - Vec2{0.25, 1}), 1e-6);
}

TEST_F(GltfMaterials, AnyTwoSetsOfCoordinates) {
    gltf.primitive("/attributes/TEXCOORD_1", gltf.floats("VEC2", {1, 1, 0, 0, 0, 0}))
        .primitive("/attributes/TEXCOORD_3", gltf.floats("VEC2", {3, 3, 0, 0, 0, 0}))
        .set(color_map + "/extensions/KHR_texture_transform/texCoord", "3")
        .set("/materials/0/normalTexture", R"({"index": 0, "texCoord": 1})")
        .set("/materials/0/occlusionTexture", R"({"index": 0})");
    const Model model = load(gltf);
    EXPECT_EQ(model.meshes[0].vertices[0].uv, (Vec2{3, 3}));
    EXPECT_EQ(model.meshes[0].second_uvs.at(0), (Vec2{1, 1}));
    EXPECT_FALSE(map().uses_second_uvs);
    EXPECT_TRUE(model.materials[0].normal_map.value_or(TextureMap{}).uses_second_uvs);
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("occlusionTexture, which needs a third")));
}

TEST_F(GltfMaterials, FilesAreFoundHoweverTheirUrisAreSpelled) {
    write("art/a b+c.png", png_column(blue));
    write("model/100%20.png", png_column(blue));
    write("model/caf\u00e9.png", png_column(blue));
    gltf.set("/images/0/bufferView", "null");
    for (const std::string uri :
         {"../art/a%20b+c.png", "../art/a b%2Bc.png", R"(..\\ART\\a b+c.png)", "100%2520.png",
          "100%20.png", "caf%C3%A9.png", "caf\u00e9.png", R"(C:\\Users\\me\\100%20.png)",
          "file:///home/me/caf%c3%a9.png", "https://example.com/caf%C3%A9.png"}) {
        const Model model =
            load_model(write("model/a.glb", gltf.set("/images/0/uri", '"' + uri + '"').glb()));
        EXPECT_EQ(model.images.size(), 1U) << uri;
        EXPECT_EQ(model.files.size(), 2U) << uri;
        EXPECT_THAT(model.warnings, IsEmpty()) << uri;
    }
}

TEST_F(GltfMaterials, AbsolutePathIsNeverOpenedAsWritten) {
    const std::string path = write("elsewhere/tile.png", png_column(blue)).string();
    for (const std::string& uri : {path, "file://" + path, "%2F" + path.substr(1)}) {
        const Model model = load(gltf.set("/images/0", R"({"uri": ")" + uri + "\"}"));
        EXPECT_THAT(model.images, IsEmpty());
        EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("tile.png\" was not found")));
    }
}

TEST_F(GltfMaterials, MissingOrDamagedImageIsAWarningAndDoesNotGlow) {
    gltf.texture(1, "no image");
    gltf.set("/materials/0/emissiveFactor", "[1, 1, 1]")
        .set("/materials/0/emissiveTexture/index", "1");
    for (const auto& [image, warning] :
         {std::pair{R"({"bufferView": 2})", "a.glb: \"images[1]\" cannot be decoded"},
          {R"({"uri": "gone.png"})", "a.glb: texture \"gone.png\" was not found"}}) {
        const Model model = load(gltf.set("/images/1", image));
        EXPECT_THAT(model.warnings, ElementsAre(HasSubstr(warning)));
        EXPECT_EQ(model.materials[0].emissive, Vec3{});
        EXPECT_TRUE(model.materials[0].base_color_map);
        EXPECT_EQ(model.images.size(), 1U);
    }
}

}  // namespace
}  // namespace quadrille::model_test
