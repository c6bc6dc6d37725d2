#include <quadrille/resource/sampler.hpp>

#include <algorithm>

#include "support/message.hpp"

namespace quadrille::detail {

SamplerState validated(const SamplerDesc& desc, Compare compare) {
    const std::string name = named("sampler", desc.label);
    // Negated so that NaN fails too.
    if (!(desc.min_lod >= 0)) {
        fail(ErrorCode::sampler_lod_range, name, ": min_lod is ", desc.min_lod,
             ", but the largest mip level is 0. Raise it to 0 or more.");
    }
    if (!(desc.min_lod <= desc.max_lod)) {
        fail(ErrorCode::sampler_lod_range, name, ": min_lod is ", desc.min_lod, " but max_lod is ",
             desc.max_lod, ", so no mip level can be chosen. Lower min_lod or raise max_lod.");
    }
    const bool all_linear = desc.min_filter == Filter::linear &&
                            desc.mag_filter == Filter::linear && desc.mip_filter == Filter::linear;
    if (desc.max_anisotropy == 0 || (desc.max_anisotropy > 1 && !all_linear)) {
        fail(ErrorCode::sampler_anisotropy, name, ": max_anisotropy is ", desc.max_anisotropy,
             ". Make it 1, or more than 1 with min_filter, mag_filter and mip_filter all linear.");
    }
    return {desc.min_filter,
            desc.mag_filter,
            desc.mip_filter,
            desc.wrap_u,
            desc.wrap_v,
            desc.wrap_w,
            static_cast<std::uint8_t>(std::min(desc.max_anisotropy, 16U)),
            compare,
            desc.min_lod,
            desc.max_lod};
}

}  // namespace quadrille::detail
