// Descriptors and draws made from choices. The work that they ask for is always small.
#pragma once

#include "choices.hpp"
#include "conformance/scene.hpp"

namespace quadrille::robustness {

/// Its attachments hold noise.
PassDesc choose_pass(Choices& choose);
conformance::Uniforms choose_uniforms(Choices& choose);
conformance::Draw choose_draw(Choices& choose, const PassDesc& pass);

}  // namespace quadrille::robustness
