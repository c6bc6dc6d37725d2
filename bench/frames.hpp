// Everything that the benchmark times, each ready to draw frame after frame.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "meter.hpp"

namespace quadrille::bench {

/// Buffers, textures, pipelines and the target are made beforehand. `draw` does everything else.
struct Frame {
    std::optional<AnyTexture> picture;
    std::function<void(Meter&)> draw;
};

/// A frame that is one pass with one draw.
template <class Bindings>
Frame single_draw(const PassDesc& desc, const Pipeline<Bindings>& pipeline, const DrawCall& call,
                  const Bindings& bindings = {}) {
    return {desc.colors.empty() ? std::nullopt : std::optional{desc.colors.front().texture},
            [=](Meter& meter) {
                render(meter.watch(desc),
                       [&](RenderPass& pass) { pass.draw(pipeline, call, bindings); });
            }};
}

struct Case {
    std::string name;
    std::function<Frame()> prepare;
};
using Cases = std::vector<Case>;

/// The same scenes from the same shader source, in each spelling.
Cases wide_scenes();
Cases plain_scenes();

/// Named SWEEP/SERIES/VALUE.
Cases sweeps();

/// Named GROUP/VARIANT. A group's first variant is the ordinary one, to judge the others by.
Cases geometry_features();
Cases output_features();
Cases sampling_features();
Cases command_features();
Cases compute_features();
Cases transfer_features();

}  // namespace quadrille::bench
