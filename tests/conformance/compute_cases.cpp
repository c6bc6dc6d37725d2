// Shaders that draw nothing: vertex formats, buffers, storage and recorded commands.
#include <quadrille/math.hpp>
#include <quadrille/pipeline/command_list.hpp>

#include "scene.hpp"

namespace quadrille::conformance {
namespace {

constexpr std::uint32_t item_count = 12 * results_per_row;

template <class V>
struct Fetched {
    V value;
};

template <class V>
auto fetched(const Fetched<V>& in) {
    if constexpr (FloatOperand<V>) {
        return in.value;
    } else {
        return to_uint(in.value);
    }
}

/// Reads random bytes, unaligned, as four `T`s.
template <class T>
Outputs fetch(VertexFormat format, Variant variant) {
    using V = Vec<T, 4>;
    const Buffer bytes(Random{static_cast<std::uint32_t>(format)}.bytes(item_count * 17 + 3));
    const DrawCall call{.count = item_count,
                        .attributes = Attribute{bytes, format, /*offset=*/3, /*stride=*/17}};
    const auto results = Buffer<decltype(fetched<V>({}))>::zeros(item_count);
    if (variant.wide) {
        capture(results, call, fetched<Wide<V>>);
    } else {
        capture(results, call, fetched<V>);
    }
    return {as_image(results, FloatOperand<V> ? Format::rgba32float : Format::rgba32uint)};
}

void add_vertex_formats(Corpus& corpus) {
    // In the order of `VertexFormat`.
    // clang-format off
    constexpr auto names = std::to_array<std::string_view>({
        "uint8", "uint8x2", "uint8x4", "sint8", "sint8x2", "sint8x4",
        "unorm8", "unorm8x2", "unorm8x4", "snorm8", "snorm8x2", "snorm8x4",
        "uint16", "uint16x2", "uint16x4", "sint16", "sint16x2", "sint16x4",
        "unorm16", "unorm16x2", "unorm16x4", "snorm16", "snorm16x2", "snorm16x4",
        "float16", "float16x2", "float16x4", "float32", "float32x2", "float32x3", "float32x4",
        "uint32", "uint32x2", "uint32x3", "uint32x4", "sint32", "sint32x2", "sint32x3", "sint32x4",
        "unorm10_10_10_2", "snorm10_10_10_2", "unorm8x4_bgra",
        "bool8", "bool8x2", "bool8x3", "bool8x4"});
    // clang-format on
    static_assert(names.size() == static_cast<std::size_t>(VertexFormat::bool8x4) + 1);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto run = names[i].starts_with("uint")   ? fetch<std::uint32_t>
                         : names[i].starts_with("sint") ? fetch<std::int32_t>
                         : names[i].starts_with("bool") ? fetch<bool>
                                                        : fetch<float>;
        corpus.push_back({"vertex_format/" + std::string{names[i]}, [run, i](Variant variant) {
                              return run(static_cast<VertexFormat>(i), variant);
                          }});
    }
}

template <class T>
struct Painting {
    Buffer<Vec4> colors;
    StorageTexture<Dimension::d2, T> target;
};

/// The grid overhangs both the colours and the target.
template <template <class> class S, class T>
void paint_texel(const S<UVec2>& at, const Painting<T>& painting) {
    const S<Vec4> color = painting.colors[at.y * 32U + at.x];
    if constexpr (std::same_as<T, float>) {
        painting.target.store(at, color);
    } else if constexpr (std::same_as<T, std::uint32_t>) {
        painting.target.store(at, to_uint(color * 300.0f));
    } else {
        painting.target.store(at, to_int(color * 200.0f));
    }
}

template <class T>
Outputs store_texels(Format format, const Buffer<Vec4>& colors, Variant variant) {
    const Texture<Dimension::d2, T> target{{.width = 31, .height = 25, .format = format}};
    const Painting<T> painting{colors, target};
    if (variant.wide) {
        dispatch({32, 26}, paint_texel<Wide, T>, painting);
    } else {
        dispatch({32, 26}, paint_texel<Plain, T>, painting);
    }
    return {target};
}

void add_storage_textures(Corpus& corpus) {
    Random random{50};
    std::vector<Vec4> values(item_count);
    for (std::uint32_t i = 0; i < item_count * 4; ++i)
        values[i / 4][i % 4] = random.seldom_awkward(4, to_float(i) / 2000 - 0.25f);
    const Buffer colors(values);
    for (const Format format : color_formats()) {
        const Reads reads = reads_of(format);
        const auto run = reads == Reads::uints  ? store_texels<std::uint32_t>
                         : reads == Reads::ints ? store_texels<std::int32_t>
                                                : store_texels<float>;
        corpus.push_back({"format/" + std::string{name_of(format)} + "_store",
                          [=](Variant variant) { return run(format, colors, variant); }});
    }
}

struct Tallies {
    Storage<std::uint32_t> bins;
    StorageTexture<Dimension::d3> volume;
};

/// Each row of bins gets atomics of one kind, whose order does not matter.
template <template <class> class S>
void tally(const S<UVec3>& at, const Tallies& tallies) {
    const S<std::uint32_t> index = (at.z * 11U + at.y) * 23U + at.x;
    const S<std::uint32_t> value = index * index * 2654435761U;
    const S<std::uint32_t> bin = value >> 26U;
    tallies.bins.atomic_add(bin, value);
    tallies.bins.atomic_sub(bin, index);
    tallies.bins.atomic_min(bin + 64U, value);
    tallies.bins.atomic_max(bin + 128U, value);
    tallies.bins.atomic_and(bin + 192U, value | 0x7777'7777U);
    tallies.bins.atomic_or(bin + 256U, value & 0x1111'1111U);
    tallies.bins.atomic_xor(bin + 320U, value);
    // These have an element each, and most fall beyond the end.
    const S<std::uint32_t> own = index + 384U;
    const auto old = tallies.bins.atomic_exchange(own, value);
    branch(index % 3U == 0U, [&] { tallies.bins.atomic_compare_exchange(own, value, ~old); });
    tallies.volume.store(at, S<Vec4>{to_float(at) / 20.0f, 1});
}

Outputs run_tallies(Variant variant) {
    const Buffer bins(std::vector<std::uint32_t>(item_count, 0x8765'4321));
    const Texture3D volume{{.width = 20, .height = 10, .depth = 9, .format = Format::rgba16float}};
    if (variant.wide) {
        dispatch({23, 11, 9}, tally<Wide>, Tallies{bins, volume});
    } else {
        dispatch({23, 11, 9}, tally<Plain>, Tallies{bins, volume});
    }
    return {as_image(bins, Format::rgba8unorm), volume};
}

template <template <class> class S>
struct Overdraw {
    struct Corner {
        S<Vec4> position;
    };
    static Corner vertex(const Corner& in) { return in; }
    /// Hidden fragments count, but helper lanes and discarded ones do not.
    static S<Vec4> fragment(const Corner& in, const Storage<std::uint32_t>& counts,
                            Discard discard) {
        const S<UVec2> pixel = to_uint(in.position.xy());
        discard(pixel.x % 8U == 0U);
        counts.atomic_add(pixel.y * results_per_row + pixel.x, 0x0810'2030U);
        return S<Vec4>{in.position.z};
    }
};

/// Counts fragments into a buffer while drawing into one level of one layer, then copies.
Outputs run_commands(const DrawCall& call, Variant variant) {
    using Counts = Storage<std::uint32_t>;
    const Pipeline<Counts> pipeline =
        variant.wide ? Pipeline<Counts>{Overdraw<Wide>::vertex, Overdraw<Wide>::fragment}
                     : Pipeline<Counts>{Overdraw<Plain>::vertex, Overdraw<Plain>::fragment};
    const auto counts = Buffer<std::uint32_t>::zeros(results_per_row * 70);
    const Texture2DArray layers{{.width = 128, .height = 140, .layers = 2, .levels = 3}};
    const Texture2D target = layers.layer(1).level(1);

    CommandList list;
    list.write(counts, 5, {0xff00'00ffU, 0xff00'ff00U});
    list.render({.colors = {{target}}, .depth = DepthAttachment{}},
                [&](RenderPass& pass) { pass.draw(pipeline, call, counts); });
    list.copy(TextureSlice{target, {.width = 30, .height = 20}},
              TextureSlice{target, {.x = 9, .y = 7}});
    list.generate_mips(layers.layer(1).level(1, 2));
    submit(list);
    submit(list);
    return {as_image(counts, Format::rgba8unorm), target, layers.level(2)};
}

}  // namespace

void add_compute_cases(Corpus& corpus) {
    add_vertex_formats(corpus);
    add_storage_textures(corpus);
    corpus.push_back({"compute/atomics", run_tallies});
    corpus.push_back(
        {"compute/command_list", [call = call_for(scatter(51, 24, 3, 0.7f))](Variant variant) {
             return run_commands(call, variant);
         }});
}

}  // namespace quadrille::conformance
