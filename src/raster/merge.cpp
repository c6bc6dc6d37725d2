#include "raster/merge.hpp"

#include "raster/blend.hpp"

namespace quadrille::detail {
namespace {

// As with formats, the commonest blends are constants that the one kernel is specialised for.
template <const Blend& Known>
struct KnownTarget {
    static constexpr ColorTarget value{Known};
    static constexpr const ColorTarget& get() { return value; }
};

struct AnyTarget {
    ColorTarget value;
    [[nodiscard]] const ColorTarget& get() const { return value; }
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

struct MergeJob {
    Plane* planes;
    std::size_t samples;
    const FragmentBatch& batch;
    const Row* outputs;
    ColorOutput color;
};

template <class Format, class Target>
[[gnu::noinline, gnu::flatten]] void merge(const MergeJob job, const Format format,
                                           const Target target) {
    const Packing& packing = format.get();
    const bool blends = target.get().blend != no_blend;
    const bool masks = target.get().write_mask != WriteMask{};
    const Texel keep = masks ? protected_bits(packing, target.get().write_mask) : Texel{};
    const DrawState& state = *job.batch.draw->state;
    const Vec4 constant = in_range(packing, state.blend_constant);
    const Row* second = job.outputs + state.pipeline->second_source_row.value_or(job.color.row);
    const std::size_t last = state.pipeline->second_source_row ? 3 : job.color.components - 1;
    // A component that the shader does not return is one that the format and the blend do not use.
    const auto load_color = [](const Row* rows, std::size_t last_row, std::size_t lane) {
        const auto component = [&](std::size_t c) {
            return load_floats(&rows[std::min(c, last_row)][lane]);
        };
        return Color<>{component(0), component(1), component(2), component(3)};
    };

    for_each_site(job.batch, [&](std::size_t group, const auto& site) {
        const Color<> source =
            load_color(job.outputs + job.color.row, job.color.components - 1, group * Group::size);
        const Coverage coverage = job.batch.coverage[group];
        Words<> words = blends ? Words<>{} : encode_as(format, source);
        std::size_t sample = 0;
        do {
            Plane* planes = job.planes + sample;
            const auto old_word = [&](std::size_t w) {
                return w < packing.words() && (blends || masks) ? site.load(planes[w * job.samples])
                                                                : 0;
            };
            const Words<> old{old_word(0), old_word(1), old_word(2), old_word(3)};
            if (blends) {
                const BlendInputs inputs{
                    in_range(packing, source),
                    in_range(packing, load_color(second, last, group * Group::size)),
                    decode_as(format, old), constant};
                words = encode_as(format, blend(target.get().blend, inputs));
            }
            QUADRILLE_UNROLL
            for (std::size_t w = 0; w < 4; ++w) {
                if (w < packing.words())
                    site.store(planes[w * job.samples], words[w] ^ ((words[w] ^ old[w]) & keep[w]),
                               lanes_of(coverage, sample));
            }
        } while (++sample < job.samples);
    });
}

template <const Blend&... Common, class Format>
void merge_with(const MergeJob& job, const Format& format, const ColorTarget& target) {
    const bool unmasked = target.write_mask == WriteMask{};
    if (!((unmasked && target.blend == Common &&
           (merge(job, format, KnownTarget<Common>{}), true)) ||
          ...))
        merge(job, format, AnyTarget{target});
}

}  // namespace

void merge_colors(Tile& tile, const Framebuffer& framebuffer, const FragmentBatch& batch,
                  const Row* outputs) {
    const PipelineData& pipeline = *batch.draw->state->pipeline;
    for (std::size_t i = 0; i < framebuffer.colors.size(); ++i) {
        const ColorTarget target = pipeline.target(i);
        if (target.write_mask == write_nothing) continue;
        const MergeJob job{tile.color(i), tile.samples, batch, outputs, pipeline.colors[i]};
        const Packing& packing = framebuffer.colors[i];
        if (packing == KnownPacking<Format::rgba8unorm>::value) {
            merge_with<no_blend, alpha_blend, premultiplied_blend, additive_blend>(
                job, KnownPacking<Format::rgba8unorm>{}, target);
        } else {
            merge_with<no_blend>(job, AnyPacking{packing}, target);
        }
    }
}

}  // namespace quadrille::detail
