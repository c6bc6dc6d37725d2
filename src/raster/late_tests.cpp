#include "raster/merge.hpp"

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

}  // namespace

[[gnu::flatten]] std::uint64_t test_late(Tile& tile, const Framebuffer& framebuffer,
                                         FragmentBatch& batch, ShaderBatch& rows) {
    const DrawState& state = *batch.draw->state;
    const PipelineData& pipeline = *state.pipeline;
    const DepthTest depth{framebuffer, state};
    std::uint64_t samples_passed = 0;
    for_each_site(batch, [&](std::size_t group, const auto& site) {
        const Uints kept = samples_kept(pipeline, rows, group * Group::size);
        const Vec<Floats, 4> anchor = fetch_constants(site, &Interpolant::anchor);
        const Vec<Floats, 4> slopes = fetch_constants(site, &Interpolant::slopes);
        const Vec<Floats, 2> centre = to_float(site.pixels()) - anchor.xy();
        Coverage coverage = 0;
        for (std::size_t sample = 0; sample < tile.samples; ++sample) {
            const Mask covered = from_bits<Group>(lanes_of(batch.coverage[group], sample)) &&
                                 (kept & (1U << sample)) != 0U;
            Mask passed = covered;
            Uints z;
            if (depth.enabled) {
                z = depth.encode(
                    pipeline.depth_row
                        ? load_floats(&rows.outputs()[*pipeline.depth_row][group * Group::size])
                        : depth_at(anchor.z, slopes.x, slopes.y,
                                   centre + sample_offset(tile.samples, sample)));
                passed = covered && depth.passes(z, site.load(tile.depth()[sample]));
            }
            if (pipeline.desc.stencil) {
                const StencilResult result =
                    test_stencil(state, fetch_identity(site).front_facing, Mask{covered},
                                 Mask{passed}, site.load(tile.stencil()[sample]));
                site.store(tile.stencil()[sample], result.stencil, to_bits(covered));
                passed = result.passed;
            }
            if (depth.writes) site.store(tile.depth()[sample], z, to_bits(passed));
            coverage |= to_bits(passed) << 16 * sample;
        }
        batch.coverage[group] = coverage;
        samples_passed += count_of(coverage);
    });
    return samples_passed;
}

}  // namespace quadrille::detail
