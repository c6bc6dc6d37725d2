// Address modes, filters, levels and each kind of texture.
#include "features.hpp"

namespace quadrille::mesa {
namespace {

using conformance::painted;

/// The coordinate runs from −0.7 to `span` − 0.7 along each axis of the picture.
Scene mapped(Shader shader, float span, const TextureDesc& image = {.width = 16, .height = 8}) {
    return {
        .draws = {{sheet({-0.7013f, -0.7013f, -0.3f, 0}, {span, 0, 1.13f, 0}, {0, span, 0.47f, 0}),
                   {},
                   shader}},
        .textures = {.image = painted<Dimension::d2>(image)}};
}

void set_wrap(Scene& scene, Wrap wrap) {
    SamplerDesc& sampler = scene.textures.sampler;
    sampler.wrap_u = sampler.wrap_v = sampler.wrap_w = wrap;
}

Scene repeating(Scene scene) {
    set_wrap(scene, Wrap::repeat);
    return scene;
}

void set_filter(Scene& scene, Filter filter) {
    SamplerDesc& sampler = scene.textures.sampler;
    sampler.min_filter = sampler.mag_filter = sampler.mip_filter = filter;
}

void add_addressing(Features& features) {
    const auto add = [&](const char* name, Tolerance bound, Filter filter, Scene scene) {
        set_filter(scene, filter);
        features.push_back({name, bound, varied_up_to(scene, Wrap::mirror, set_wrap)});
    };
    add("wrap_nearest", Tolerance::within(0), Filter::nearest, mapped(Shader::texture, 2.43f));
    add("wrap_linear", Tolerance::within(1), Filter::linear, mapped(Shader::texture, 2.43f));
    add("wrap_odd_float", Tolerance::within(1), Filter::linear,
        mapped(Shader::texture, 2.43f, {.width = 11, .height = 7, .format = Format::rgba32float}));
    add("texel_offset", Tolerance::within(1), Filter::linear, mapped(Shader::offset, 2.43f));
    // One column lies within 1/512 of a texel's centre, and Quadrille rounds to 1/256.
    add("gather", Tolerance::within(0, scene_height), Filter::linear,
        mapped(Shader::gather, 2.43f));

    Scene volume = mapped(Shader::volume, 2.43f);
    volume.textures.volume = painted<Dimension::d3>({.width = 8, .height = 4, .depth = 5});
    add("3d_nearest", Tolerance::within(0), Filter::nearest, volume);
    add("3d_linear", Tolerance::within(1), Filter::linear, volume);
    Scene array = mapped(Shader::array, 2.43f);
    array.textures.array = painted<Dimension::d2_array>({.width = 8, .height = 4, .layers = 3});
    add("array", Tolerance::within(1), Filter::linear, array);
}

void add_filters(Features& features) {
    features.push_back(
        {"mag_filter", Tolerance::within(1),
         varied_up_to(repeating(mapped(Shader::texture, 2.43f)), Filter::linear,
                      [](Scene& s, Filter f) { s.textures.sampler.mag_filter = f; })});
    // Mesa's logarithm is exact only where a pixel spans a power of two texels, as here.
    const auto shrunk_by = [](float texels) {
        return repeating(
            mapped(Shader::texture, texels * scene_height / 64, {.width = 64, .height = 64}));
    };
    features.push_back({"level_from_derivatives",
                        Tolerance::within(1),
                        {shrunk_by(1), shrunk_by(2), shrunk_by(4), shrunk_by(8)}});
    features.push_back({"level_bias", Tolerance::within(1),
                        varied(shrunk_by(2), {Shader::texture, Shader::bias}, set_shader)});
    // Elsewhere it is up to 0.043 low, and neighbouring levels differ by up to 175.
    const Scene shrunk = shrunk_by(2.5f);
    features.push_back({"level_between_powers", Tolerance::within(8),
                        varied(shrunk, {Shader::texture, Shader::bias}, set_shader), Api::opengl,
                        false});
    features.push_back(
        {"min_and_mip_filters", Tolerance::within(1), varied_up_to(shrunk, 3, [](Scene& s, int i) {
             s.textures.sampler = {.min_filter = static_cast<Filter>(i % 2),
                                   .mip_filter = static_cast<Filter>(i / 2),
                                   .min_lod = 1.375f};
             set_wrap(s, Wrap::repeat);
         })});
    features.push_back(
        {"level_clamp", Tolerance::within(1),
         varied(shrunk, {Vec2{0, 0.5f}, {0, 1}, {2.25f, 32}}, [](Scene& s, Vec2 lod) {
             s.textures.sampler.min_lod = lod.x;
             s.textures.sampler.max_lod = lod.y;
         })});

    // A floor that fills the view, and recedes towards the top.
    Scene floor = shrunk;
    floor.draws[0].state.topology = Topology::triangle_strip;
    floor.draws[0].mesh = {{{-1, -1, 0, 1}, {-0.3f, 0, 0, 0}},
                           {{1, -1, 0, 1}, {0.3f, 0.1f, 0, 0}},
                           {{-6, 6, 0, 6}, {-2.3f, 3, 0, 0}},
                           {{6, 6, 0, 6}, {1.3f, 3.6f, 0, 0}}};
    features.push_back({"level_in_perspective", Tolerance::within(8),
                        varied(floor, {Shader::texture, Shader::bias}, set_shader)});

    features.push_back(
        {"srgb_texture", Tolerance::within(1),
         varied(repeating(mapped(Shader::texture, 2.43f)),
                {Format::rgba8unorm, Format::rgba8unorm_srgb}, [](Scene& s, Format format) {
                    s.textures.image =
                        painted<Dimension::d2>({.width = 16, .height = 8, .format = format});
                })});

    Scene shadow = repeating(mapped(Shader::shadow, 2.43f));
    shadow.textures.image = Texture2D{{.width = 8, .height = 8, .format = Format::depth16unorm},
                                      conformance::Random{30}.bytes(128)};
    features.push_back(
        {"shadow", Tolerance::within(1),
         varied(shadow, {Compare::never, Compare::less, Compare::greater, Compare::always},
                [](Scene& s, Compare compare) { s.textures.compare = compare; })});
}

/// Each cell looks at one of the eight corners, so that it shows three faces and their edges.
void add_cubes(Features& features) {
    Scene scene{.draws = {},
                .textures = {.cube = painted<Dimension::cube>({.width = 4, .height = 4}),
                             .sampler = {.max_lod = 0}}};
    for (std::uint32_t i = 0; i < 8; ++i) {
        const Vec4 side{(i & 1U) != 0 ? 1 : -1, (i & 2U) != 0 ? 1 : -1, (i & 4U) != 0 ? 1 : -1, 0};
        scene.draws.push_back({sheet(Vec4{0.013f, 0.021f, 1, 0} * side, Vec4{2.03f, 0, 0, 0} * side,
                                     Vec4{0, 1.97f, 0, 0} * side),
                               {},
                               Shader::cube,
                               conformance::cell(i, 4, 2)});
    }
    features.push_back(
        {"cube_edges", Tolerance::within(1), varied_up_to(scene, Filter::linear, set_filter)});
}

}  // namespace

void add_sampling_features(Features& features) {
    add_addressing(features);
    add_filters(features);
    add_cubes(features);
}

}  // namespace quadrille::mesa
