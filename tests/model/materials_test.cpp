#include "model_fixture.hpp"

namespace quadrille::model_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ObjMaterials : public ModelTest {
protected:
    /// A triangle whose one material has these statements.
    Model load_material(const std::string& statements) const {
        write("a.mtl", "newmtl m\n" + statements);
        return load("mtllib a.mtl\nusemtl m\n" + triangle);
    }
};

TEST_F(ObjMaterials, EveryPropertyIsRead) {
    const Model model = load_material("Kd 0.5 0 1\nks 0,5\nKe 0 2 0 # glow\nNs 30\nd 0.5");
    const Material& material = model.materials.at(0);
    EXPECT_EQ(material.name, "m");
    EXPECT_EQ(material.base_color.rgb(), (Vec3{0.5, 0, 1}));
    EXPECT_EQ(material.reflectance, Vec3{0.04f});
    EXPECT_EQ(material.emissive, (Vec3{0, 2, 0}));
    EXPECT_EQ(material.roughness, 0.5f);  // The fourth root of 2 / (30 + 2).
    EXPECT_EQ(material.alpha_mode, AlphaMode::blend);
    EXPECT_EQ(material.base_color.w, 0.5f);
    EXPECT_THAT(model.warnings, IsEmpty());
    EXPECT_EQ(load_material("Tr 0.25").materials[0].base_color.w, 0.75f);
}

TEST_F(ObjMaterials, PhysicalPropertiesAreRead) {
    write("tile.png", png_column(blue));
    const Material material =
        load_material("Ns 900\nPr 0.25\nPm 1\nnorm tile.png\nmap_Ke tile.png").materials.at(0);
    EXPECT_EQ(material.roughness, 0.25f);
    EXPECT_EQ(material.metallic, 1);
    EXPECT_EQ(material.normal_map.value_or(TextureMap{}).format, Format::rgba8unorm);
    EXPECT_TRUE(material.emissive_map);
    EXPECT_EQ(material.emissive, Vec3{1.0f});
    EXPECT_EQ(material.alpha_mode, AlphaMode::opaque);
}

TEST_F(ObjMaterials, Utf16GivesTheSameModel) {
    write("caf\u00e9 \U0001F600.png", png_column(blue));
    for (const bool big_endian : {false, true}) {
        write("a.mtl", utf16(u"newmtl m\r\nmap_Kd caf\u00e9 \U0001F600.png\r\n", big_endian));
        const Model model =
            load(utf16(u"mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", big_endian));
        EXPECT_EQ(indexed_positions(model), indexed_positions(load(triangle)));
        EXPECT_EQ(model.images.at(0).rgba, blue);
    }
}

TEST_F(ObjMaterials, MalformedValueKeepsTheDefault) {
    const Model model = load_material("Kd red");
    EXPECT_EQ(model.materials[0].base_color.rgb(), Material{}.base_color.rgb());
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("a.mtl:2: skipped \"Kd\"")));
}

TEST_F(ObjMaterials, ByteOrderMarksHideNothing) {
    write("a.mtl", "\xEF\xBB\xBFnewmtl m\r\nKd 0 1 0\r\n");
    const Model model = load("\xEF\xBB\xBFmtllib a.mtl\r\nusemtl m\r\n" + triangle);
    EXPECT_EQ(model.materials.at(0).base_color.rgb(), (Vec3{0, 1, 0}));
}

TEST_F(ObjMaterials, FacesAreGroupedByNamesThatMayHoldBlanks) {
    write("my lib.mtl",
          "newmtl Material #1\nKd 1 0 0\nnewmtl\tMaterial #2 \nKd 0 1 0\nnewmtl idle");
    const Model model = load(triangle +
                             "usemtl Material #2\nf 1 2 3\nusemtl Material #1 # red\nf 1 2 3\n"
                             "usemtl Material #2\t\nf 3 2 1\nmtllib my lib.mtl");
    ASSERT_EQ(model.meshes.size(), 3U);
    EXPECT_EQ(model.materials.size(), 3U);
    EXPECT_EQ(model.materials[model.meshes[0].material].base_color.rgb(),
              Material{}.base_color.rgb());
    EXPECT_EQ(model.materials[model.meshes[1].material].base_color.rgb(), (Vec3{0, 1, 0}));
    EXPECT_EQ(model.materials[model.meshes[2].material].base_color.rgb(), (Vec3{1, 0, 0}));
    EXPECT_EQ(model.meshes[1].indices.size(), 6U);
    EXPECT_THAT(model.warnings, IsEmpty());
}

TEST_F(ObjMaterials, OneLineMayNameSeveralLibraries) {
    write("a.mtl", "newmtl a\nKd 1 0 0");
    write("lib/b.mtl", "newmtl b\nmap_Kd tile.png");
    write("lib/tile.png", png_column(blue));
    const Model model =
        load("mtllib a.mtl lib\\b.mtl\nusemtl a\n" + triangle + "usemtl b\nf 1 2 3");
    EXPECT_EQ(model.materials.at(0).base_color.rgb(), (Vec3{1, 0, 0}));
    EXPECT_EQ(model.images.at(0).rgba, blue);
    EXPECT_THAT(model.warnings, IsEmpty());
}

TEST_F(ObjMaterials, WhatIsMissingIsNamedInAWarning) {
    EXPECT_THAT(load("mtllib gone.mtl\nusemtl steel\n" + triangle).warnings,
                ElementsAre(HasSubstr("a.obj:1: material library \"gone.mtl\""),
                            HasSubstr("a.obj:2: material \"steel\"")));
    const Model model = load_material("map_Kd gone.png");
    EXPECT_FALSE(model.materials[0].base_color_map);
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("a.mtl: texture \"gone.png\"")));
}

TEST_F(ObjMaterials, TexturesAreFoundHoweverTheirPathsAreSpelled) {
    write("art/tile.png", png_column(blue));
    write("my tile.png", png_column(blue));
    for (const std::string name :
         {"art/tile.png", "art\\tile.png", ".\\art\\\\tile.png", "ART\\Tile.PNG", "my tile.png",
          "\"my tile.png\"", "art/../my tile.png", "C:\\Users\\me\\my tile.png",
          "\\\\server\\share\\my tile.png", "moved/my tile.png", "-bm 1 -mm 0 1 my tile.png"}) {
        const Model model = load_material("map_Kd " + name);
        ASSERT_EQ(model.images.size(), 1U) << name;
        EXPECT_EQ(model.images[0].rgba, blue) << name;
        EXPECT_EQ(model.materials[0].base_color.rgb(), Vec3{1.0f}) << name;
    }
}

TEST_F(ObjMaterials, WorkingDirectoryMakesNoDifference) {
    write("model/a.mtl", "newmtl m\nmap_Kd ..\\art\\tile.png");
    write("model/a.obj", "mtllib A.mtl\nusemtl m\n" + triangle);
    write("art/tile.png", png_column(blue));
    const fs::path original = fs::current_path();
    for (const auto& [from, path] : {std::pair{"model", "a.obj"}, {"art", "../model/a.obj"}}) {
        fs::current_path(folder / from);
        EXPECT_EQ(load_model(path).images.size(), 1U) << from;
    }
    fs::current_path(original);
}

TEST_F(ObjMaterials, AbsolutePathIsNeverOpenedAsWritten) {
    const fs::path elsewhere = write("elsewhere/tile.png", png_column({255, 0, 0, 255}));
    EXPECT_THAT(load_material("map_Kd " + elsewhere.string()).images, IsEmpty());
    write("tile.png", png_column(blue));
    EXPECT_EQ(load_material("map_Kd " + elsewhere.string()).images.at(0).rgba, blue);
}

TEST_F(ObjMaterials, ImagesAreSharedAndStartAtTheTopRow) {
    const Bytes pixels{1, 2, 3, 4, 5, 6, 7, 8};
    write("tile.png", png_column(pixels));
    write("a.mtl", "newmtl a\nmap_Kd tile.png\nnewmtl b\nmap_Kd ./tile.png\nmap_d tile.png");
    const Model model = load("mtllib a.mtl\nusemtl a\n" + triangle + "usemtl b\nf 1 2 3");
    ASSERT_EQ(model.images.size(), 1U);
    EXPECT_EQ(model.images[0].height, 2U);
    EXPECT_EQ(model.images[0].rgba, pixels);
    EXPECT_FALSE(model.images[0].opaque);
    EXPECT_FALSE(model.materials.at(1).opacity_map);  // Its alpha must count once, not twice.
    EXPECT_EQ(model.materials[1].alpha_mode, AlphaMode::blend);
}

TEST_F(ObjMaterials, MaskMayBeAnotherMaterialsColourMap) {
    write("grey.pgm", "P5 1 1 255\n\x40");
    write("a.mtl", "newmtl a\nmap_Kd grey.pgm\nnewmtl b\nmap_d grey.pgm");
    const Model model = load("mtllib a.mtl\nusemtl a\n" + triangle + "usemtl b\nf 1 2 3");
    EXPECT_EQ(model.materials.at(0).alpha_mode, AlphaMode::opaque);
    const TextureMap mask = model.materials.at(1).opacity_map.value_or(TextureMap{});
    EXPECT_EQ(model.images.at(mask.image).rgba.at(3), 64);
}

TEST_F(ObjMaterials, MaskReplacesAnOpacityOfZero) {
    write("mask.pgm", "P5 1 1 255\n\x40");
    EXPECT_EQ(load_material("d 0\nmap_d mask.pgm").materials.at(0).base_color.w, 1);
    EXPECT_EQ(load_material("d 0.5\nmap_d mask.pgm").materials.at(0).base_color.w, 0.5f);
    EXPECT_EQ(load_material("d 0").materials.at(0).base_color.w, 0);
}

TEST_F(ObjMaterials, GreyMaskBecomesAlpha) {
    write("mask.pgm", "P5 2 1 255\n\x40\xC0");
    EXPECT_THAT(load_material("map_d mask.pgm").images.at(0).rgba,
                ElementsAre(64, 64, 64, 64, 192, 192, 192, 192));
}

TEST_F(ObjMaterials, MapOptionsActOnTheFlippedCoordinates) {
    write("tile.png", png_column(blue));
    const Model model = load_material("map_Kd -s 2 3 -o 0.5 0.25 0 -clamp on tile.png");
    const TextureMap map = model.materials[0].base_color_map.value_or(TextureMap{});
    // The file's (1, 0.25) goes to (2.5, 1). Measured from the top, (1, 0.75) goes to (2.5, 0).
    EXPECT_EQ((map.transform * Vec3{1, 0.75, 1}), (Vec2{2.5, 0}));
    EXPECT_EQ(map.sampler.wrap_u, Wrap::clamp);
}

TEST_F(ObjMaterials, DamagedImageIsAWarning) {
    std::string damaged = png_column(blue);
    damaged[damaged.find("IDAT") + 7] ^= 1;
    for (const std::string& bytes : {damaged, damaged.substr(0, 20), std::string{"no image"}}) {
        write("tile.png", bytes);
        const Model model = load_material("map_Kd tile.png");
        EXPECT_THAT(model.images, IsEmpty());
        EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("tile.png: cannot be decoded")));
    }
}

}  // namespace
}  // namespace quadrille::model_test
