// Failures that say what drew the differing pixels. Link quadrille::golden.
#pragma once

#include <quadrille/golden/golden.hpp>
#include <quadrille/inspect/inspection.hpp>
#include <quadrille/pipeline/command_list.hpp>

namespace quadrille {

/// For `GoldenOptions::explain`. After a mismatch, and only then, it runs `frame` once more to see
/// which pass, draw and primitive last wrote each differing pixel of `target`. It then gives
/// `target` its pixels back; whatever else the frame changes has been changed twice.
Explainer replay(const AnyTexture& target, FrameFunction frame);

/// The list must outlive the result.
inline Explainer replay(const AnyTexture& target, const CommandList& list) {
    return replay(target, [&list] { submit(list); });
}

}  // namespace quadrille
