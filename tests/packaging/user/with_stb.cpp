// The user's own copy of stb links beside Quadrille's, and its global settings stay the user's.
#include <array>
#include <fstream>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <quadrille/model/model.hpp>
#include <quadrille/quadrille.hpp>

#include "expect.hpp"

using namespace quadrille;

namespace {

constexpr Rgba8 red{255, 0, 0, 255};
constexpr Rgba8 blue{0, 0, 255, 255};

/// The first texel of a model's texture, which Quadrille decodes with its own stb.
Rgba8 first_texel() {
    const auto rgba = load_model("flag.obj").images.at(0).rgba;
    return {rgba.at(0), rgba.at(1), rgba.at(2), rgba.at(3)};
}

}  // namespace

int main() {
    const std::array red_over_blue{red, blue};
    expect(stbi_write_tga("flag.tga", 1, 2, 4, red_over_blue.data()) != 0, "stb writes");
    std::ofstream{"flag.mtl"} << "newmtl flag\nmap_Kd flag.tga\n";
    std::ofstream{"flag.obj"} << "mtllib flag.mtl\nusemtl flag\n"
                                 "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    expect(first_texel() == red, "a model's texture loads");

    stbi_set_flip_vertically_on_load(1);
    stbi_flip_vertically_on_write(1);
    expect(first_texel() == red, "stb's setting does not flip a model's texture");

    Image image{1, 2};
    image.write(red_over_blue);
    image.save("flag.png");
    int width = 0;
    int height = 0;
    stbi_uc* flipped = stbi_load("flag.png", &width, &height, nullptr, 4);
    expect(flipped != nullptr && Rgba8{flipped[0], flipped[1], flipped[2], flipped[3]} == blue,
           "only the user's stb flips a saved image");
    stbi_image_free(flipped);
}
