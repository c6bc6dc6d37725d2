// A plain shader's texture reads.
#include "sampling/lookup.hpp"

namespace quadrille::detail {

void look_up(const AnyTexture& texture, const SamplerState& sampler, const Lookup& lookup,
             std::array<float, 4>& out) {
    sampling::choose_reader<sampling::PlainWave>(texture, sampler, lookup)(texture, sampler, lookup,
                                                                           {}, out.data());
}

}  // namespace quadrille::detail
