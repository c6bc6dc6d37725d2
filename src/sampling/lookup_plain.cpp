// A plain shader's texture reads.
#include "sampling/lookup.hpp"

namespace quadrille::detail {

[[gnu::flatten]] void look_up(const AnyTexture& texture, const SamplerState& sampler,
                              const Lookup& lookup, std::array<float, 4>& out) {
    sampling::read<sampling::PlainWave>(texture, sampler, lookup, out.data());
}

}  // namespace quadrille::detail
