// Features of textures. Every case reads one value for each pixel of a 1080p frame.
#include "kit.hpp"

namespace quadrille::bench {
namespace {

template <class Bindings>
Frame full_screen(const Pipeline<Bindings>& pipeline, const Bindings& bindings,
                  const GridDesc& desc = {}) {
    return single_draw(cleared(make_target(), Depth::off), pipeline, grid(desc), bindings);
}

Frame sampled(const Texture2D& texture, Wrap wrap = Wrap::repeat) {
    return full_screen(textured(), Material{texture, Sampler{{.wrap_u = wrap, .wrap_v = wrap}}});
}

/// Four taps, as on a floor that recedes.
Frame anisotropic() {
    const Sampler sampler{{.wrap_u = Wrap::repeat, .wrap_v = Wrap::repeat, .max_anisotropy = 4}};
    return full_screen(textured(), Material{tiles(), sampler},
                       {.uv_span = GridDesc{}.uv_span * Vec2{1, 4}});
}

template <class Layered>
Layered tiled_layers(const TextureDesc& desc) {
    Layered texture{desc};
    for (std::uint32_t i = 0; i < texture.depth(); ++i) paint_tiles(texture.level(0).layer(i));
    texture.generate_mips();
    return texture;
}

/// The view takes in one face and parts of its four neighbours.
Frame cube() {
    const auto fragment = [](const Use::Mapped& in, const TextureCube& texture) {
        return sample(texture, Sampler{}, Wide<Vec3>{in.uv - Vec2{1.75f, 1.35f}, 0.6f});
    };
    return full_screen(
        Pipeline{corner_vertex, fragment},
        tiled_layers<TextureCube>({.width = 1024, .height = 1024, .levels = all_levels}));
}

/// A slanted slice, which like the 2D cases falls between two mip levels.
Frame volume() {
    const auto fragment = [](const Use::Mapped& in, const Texture3D& texture) {
        static const Sampler tiling{
            {.wrap_u = Wrap::repeat, .wrap_v = Wrap::repeat, .wrap_w = Wrap::repeat}};
        return sample(texture, tiling, 8.0f * Wide<Vec3>{in.uv, 0.3f * in.uv.x});
    };
    return full_screen(
        Pipeline{corner_vertex, fragment},
        tiled_layers<Texture3D>({.width = 128, .height = 128, .depth = 128, .levels = all_levels}));
}

Frame loaded() {
    const auto fragment = [](const Use::Mapped& in, const Texture2D& texture) {
        return load(texture, to_int(fract(in.uv) * 1024.0f));
    };
    return full_screen(Pipeline{corner_vertex, fragment}, tiles());
}

}  // namespace

Cases sampling_features() {
    Cases cases{
        {"lookup/trilinear_2d", [] { return sampled(tiles()); }},
        {"lookup/not_a_power_of_two", [] { return sampled(tiles(1000, 999)); }},
        {"lookup/mirrored", [] { return sampled(tiles(), Wrap::mirror); }},
        {"lookup/anisotropic", anisotropic},
        {"lookup/cube", cube},
        {"lookup/3d", volume},
        {"lookup/texel_load", loaded},
    };
    for (const Format format : {Format::rgba8unorm, Format::rgba8unorm_srgb, Format::r8unorm,
                                Format::rgba16float, Format::r32float, Format::rgba32float}) {
        cases.push_back({"texture_format/" + std::string{name_of(format)},
                         [=] { return sampled(tiles(1024, 1024, format)); }});
    }
    return cases;
}

}  // namespace quadrille::bench
