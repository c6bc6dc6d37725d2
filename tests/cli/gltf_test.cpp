// The pictures of glTF models.
#include <numbers>

#include "model/builder/gltf_builder.hpp"
#include "pictures.hpp"

namespace quadrille::cli_test {
namespace {

using Direction = std::array<double, 3>;

double dot(const Direction& a, const Direction& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Direction unit(const Direction& v) {
    const double length = std::sqrt(dot(v, v));
    return {v[0] / length, v[1] / length, v[2] / length};
}

/// One channel of a surface seen along the z axis. The lamps' part is appendix B of the glTF 2.0
/// specification, term by term; the sky's is the rule in docs/cli.md.
double expected_light(double color, double metallic, double roughness, const Direction& n,
                      double openness = 1) {
    constexpr double pi = std::numbers::pi;
    const double alpha = roughness * roughness, a2 = alpha * alpha, n_v = n[2];
    const auto material = [&](double weight, double diffuse, double specular) {
        const double fresnel = 0.04 + 0.96 * weight;
        return std::lerp(std::lerp(color * diffuse, specular, fresnel),
                         specular * (color + (1 - color) * weight), metallic);
    };
    const auto sky = [](double y) {
        return std::lerp(0.05, 0.35, std::clamp(0.5 + y / 2, 0.0, 1.0));
    };
    const double mirrored = sky(2 * n_v * n[1] / std::max(alpha, 0.15));
    double light = openness * material(std::pow(1 - n_v, 5) * (1 - roughness), sky(n[1]),
                                       std::lerp(mirrored, sky(n[1]), alpha));
    for (const auto& [l, strength] : {std::pair{Direction{0.6, 0.48, 0.64}, 0.7},
                                      {{-0.8, 0, 0.6}, 0.2},
                                      {{-0.64, 0.48, -0.6}, 0.35}}) {
        const Direction h = unit({l[0], l[1], l[2] + 1});
        const double n_l = dot(n, l), n_h = dot(n, h);
        if (n_l <= 0) continue;
        const double d = a2 / (pi * std::pow(n_h * n_h * (a2 - 1) + 1, 2));
        const double v = 0.5 / (n_l * std::sqrt(a2 + (1 - a2) * n_v * n_v) +
                                n_v * std::sqrt(a2 + (1 - a2) * n_l * n_l));
        light += pi * strength * n_l * material(std::pow(1 - h[2], 5), 1 / pi, d * v);
    }
    return std::min(light, 1.0);
}

auto shows_grey(double light) { return shows({light, light, light}); }

/// The model is a square that faces +z, with the whole of any texture upright on it.
class CliGltf : public CommandTest {
protected:
    CliGltf() {
        attribute("POSITION", gltf.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}));
        attribute("TEXCOORD_0", gltf.floats("VEC2", {0, 1, 1, 1, 0, 0, 1, 0}));
        gltf.primitive("/mode", "5").primitive("/material", "0").set("/materials/0", "{}");
    }

    void attribute(const std::string& name, const std::string& accessor) {
        gltf.primitive("/attributes/" + name, accessor);
    }
    void surface(const std::string& json) { gltf.set("/materials/0/pbrMetallicRoughness", json); }
    void make_unlit() { gltf.set("/materials/0/extensions/KHR_materials_unlit", "{}"); }
    void set_normal(float x, float y, float z) {
        attribute("NORMAL", gltf.floats("VEC3", {x, y, z, x, y, z, x, y, z, x, y, z}));
    }
    void texture(const Picture& picture) {
        write_png("t.png", picture);
        gltf.texture(0, read("t.png"));
        gltf.set("/textures/0/sampler", "0").set("/samplers/0", R"({"magFilter": 9728})");
    }

    [[nodiscard]] Picture draw(Arguments options = {"--orthographic"}) const {
        write("a.glb", gltf.glb());
        options.insert(options.end(), {"a.glb", "--size", "40x40"});
        return render(options);
    }
    [[nodiscard]] Pixel centre() const { return draw().at(20, 20); }

    model_test::Gltf gltf;
};

TEST_F(CliGltf, LightFollowsTheSpecification) {
    for (const Direction n : {Direction{0, 0, 1}, unit({0.4, 0.2, 1}), unit({-1, 0.6, 0.3})}) {
        set_normal(static_cast<float>(n[0]), static_cast<float>(n[1]), static_cast<float>(n[2]));
        for (const auto& [metallic, roughness] :
             {std::pair{0.0, 1.0}, {0, 0.3}, {1, 1}, {1, 0.6}, {0.5, 0.2}}) {
            surface(R"({"baseColorFactor": [0.7, 0.3, 0, 1], "metallicFactor": )" +
                    std::to_string(metallic) + R"(, "roughnessFactor": )" +
                    std::to_string(roughness) + '}');
            EXPECT_THAT(centre(), shows({expected_light(0.7, metallic, roughness, n),
                                         expected_light(0.3, metallic, roughness, n),
                                         expected_light(0, metallic, roughness, n)}));
        }
    }
}

TEST_F(CliGltf, OneImageGivesOcclusionRoughnessAndMetalWithoutSrgb) {
    texture({1, 1, {{51, 153, 102, 255}}});
    surface(R"({"metallicRoughnessTexture": {"index": 0}})");
    gltf.set("/materials/0/occlusionTexture", R"({"index": 0, "strength": 0.75})");
    EXPECT_THAT(centre(), shows_grey(expected_light(1, 0.4, 0.6, {0, 0, 1}, 0.4)));
}

TEST_F(CliGltf, EmissiveMapIsInSrgb) {
    texture({1, 1, {{188, 0, 255, 255}}});
    surface(R"({"baseColorFactor": [0, 0, 0, 1]})");
    gltf.set("/materials/0/emissiveTexture/index", "0")
        .set("/materials/0/emissiveFactor", "[1, 1, 0.25]");
    EXPECT_THAT(centre(), shows({0.503, 0, 0.25}));
}

TEST_F(CliGltf, NormalMapTiltsRightAndUpWithOrWithoutTangents) {
    texture({1, 1, {{153, 204, 204, 255}}});  // (0.2, 0.6, 0.6)
    surface(R"({"metallicFactor": 0})");
    gltf.set("/materials/0/normalTexture", R"({"index": 0, "scale": 0.5})");
    const auto tilted = [](double x, double y) {
        return shows_grey(expected_light(1, 0, 1, unit({x, y, 0.6})));
    };
    EXPECT_THAT(centre(), tilted(0.1, 0.3));
    attribute("TEXCOORD_0", gltf.floats("VEC2", {1, 1, 0, 1, 1, 0, 0, 0}));
    EXPECT_THAT(centre(), tilted(-0.1, 0.3));
    set_normal(0, 0, 1);
    attribute("TANGENT", gltf.floats("VEC4", {1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1}));
    EXPECT_THAT(centre(), tilted(0.1, -0.3));
}

TEST_F(CliGltf, FacesWithoutNormalsAreLitAndMeetInACrease) {
    attribute("POSITION", gltf.floats("VEC3", {0, 0, 0, 0, 2, 0, -1, 0, -1, 2, 0, -1}));
    gltf.primitive("/mode", "4").primitive("/indices", gltf.indices({0, 1, 2, 0, 3, 1}));
    surface(R"({"metallicFactor": 0})");
    const Picture picture = draw({"--orthographic", "--orbit", "0,0"});
    // The ridge is a third of the way across 36 pixels.
    EXPECT_THAT(picture.at(13, 28), shows_grey(expected_light(1, 0, 1, unit({-1, 0, 1}))));
    EXPECT_THAT(picture.at(14, 28), shows_grey(expected_light(1, 0, 1, unit({1, 0, 2}))));
}

TEST_F(CliGltf, UnlitShowsTheTexelsThroughTheirTransformAndSet) {
    const Pixel left{200, 10, 10, 255}, right{10, 10, 200, 255};
    texture({2, 1, {left, right}});
    make_unlit();
    surface(R"({"baseColorTexture": {"index": 0}})");
    EXPECT_EQ(draw().at(10, 20), left);
    gltf.set(
        "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/"
        "offset",
        "[0.5, 0]");
    EXPECT_EQ(draw().at(10, 20), right);

    attribute("TEXCOORD_1", gltf.floats("VEC2", {0.7f, 0, 0.7f, 0, 0.7f, 0, 0.7f, 0}));
    gltf.set("/materials/0",
             R"({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0, "texCoord": 1}})");
    surface(R"({"baseColorFactor": [0, 0, 0, 1], "baseColorTexture": {"index": 0}})");
    EXPECT_EQ(draw().at(10, 20), right);
}

TEST_F(CliGltf, AlphaModes) {
    make_unlit();
    attribute("COLOR_0", gltf.floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1}));
    const Arguments on_black{"--background", "black"};
    EXPECT_THAT(draw(on_black).at(3, 20), shows({1, 0, 0}));
    // Alpha rises from 0 at x = 2 to 1 at x = 38.
    gltf.set("/materials/0/alphaMode", R"("BLEND")");
    EXPECT_THAT(draw(on_black).at(10, 20), shows({8.5 / 36, 0, 0}));
    gltf.set("/materials/0/alphaMode", R"("MASK")").set("/materials/0/alphaCutoff", "0.25");
    EXPECT_THAT(draw(on_black).at(10, 20), shows({0, 0, 0}));
    EXPECT_THAT(draw(on_black).at(11, 20), shows({1, 0, 0}));
}

TEST_F(CliGltf, BacksAreCulledUnlessDoubleSidedWhateverTheMirroring) {
    const Picture front = draw();
    gltf.set("/nodes/0/scale", "[-1, 1, 1]");
    EXPECT_EQ(draw({"--orthographic", "--orbit", "0,0"}), front);
    EXPECT_THAT(run({"render", "a.glb", "--size", "8x8", "--orbit", "180,0"}).err,
                testing::HasSubstr("all one colour"));
    // By default, a flat model is seen from the side that shows.
    gltf.set("/nodes/0/scale", "[1, 1, -1]");
    EXPECT_EQ(draw(), front);
    gltf.set("/materials/0/doubleSided", "true");
    EXPECT_EQ(draw({"--orthographic", "--orbit", "0,0"}), front);
}

TEST_F(CliGltf, TexturedPointsAndLinesAreUnlit) {
    texture({1, 1, {{10, 200, 10, 255}}});
    surface(R"({"baseColorTexture": {"index": 0}})");
    gltf.primitive("/mode", "0");
    EXPECT_EQ(draw().at(1, 38), (Pixel{10, 200, 10, 255}));
    gltf.set("/materials/0/alphaMode", R"("BLEND")");
    EXPECT_EQ(drawn_pixels(draw()), 16);
    gltf.primitive("/mode", "3");
    EXPECT_EQ(draw({"--msaa", "1"}).at(20, 20), (Pixel{10, 200, 10, 255}));
}

TEST_F(CliGltf, TheFilesCamerasByNumberOrName) {
    gltf.set("/scenes/0/nodes", "[0, 1, 2]")
        .set("/nodes/1", R"({"camera": 0, "translation": [0, 0, 2]})")
        .set("/nodes/2", R"({"camera": 1, "translation": [0, 0, 2], "name": "plan"})")
        .set("/cameras", R"([
            {"type": "perspective", "perspective": {"yfov": 1.5707963, "znear": 0.1}},
            {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 1, "znear": 0, "zfar": 9}}])");
    EXPECT_EQ(drawn_pixels(draw({"--camera", "0"})), 10 * 10);
    EXPECT_EQ(drawn_pixels(draw({"--camera", "plan"})), 5 * 5);  // All 8 units of its width show.
    EXPECT_THAT(run({"render", "a.glb", "--camera", "2"}).err,
                testing::HasSubstr("0, 1 (\"plan\")"));
}

}  // namespace
}  // namespace quadrille::cli_test
