// Filtering, against a double-precision sampler on seeded random textures, samplers and points.
#include <algorithm>
#include <array>

#include "probes.hpp"

namespace quadrille {
namespace {

using enum Dimension;
using reference::Color, reference::Reader;

constexpr std::array filtered_formats{
    Format::rgba8unorm, Format::rgba8unorm_srgb, Format::bgra8unorm,   Format::r8unorm,
    Format::rg8snorm,   Format::rgba16float,     Format::rgba16unorm,  Format::r16float,
    Format::r32float,   Format::rgba32float,     Format::rgb10a2unorm, Format::depth32float};

/// 8-bit unorm formats are filtered in 16-bit fixed point, up to four mixes deep.
double tolerance_for(Format format) {
    return name_of(format).ends_with("8unorm") ? 0x1p-13 : 0x1p-16;
}

constexpr bool is_cube(Dimension d) { return d == cube || d == cube_array; }

template <Dimension D, class V>
auto coordinate(const V& v) {
    if constexpr (D == d1) {
        return v.x;
    } else if constexpr (D == d2 || D == d2_array) {
        return v.xy();
    } else {
        return v;
    }
}

/// Calls `read` with the probe's coordinate, then whichever of its layer and the offset apply.
template <Dimension D, class P, class Read>
auto with_arguments(const P& probe, Offset offset, const Read& read) {
    if constexpr (D == cube) {
        return read(probe.at);
    } else if constexpr (D == cube_array) {
        return read(probe.at, Layer{probe.layer});
    } else if constexpr (D == d2_array) {
        return read(probe.at.xy(), Layer{probe.layer}, offset);
    } else {
        return read(coordinate<D>(probe.at), offset);
    }
}

/// Everything that a test varies, from one seed.
struct Trial {
    Trial(Dimension dimension, Format format, uint32_t seed) : random{seed} {
        const auto size = [&](int32_t most) {
            return random.between(0, 2) == 0 ? 1U << random.between(0, 4)
                                             : to_uint(random.between(1, most));
        };
        desc = {.width = size(21), .format = format, .levels = seed % 4 == 0 ? 1 : all_levels};
        desc.height = dimension == d1 ? 1 : is_cube(dimension) ? desc.width : size(21);
        desc.depth = dimension == d3 ? size(7) : 1;
        desc.layers = dimension == d2_array || dimension == cube_array ? 3 : 1;

        const auto filter = [&] {
            return random.between(0, 2) == 0 ? Filter::nearest : Filter::linear;
        };
        const auto wrap = [&] { return static_cast<Wrap>(random.between(0, 2)); };
        sampler = {{}, filter(), filter(), filter(), wrap(), wrap(), wrap()};
        if (seed % 3 == 0) sampler.wrap_v = sampler.wrap_w = sampler.wrap_u;
        if (seed % 5 == 0) {
            sampler.min_lod = random.number(0, 1);
            sampler.max_lod = random.number(1, 3);
        }
        if (seed % 2 == 1 && !is_cube(dimension))
            offset = {random.between(-8, 7), random.between(-8, 7), random.between(-8, 7)};

        for (int i = 0; i < 100; ++i) {
            // The first half keeps near the middle, so that whole warps stay clear of the edges.
            const Vec3 at = is_cube(dimension) ? direction()
                            : i < 50           ? 0.25f + 0.5f * Vec3{unit(), unit(), unit()}
                                               : 6.0f * Vec3{unit(), unit(), unit()} - 3.0f;
            probes.push_back({at, step(), step(), random.number(-1, i < 50 ? 1 : 5),
                              random.number(0, 1), random.between(-1, 3)});
        }
    }

    /// Often on a coarse grid, which hits texel centres and boundaries exactly.
    float unit() {
        return random.between(0, 3) == 0 ? to_float(random.between(0, 8)) / 8 : random.number(0, 1);
    }

    /// Its largest component is a power of two, so that dividing by that is exact.
    Vec3 direction() {
        Vec3 v = 2.0f * Vec3{unit(), unit(), unit()} - 1.0f;
        const uint32_t face = random.bits() % 6;
        v[face / 2] = face % 2 == 0 ? 1 : -1;
        return ldexp(v, IVec3{random.between(-3, 3)});
    }

    Vec3 step() {
        const Vec3 v{random.number(-1, 1), random.number(-1, 1), random.number(-1, 1)};
        return ldexp(v, IVec3{random.between(-5, 0)});
    }

    [[nodiscard]] Reader reader(const reference::Texture& model, const Probe<Plain>& probe) const {
        return {model, sampler, probe.layer, {offset.x, offset.y, offset.z}};
    }

    Random random;
    TextureDesc desc;
    SamplerDesc sampler;
    Offset offset;
    Probes probes;
};

void for_each_trial(Dimension dimension, std::span<const Format> formats, uint32_t trials,
                    const std::function<void(Trial&)>& check) {
    uint32_t seed = 0;
    for (const Format format : formats) {
        for (uint32_t i = 0; i < trials && !testing::Test::HasFailure(); ++i) {
            Trial trial{dimension, format, ++seed};
            SCOPED_TRACE(testing::Message()
                         << "seed " << seed << ", " << name_of(format) << ' ' << trial.desc.width
                         << 'x' << trial.desc.height << 'x' << trial.desc.depth);
            check(trial);
        }
    }
}

template <Dimension D>
void check_levels() {
    for_each_trial(D, filtered_formats, 24, [](Trial& trial) {
        Texture<D> texture = random_texture<D>(trial.desc, trial.random);
        if (texture.levels() > 2 && trial.random.between(0, 3) == 0) texture = texture.level(1, 2);
        const reference::Texture model = model_of(texture);
        const Sampler sampler{trial.sampler};
        const auto results = look_at_all(trial.probes, [&](const auto& p) {
            return with_arguments<D>(p, trial.offset, [&](const auto&... arguments) {
                return sample(texture, sampler, arguments..., Level{p.level});
            });
        });
        expect_close(trial.probes, results, tolerance_for(trial.desc.format),
                     [&](const Probe<Plain>& p) {
                         return trial.reader(model, p).sample(as_point(p.at), p.level);
                     });
    });
}

TEST(Sampling, Lines) { check_levels<d1>(); }
TEST(Sampling, Images) { check_levels<d2>(); }
TEST(Sampling, Arrays) { check_levels<d2_array>(); }
TEST(Sampling, Volumes) { check_levels<d3>(); }
TEST(Sampling, Cubes) { check_levels<cube>(); }
TEST(Sampling, CubeArrays) { check_levels<cube_array>(); }

template <Dimension D>
void check_gradients() {
    // Each level holds its own number, so that a trilinear read returns the level it chose.
    for_each_trial(D, std::array{Format::r32float}, 30, [](Trial& trial) {
        const Texture<D> texture{trial.desc};
        for (uint32_t i = 0; i < texture.levels(); ++i) texture.level(i).fill(Vec4{i});
        const reference::Texture model = model_of(texture);
        trial.sampler.mip_filter = Filter::linear;
        const Sampler sampler{trial.sampler};
        const auto results = look_at_all(trial.probes, [&](const auto& p) {
            return sample(texture, sampler, coordinate<D>(p.at),
                          Gradient{coordinate<D>(p.dx), coordinate<D>(p.dy)});
        });
        expect_close(trial.probes, results, 1.0 / 64, [&](const Probe<Plain>& p) {
            const Reader reader = trial.reader(model, p);
            const reference::Point at = as_point(p.at);
            return reader.sample(at, reader.level_for(at, as_point(p.dx), as_point(p.dy)));
        });
    });
}

TEST(Sampling, GradientsChooseTheLevel) {
    check_gradients<d1>();
    check_gradients<d2>();
    check_gradients<d3>();
    check_gradients<cube>();
}

TEST(Sampling, AnisotropyAveragesAlongTheLongerAxis) {
    for_each_trial(d2, std::array{Format::rgba8unorm, Format::rgba32float}, 24, [](Trial& trial) {
        const Texture2D texture = random_texture<d2>(trial.desc, trial.random);
        const reference::Texture model = model_of(texture);
        SamplerDesc& desc = trial.sampler;
        desc.min_filter = desc.mag_filter = desc.mip_filter = Filter::linear;
        desc.max_anisotropy = to_uint(trial.random.between(2, 20));
        trial.probes[0].dx = {};
        trial.probes[1].dx = trial.probes[1].dy = {};
        const Sampler sampler{desc};
        const auto results = look_at_all(trial.probes, [&](const auto& p) {
            return sample(texture, sampler, p.at.xy(), Gradient{p.dx.xy(), p.dy.xy()},
                          trial.offset);
        });
        // The level is approximate.
        expect_close(trial.probes, results, 1.0 / 64, [&](const Probe<Plain>& p) {
            return trial.reader(model, p).sample_footprint(as_point(p.at), as_point(p.dx),
                                                           as_point(p.dy));
        });
    });
}

template <Dimension D>
void check_gathers(Wrap wrap) {
    for_each_trial(D, filtered_formats, 6, [&](Trial& trial) {
        trial.sampler.wrap_u = trial.sampler.wrap_v = wrap;
        const Texture<D> texture = random_texture<D>(trial.desc, trial.random);
        const reference::Texture model = model_of(texture);
        const Sampler sampler{trial.sampler};
        const size_t channel = trial.random.between(0, 2) == 0 ? 3 : 0;
        const auto results = look_at_all(trial.probes, [&](const auto& p) {
            return with_arguments<D>(p, trial.offset, [&](const auto&... arguments) {
                return channel == 0 ? gather(texture, sampler, arguments...)
                                    : gather<3>(texture, sampler, arguments...);
            });
        });
        expect_close(trial.probes, results, 0x1p-16, [&](const Probe<Plain>& p) {
            return trial.reader(model, p).gather(as_point(p.at), channel);
        });
    });
}

TEST(Sampling, GathersWithRepeat) { check_gathers<d2_array>(Wrap::repeat); }
TEST(Sampling, GathersWithClamp) { check_gathers<d2_array>(Wrap::clamp); }
TEST(Sampling, GathersWithMirror) { check_gathers<d2_array>(Wrap::mirror); }
TEST(Sampling, GathersFromCubes) { check_gathers<cube>(Wrap::clamp); }

enum class Comparing { sample, gather };

template <Dimension D, Comparing How>
void check_comparisons() {
    for_each_trial(D, std::array{Format::depth32float, Format::depth16unorm}, 32, [](Trial& trial) {
        const Texture<D> texture = random_texture<D>(trial.desc, trial.random);
        const reference::Texture model = model_of(texture);
        const auto compare = static_cast<Compare>(trial.random.between(0, 7));
        const ComparisonSampler sampler{compare, trial.sampler};
        // Some references equal a texel.
        for (size_t i = 0; trial.desc.format == Format::depth32float && i < 100; i += 3)
            trial.probes[i].reference = static_cast<float>(model.levels[0].texels[0][0]);

        const auto results = look_at_all(trial.probes, [&](const auto& p) {
            return with_arguments<D>(p, trial.offset, [&](const auto& at, const auto&... rest) {
                if constexpr (How == Comparing::gather) {
                    return gather_compare(texture, sampler, at, p.reference, rest...);
                } else {
                    return Vec4{1, 0, 0, 0} * sample_compare(texture, sampler, at, p.reference,
                                                             rest..., Level{p.level});
                }
            });
        });
        expect_close(trial.probes, results, 0x1p-16, [&](const Probe<Plain>& p) {
            Reader reader = trial.reader(model, p);
            reader.compare = compare;
            reader.reference = p.reference;
            return How == Comparing::gather ? reader.gather(as_point(p.at), 0)
                                            : Color{reader.sample(as_point(p.at), p.level)[0]};
        });
    });
}

TEST(Sampling, ComparesBeforeFiltering) {
    check_comparisons<d2, Comparing::sample>();
    check_comparisons<cube_array, Comparing::sample>();
}

TEST(Sampling, GathersComparisons) { check_comparisons<d2_array, Comparing::gather>(); }

template <Dimension D>
void check_loads() {
    for_each_trial(D, filtered_formats, 3, [](Trial& trial) {
        const Texture<D> texture = random_texture<D>(trial.desc, trial.random);
        const reference::Texture model = model_of(texture);
        const Vec3 size{texture.width(), texture.height(), texture.depth()};
        for (Probe<Plain>& p : trial.probes) {
            p.at = floor(p.at * size * 0.7f) * Vec3{1, D == d1 ? 0 : 1, D == d3 ? 1 : 0};
            p.level = round(p.level);
            if (D != d2_array) p.layer = to_int(p.at.z);
        }
        const auto results = look_at_all(trial.probes, [&](const auto& p) {
            return with_arguments<D>(p, {}, [&](const auto& at, const auto&... rest) {
                return load(texture, to_int(at), rest..., Level{to_int(p.level)});
            });
        });
        expect_close(trial.probes, results, 0x1p-23, [&](const Probe<Plain>& p) {
            if (p.level < 0 || p.level >= to_float(texture.levels())) return Color{};
            const reference::MipLevel& level = model.levels[to_uint(p.level)];
            const IVec3 at{to_int(p.at.xy()), p.layer};
            const bool inside =
                all(at >= 0 && at < IVec3{level.size[0], level.size[1], level.size[2]});
            return inside ? level.at(at.x, at.y, at.z) : Color{};
        });
    });
}

TEST(Sampling, LoadsAreZeroOutsideTheTexture) {
    check_loads<d1>();
    check_loads<d2_array>();
    check_loads<d3>();
}

}  // namespace
}  // namespace quadrille
