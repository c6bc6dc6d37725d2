// A wide shader's texture reads.
#include <quadrille/shader/derivatives.hpp>

#include "sampling/lookup.hpp"

namespace quadrille::detail {

[[gnu::flatten]] void look_up(const AnyTexture& texture, const SamplerState& sampler,
                              const Lookup& lookup, TexelLanes& out) {
    const bool implicit_level =
        lookup.kind == LookupKind::sample && lookup.level == nullptr && lookup.dx == nullptr;
    if (implicit_level && !flow.has_quads) fail_without_quads();
    sampling::read<sampling::WideWave>(texture, sampler, lookup, out.values.data());
}

}  // namespace quadrille::detail
