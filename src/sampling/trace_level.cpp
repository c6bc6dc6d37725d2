// Tells the inspector which mip level a read chooses.
#include <quadrille/shader/runner.hpp>

#include "sampling/projection.hpp"

namespace quadrille::detail::sampling {

template <class W>
void trace_level(const AnySource& source) {
    if (source.lookup.kind != LookupKind::sample) return;
    const I<W> fixed = nearest_int(source.takes_many_taps() ? find_anisotropy<W>(source).lod
                                                            : find_lod<W>(source));
    const bool between = source.sampler.mip_filter == Filter::linear;
    store_lanes(flow.trace->add_level(source.view, source.levels())->data(),
                to_float(between ? fixed : (fixed + 128) & ~255) * (1.0f / 256));
}

template void trace_level<WideWave>(const AnySource& source);
template void trace_level<PlainWave>(const AnySource& source);

}  // namespace quadrille::detail::sampling
