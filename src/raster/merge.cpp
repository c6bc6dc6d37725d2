#include "raster/merge.hpp"

#include "raster/blend.hpp"

namespace quadrille::detail {
namespace {

// As with formats, the commonest blends are constants that the one kernel is specialised for.
template <const Blend& Known>
struct KnownTarget {
    static constexpr ColorTarget value{Known};
    static constexpr const ColorTarget& get(const ColorTarget& /*actual*/) { return value; }
};

struct AnyTarget {
    static const ColorTarget& get(const ColorTarget& actual) { return actual; }
};

constexpr Blend no_blend{};

/// The bits of a texel that a write mask protects.
Texel protected_bits(const Packing& packing, WriteMask mask) {
    const std::array written{mask.red, mask.green, mask.blue, mask.alpha};
    Texel bits{};
    for (std::size_t c = 0; c < 4; ++c) {
        if (!written[c])
            bits[packing.channels[c].word()] |= packing.channels[c].max()
                                                << packing.channels[c].shift();
    }
    return bits;
}

/// Normalised formats clamp what goes into a blend; float formats do not.
template <class V>
V in_range(const Packing& packing, const V& color) {
    switch (packing.encoding) {
        case Encoding::unorm:
        case Encoding::srgb: return saturate(color);
        case Encoding::snorm: return select(equal(color, color), clamp(color, -1.0f, 1.0f), 0.0f);
        default: return color;
    }
}

Color<> load_color(const std::array<const Row*, 4>& rows, std::size_t group) {
    const auto component = [&](std::size_t c) {
        return load_floats(rows[c]->data() + group * Group::size);
    };
    return {component(0), component(1), component(2), component(3)};
}

template <class Format, class Target, std::size_t Samples>
[[gnu::flatten]] void merge(const ColorMerge& shared_job, const FragmentBatch& batch) {
    const ColorMerge job = shared_job;  // A local copy, which the stores below cannot alias.
    const Format format = Format::from(job.packing);
    const Packing& packing = format.get();
    const ColorTarget& target = Target::get(job.target);
    const bool blends = !std::is_same_v<Target, KnownTarget<no_blend>> &&
                        (!std::is_same_v<Target, AnyTarget> || target.blend != no_blend);
    const bool masks = std::is_same_v<Target, AnyTarget> && target.write_mask != WriteMask{};
    // It is a weighted mean, and an error in its last place cannot reach the next code.
    constexpr Range blended_range =
        std::is_same_v<Target, KnownTarget<alpha_blend>> ? Range::zero_to_one : Range::any;

    for_each_site<std::is_same_v<Target, KnownTarget<no_blend>>>(batch, [&](std::size_t group,
                                                                            const auto& site) {
        const Color<> source = load_color(job.source, group);
        const Words<> unblended = blends ? Words<>{} : encode_as(format, source);
        const auto merge_sample = [&](std::size_t sample) {
            Plane* planes = job.planes + sample;
            const Words<> old = several<4>([&](std::size_t w) {
                return w < packing.words() && (blends || masks) ? site.load(planes[w * Samples])
                                                                : 0;
            });
            const auto blended = [&] {
                const BlendInputs inputs{in_range(packing, source),
                                         in_range(packing, load_color(job.second_source, group)),
                                         decode_as(format, old), job.constant};
                return encode_as(format, blend(target.blend, inputs), blended_range);
            };
            const Words<> words = blends ? blended() : unblended;
            repeat<4>([&](std::size_t w) {
                if (w >= packing.words()) return;
                site.store(
                    planes[w * Samples],
                    masks ? words[w] ^ ((words[w] ^ old[w]) & job.protected_bits[w]) : words[w],
                    batch.coverage[sample][group]);
            });
        };
        for (std::size_t sample = 0; sample < Samples; ++sample) merge_sample(sample);
    });
}

template <class Format, std::size_t Samples, const Blend&... Common>
ColorMerge::Kernel choose_blend(const ColorTarget& target) {
    ColorMerge::Kernel kernel = merge<Format, AnyTarget, Samples>;
    if (target.write_mask == WriteMask{})
        ((kernel = target.blend == Common ? merge<Format, KnownTarget<Common>, Samples> : kernel),
         ...);
    return kernel;
}

template <std::size_t Samples>
ColorMerge::Kernel choose_kernel(const Packing& packing, const ColorTarget& target) {
    ColorMerge::Kernel kernel = nullptr;
    const auto choose = [&]<class Source>(Source /*format*/) {
        kernel = choose_blend<Source, Samples, no_blend, alpha_blend, premultiplied_blend,
                              additive_blend>(target);
    };
    using enum Format;
    if constexpr (Samples == 1) {
        with_packing<rgba8unorm, bgra8unorm, rgba8unorm_srgb, rgba16float, rgba32float,
                     rgb10a2unorm, rg11b10ufloat>(packing, choose);
    } else {
        with_packing<rgba8unorm, bgra8unorm, rgba8unorm_srgb, rgba16float>(packing, choose);
    }
    return kernel;
}

}  // namespace

ColorMerge::ColorMerge(Tile& tile, const Framebuffer& framebuffer, const DrawState& state,
                       std::size_t attachment, const Row* outputs)
    : planes{tile.color(attachment)},
      packing{framebuffer.colors[attachment]},
      target{state.pipeline->target(attachment)},
      protected_bits{detail::protected_bits(packing, target.write_mask)},
      constant{in_range(packing, state.blend_constant)},
      kernel{tile.samples == 1 ? choose_kernel<1>(packing, target)
                               : choose_kernel<4>(packing, target)} {
    const ColorOutput& color = state.pipeline->colors[attachment];
    const std::optional<std::size_t> second = state.pipeline->second_source_row;
    for (std::size_t c = 0; c < 4; ++c) {
        // A component that the shader does not return is one that the format and the blend do not
        // use.
        source[c] = outputs + color.row + std::min(c, color.components - 1);
        second_source[c] = second ? outputs + *second + c : source[c];
    }
}

}  // namespace quadrille::detail
