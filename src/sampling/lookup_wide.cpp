// A wide shader's texture reads.
#include <quadrille/shader/derivatives.hpp>

#include "sampling/lookup.hpp"

namespace quadrille::detail {

void look_up(const AnyTexture& texture, const SamplerState& sampler, const Lookup& lookup,
             TexelLanes& out) {
    using sampling::WideWave;
    const bool implicit_level =
        lookup.kind == LookupKind::sample && lookup.level == nullptr && lookup.dx == nullptr;
    if (implicit_level && !flow.has_quads) fail_without_quads();
    const sampling::Reader<WideWave> read =
        sampling::choose_reader<WideWave>(texture, sampler, lookup);
    for (std::size_t lane = 0; lane < Warp::size; lane += WideWave::size)
        read(texture, sampler, lookup, {lane}, out.values.data());
}

}  // namespace quadrille::detail
