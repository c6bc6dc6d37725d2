// Every way of reading every kind of texture, with levels given and with levels from derivatives.
#include <quadrille/math.hpp>
#include <quadrille/pipeline/compute.hpp>
#include <quadrille/shader/sampling.hpp>

#include "scene.hpp"

namespace quadrille::conformance {
namespace {

enum class Read : std::uint8_t {
    level,
    gradient,
    offset,
    gather,
    gather_blue,
    load,
    compare,
    gather_compare
};

/// The arguments of one read.
template <template <class> class S>
struct Probe {
    S<Vec3> at, dx, dy;
    S<float> level, reference;
    S<std::int32_t> layer;
};

constexpr std::uint32_t probe_rows = 40;

/// A picture of the texture and what lies around it, or a panorama of a cube. The level rises row
/// by row, so that some warps agree about it. In the last rows anything may be awkward.
DrawCall make_probes(bool cube) {
    Random random{40};
    std::vector<Probe<Plain>> probes;
    for (std::uint32_t y = 0; y < probe_rows; ++y) {
        for (std::uint32_t x = 0; x < results_per_row; ++x) {
            const Vec2 unit{to_float(x) / results_per_row, to_float(y) / 32};
            const float turn = unit.x * 6.3f, rise = unit.y * 3 - 1.5f;
            const float level = max(to_float(y) - 17, -1.0f) * 0.25f;
            const Vec3 across = Vec3{cos(turn), sin(turn), 0.3f} * (exp2(level) / 16);
            Probe<Plain> probe{
                cube ? Vec3{cos(turn), rise, sin(turn)}
                     : Vec3{unit * 2.5f - 0.75f, unit.x * 1.3f + unit.y * 0.6f - 0.4f},
                across,
                Vec3{-across.y, across.x, across.z} / to_float(1 + x / 3),
                level,
                unit.x * 1.2f - 0.1f,
                to_int(x / 13) - 1};
            if (y >= 32) {
                for (Vec3* v : {&probe.at, &probe.dx, &probe.dy}) {
                    for (std::size_t c = 0; c < 3; ++c)
                        (*v)[c] = random.seldom_awkward(4, (*v)[c] * random.between(-1, 1));
                }
                probe.level = random.seldom_awkward(4, random.between(-1, 5));
                probe.reference = random.seldom_awkward(4, probe.reference);
            }
            probes.push_back(probe);
        }
    }
    return {.attributes = Buffer(probes)};
}

template <Dimension D, class T>
struct Source {
    Texture<D, T> texture;
    Read read;
    Sampler sampler;
    ComparisonSampler comparison;
};

template <Dimension D, class V>
auto coordinate(const V& v) {
    if constexpr (D == Dimension::d1) {
        return v.x;
    } else if constexpr (detail::coordinate_count(D) == 2) {
        return v.xy();
    } else {
        return v;
    }
}

/// Does `source.read`, which must be one that this kind of texture allows.
template <template <class> class S, Dimension D, class T>
S<Vec<T, 4>> read_with(const Probe<S>& probe, const Source<D, T>& source, const auto&... layer) {
    const auto& [texture, read, sampler, comparison] = source;
    const auto at = coordinate<D>(probe.at);
    constexpr bool filters = std::same_as<T, float> && D != Dimension::multisampled;
    constexpr bool gathers =
        D != Dimension::d1 && D != Dimension::d3 && D != Dimension::multisampled;
    if constexpr (filters) {
        const Level level{probe.level};
        if (read == Read::level) return sample(texture, sampler, at, level, layer...);
        if (read == Read::gradient) {
            return sample(texture, sampler, at,
                          Gradient{coordinate<D>(probe.dx), coordinate<D>(probe.dy)}, layer...);
        }
        if constexpr (!detail::is_cube(D)) {
            if (read == Read::offset)
                return sample(texture, sampler, at, level, Offset{-8, 7, 3}, layer...);
        }
        if constexpr (gathers) {
            if (read == Read::gather_compare)
                return gather_compare(texture, comparison, at, probe.reference, layer...);
            if (read == Read::compare) {
                return S<Vec4>{
                    sample_compare(texture, comparison, at, probe.reference, level, layer...)};
            }
        }
    }
    if constexpr (gathers) {
        if (read == Read::gather) return gather<0>(texture, sampler, at, layer...);
        if (read == Read::gather_blue) return gather<2>(texture, sampler, at, layer...);
    }
    if constexpr (!detail::is_cube(D)) {
        if (read == Read::load)
            return load(texture, to_int(at * 9.0f), Level{to_int(probe.level)}, layer...);
    }
    throw std::logic_error{"This kind of texture cannot be read in that way."};
}

template <template <class> class S, Dimension D, class T>
S<Vec<T, 4>> read_probe(const Probe<S>& probe, const Source<D, T>& source) {
    if constexpr (detail::is_layered(D)) {
        return read_with(probe, source, Layer{probe.layer});
    } else {
        return read_with(probe, source);
    }
}

struct Reading {
    Read read = Read::level;
    SamplerDesc sampler{};
    Compare compare = Compare::less;
};

class SamplingCases {
public:
    explicit SamplingCases(Corpus& corpus) : corpus_{corpus} {}

    /// One case, with an output for each reading.
    template <Dimension D, class T>
    void add(const std::string& name, const Texture<D, T>& texture,
             const std::vector<Reading>& readings) {
        const DrawCall& call = detail::is_cube(D) ? directions_ : places_;
        corpus_.push_back({name, [=](Variant variant) {
                               Outputs outputs;
                               for (const Reading& reading : readings)
                                   outputs.push_back(probe(texture, reading, call, variant));
                               return outputs;
                           }});
    }

private:
    template <Dimension D, class T>
    static AnyTexture probe(const Texture<D, T>& texture, const Reading& reading,
                            const DrawCall& call, Variant variant) {
        const Source<D, T> source{texture, reading.read, Sampler{reading.sampler},
                                  ComparisonSampler{reading.compare, reading.sampler}};
        const auto results = Buffer<Vec<T, 4>>::zeros(probe_rows * results_per_row);
        if (variant.wide) {
            capture(results, call, read_probe<Wide, D, T>, source);
        } else {
            capture(results, call, read_probe<Plain, D, T>, source);
        }
        return as_image(results, std::same_as<T, float> ? Format::rgba32float : Format::rgba32uint);
    }

    Corpus& corpus_;
    DrawCall places_ = make_probes(false);
    DrawCall directions_ = make_probes(true);
};

/// Any bits at all: NaNs, infinities and subnormals too, where the format has them.
template <class T, Dimension D = Dimension::d2>
Texture<D, T> noise(Format format, TextureDesc desc = {.width = 9, .height = 6}) {
    desc.format = format;
    desc.levels = all_levels;
    const Texture<D, T> texture{desc};
    Random random{static_cast<std::uint32_t>(format)};
    for (std::uint32_t i = 0; i < texture.levels(); ++i) {
        Texture<D, T> level = texture.level(i);
        level.write(random.bytes(level.read().size()));
    }
    return texture;
}

SamplerDesc wrapping(Wrap u, Wrap v, Wrap w, Filter filter = Filter::linear) {
    return {"", filter, filter, filter, u, v, w};
}

const std::array<std::pair<const char*, Wrap>, 3> wraps{
    {{"_clamp", Wrap::clamp}, {"_repeat", Wrap::repeat}, {"_mirror", Wrap::mirror}}};
const SamplerDesc mixed = wrapping(Wrap::repeat, Wrap::mirror, Wrap::clamp);

template <Dimension D>
void add_modes(SamplingCases& cases, const std::string& kind, const TextureDesc& desc) {
    const std::string name = "sampling/" + kind;
    const Texture<D> texture = painted<D>(desc);
    for (const auto& [suffix, wrap] : wraps) {
        cases.add(name + suffix, texture,
                  {{Read::level, wrapping(wrap, wrap, wrap)},
                   {Read::level, wrapping(wrap, wrap, wrap, Filter::nearest)}});
        if (detail::is_cube(D)) break;
    }
    cases.add(name + "_gradient", texture, {{Read::gradient, mixed}});
    if (!detail::is_cube(D)) {
        cases.add(name + "_offset", texture, {{Read::offset, mixed}});
        cases.add(name + "_load", texture, {{Read::load}});
    }
    if (D != Dimension::d1 && D != Dimension::d3) {
        cases.add(name + "_gather", texture, {{Read::gather, mixed}, {Read::gather_blue}});
        if (desc.format != Format::rgba8unorm) return;
        cases.add(name.substr(0, name.rfind('_')) + "_depth16unorm_compare",
                  noise<float, D>(Format::depth16unorm, desc),
                  {{Read::compare}, {Read::gather_compare}});
    }
}

void add_kinds(SamplingCases& cases) {
    for (const Format format : {Format::rgba8unorm, Format::rgba32float}) {
        const std::string f{name_of(format)};
        add_modes<Dimension::d1>(cases, "1d_" + f, {.width = 11, .format = format});
        add_modes<Dimension::d2>(cases, "2d_" + f, {.width = 16, .height = 8, .format = format});
        add_modes<Dimension::d2>(cases, "2d_odd_" + f,
                                 {.width = 11, .height = 7, .format = format});
        add_modes<Dimension::d2_array>(cases, "array_" + f,
                                       {.width = 8, .height = 6, .layers = 3, .format = format});
        add_modes<Dimension::d3>(cases, "3d_" + f,
                                 {.width = 8, .height = 5, .depth = 6, .format = format});
        add_modes<Dimension::cube>(cases, "cube_" + f, {.width = 8, .height = 8, .format = format});
        add_modes<Dimension::cube_array>(cases, "cube_array_" + f,
                                         {.width = 5, .height = 5, .layers = 2, .format = format});
    }
    cases.add("sampling/multisampled_load",
              painted<Dimension::multisampled>({.width = 9, .height = 7}), {{Read::load}});
}

void add_samplers(SamplingCases& cases) {
    const auto texture = painted<Dimension::d2>({.width = 16, .height = 16});
    for (std::uint8_t i = 0; i < 8; ++i) {
        std::string name = "sampling/min_mag_mip";
        SamplerDesc desc = mixed;
        unsigned bits = i;
        for (Filter* filter : {&desc.min_filter, &desc.mag_filter, &desc.mip_filter}) {
            *filter = static_cast<Filter>(bits & 1U);
            name += *filter == Filter::linear ? "_linear" : "_nearest";
            bits >>= 1U;
        }
        cases.add(name, texture, {{Read::level, desc}, {Read::gradient, desc}});
    }
    std::vector<Reading> comparisons;
    for (std::uint8_t i = 0; i < 8; ++i) comparisons.push_back({Read::compare, {}, Compare{i}});
    cases.add("sampling/comparisons", noise<float>(Format::depth16unorm), comparisons);
    cases.add(
        "sampling/lod_clamp", texture,
        {{Read::level, {.min_lod = 0.6f, .max_lod = 2.3f}}, {Read::gradient, {.max_lod = 0}}});
    cases.add("sampling/level_view", texture.level(1, 2), {{Read::level}, {Read::load}});
    for (const std::uint32_t most : {2U, 5U, 16U}) {
        cases.add("sampling/anisotropy_" + std::to_string(most), texture,
                  {{Read::gradient, {.wrap_u = Wrap::repeat, .max_anisotropy = most}}});
    }
}

void add_formats(SamplingCases& cases, Corpus& corpus) {
    const std::vector<Reading> unfiltered{{Read::load}, {Read::gather, mixed}};
    for (std::size_t i = 0; i < format_count; ++i) {
        const auto format = static_cast<Format>(i);
        const std::string name = "format/" + std::string{name_of(format)};
        if (reads_of(format) == Reads::uints) {
            cases.add(name + "_read", noise<std::uint32_t>(format), unfiltered);
        } else if (reads_of(format) == Reads::ints) {
            cases.add(name + "_read", noise<std::int32_t>(format), unfiltered);
        } else {
            const Texture2D texture = noise<float>(format);
            cases.add(
                name + "_read", texture,
                {{Read::level, mixed}, {name_of(format)[0] == 'd' ? Read::compare : Read::load}});
            if (name.ends_with("stencil8")) {
                cases.add(name + "_read_stencil", texture.stencil(), unfiltered);
                continue;
            }
            corpus.push_back({name + "_mips", [format](Variant) {
                                  Texture2D chain =
                                      noise<float>(format, {.width = 44, .height = 18});
                                  chain.generate_mips();
                                  Outputs levels;
                                  for (std::uint32_t n = 1; n < chain.levels(); ++n)
                                      levels.push_back(chain.level(n));
                                  return levels;
                              }});
        }
    }
    corpus.push_back({"sampling/mips_3d_cube", [](Variant) {
                          Texture3D volume{{.width = 9, .height = 6, .depth = 5, .levels = 3},
                                           Random{41}.bytes(9 * 6 * 5 * 4)};
                          auto cube = noise<float, Dimension::cube>(Format::rgba16float,
                                                                    {.width = 10, .height = 10});
                          volume.generate_mips();
                          cube.generate_mips();
                          return Outputs{volume.level(1), volume.level(2), cube.level(2)};
                      }});
}

/// A floor that runs to the horizon, where derivatives choose every level.
void add_floors(Corpus& corpus) {
    const Mesh floor{{{-1.5f, -1, 0, 1}, {-0.4f, 0, 1, 0}},
                     {{1.5f, -1.2f, 0, 1}, {0.5f, 0.1f, 1, 0}},
                     {{-40, 19, 0, 20}, {-11, 14, -6, 0}},
                     {{40, 17, 0, 20}, {9, 16, 3, 0}}};
    const Draw draw{call_for(floor), {.topology = Topology::triangle_strip}, Program::textured};
    const auto add = [&](const std::string& name, Show show, const TextureDesc& desc,
                         const SamplerDesc& sampler) {
        add_scene(corpus, "sampling/floor_" + name,
                  {.draws = {draw},
                   .colors = {Format::rgba16unorm},
                   .uniforms = {show, painted<Dimension::d2>(desc),
                                painted<Dimension::cube>({.width = 64, .height = 64}),
                                Sampler{sampler}}});
    };
    const TextureDesc square{.width = 32, .height = 32};
    for (const auto& [suffix, wrap] : wraps) {
        const SamplerDesc sampler = wrapping(wrap, wrap, wrap);
        for (const Format format : {Format::rgba8unorm, Format::rgba8unorm_srgb}) {
            add(std::string{name_of(format)} + suffix, Show::texture,
                {.width = 32, .height = 32, .format = format}, sampler);
        }
        add(std::string{"odd"} + suffix, Show::texture, {.width = 37, .height = 21}, sampler);
    }
    add("nearest", Show::texture, square,
        wrapping(Wrap::repeat, Wrap::repeat, {}, Filter::nearest));
    add("anisotropic", Show::texture, square,
        {.wrap_u = Wrap::repeat, .wrap_v = Wrap::repeat, .max_anisotropy = 8});
    add("bias", Show::biased_texture, square, mixed);
    add("cube", Show::cube, square, {});
}

}  // namespace

void add_sampling_cases(Corpus& corpus) {
    SamplingCases cases{corpus};
    add_kinds(cases);
    add_samplers(cases);
    add_formats(cases, corpus);
    add_floors(corpus);
}

}  // namespace quadrille::conformance
