#include "raster/late_tests.hpp"

#include "pipeline/observer.hpp"
#include "raster/depth_stencil.hpp"

namespace quadrille::detail {
namespace {

/// Bit s of each lane says whether the shader keeps its sample s.
Uints samples_kept(const PipelineData& pipeline, ShaderBatch& rows, std::size_t lane) {
    Uints kept = ~0U;
    if (pipeline.sample_mask_row)
        kept = load_uints(&rows.outputs()[*pipeline.sample_mask_row][lane]);
    if (pipeline.desc.alpha_to_coverage) {
        const Floats alpha =
            saturate(load_floats(&rows.outputs()[pipeline.colors[0].row + 3][lane]));
        kept = (Uints{1U} << to_uint(convert<std::int32_t>(fma(alpha, 4.0f, 0.5f)))) - 1U;
    }
    return pipeline.fragment.discards ? select(load_uints(&rows.kept()[lane]) != 0U, kept, 0U)
                                      : kept;
}

template <bool Observed>
[[gnu::flatten]] std::uint64_t test_batch(Tile& tile, const Framebuffer& framebuffer,
                                          FragmentBatch& batch, ShaderBatch& rows) {
    const DrawState& state = *batch.draw->state;
    const PipelineData& pipeline = *state.pipeline;
    const DepthTest depth{framebuffer, state};
    batch.is_full = false;
    std::uint64_t samples_passed = 0;
    const auto test_sample = [&](std::size_t group, const auto& site, std::size_t sample,
                                 const Mask& covered, const Floats& z, const Mask& front) {
        const Uints encoded = depth.encode(z);
        Mask passed = depth.enabled
                          ? covered && depth.passes(encoded, site.load(tile.depth()[sample]))
                          : covered;
        LaneBits stencil_passed = to_bits(covered);
        if (pipeline.desc.stencil) {
            const auto test = [&](const Mask& depth_passed) {
                return test_stencil(state, Mask{front}, Mask{covered}, Mask{depth_passed},
                                    site.load(tile.stencil()[sample]));
            };
            if (Observed) stencil_passed = to_bits(test(true).passed);
            const StencilResult result = test(passed);
            site.store(tile.stencil()[sample], result.stencil, to_bits(covered));
            passed = result.passed;
        }
        if (Observed)
            state.fragment_observer->tested(
                sample, {to_bits(covered), stencil_passed, to_bits(passed), encoded});
        if (depth.writes) site.store(tile.depth()[sample], encoded, to_bits(passed));
        batch.coverage[sample][group] = static_cast<std::uint16_t>(to_bits(passed));
        samples_passed += count_of(to_bits(passed));
    };
    for_each_run(batch, [&](const auto& owners) {
        return [&, anchor = fetch_constants(owners, &Interpolant::anchor),
                slopes = fetch_constants(owners, &Interpolant::slopes),
                front = pipeline.desc.stencil ? fetch_identity(owners).front_facing : true](
                   std::size_t group, const auto& site) {
            const Uints kept = samples_kept(pipeline, rows, group * Group::size);
            const Vec<Floats, 2> centre = site.pixels() - anchor.xy();
            for (std::size_t sample = 0; sample < tile.samples; ++sample) {
                const Floats z =
                    pipeline.depth_row
                        ? load_floats(&rows.outputs()[*pipeline.depth_row][group * Group::size])
                        : depth_at(anchor.z, slopes.x, slopes.y,
                                   centre + sample_offset(tile.samples, sample));
                test_sample(group, site, sample,
                            from_bits<Group>(batch.coverage[sample][group]) &&
                                (kept & (1U << sample)) != 0U,
                            z, front);
            }
        };
    });
    return samples_passed;
}

}  // namespace

std::uint64_t test_late(Tile& tile, const Framebuffer& framebuffer, FragmentBatch& batch,
                        ShaderBatch& rows) {
    const bool observed = batch.draw->state->fragment_observer != nullptr;
    return (observed ? test_batch<true> : test_batch<false>)(tile, framebuffer, batch, rows);
}

}  // namespace quadrille::detail
