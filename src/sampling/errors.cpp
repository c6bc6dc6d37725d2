// Mistakes that show only when a shader runs.
#include <quadrille/shader/derivatives.hpp>
#include <quadrille/shader/sampling.hpp>

#include "resource/texture_data.hpp"
#include "sampling/source.hpp"
#include "support/message.hpp"

namespace quadrille::detail {

void sampling::fail_without_depth(const AnyTexture& view) {
    fail(ErrorCode::texture_format, data_of(view).name, ": format is ", name_of(view.format()),
         ", which has no depth to compare with. Sample a depth attachment, in a format such as "
         "depth32float.");
}

void sampling::check_offset(const AnyTexture& view, Offset offset) {
    if (std::min({offset.x, offset.y, offset.z}) < -8 ||
        std::max({offset.x, offset.y, offset.z}) > 7) {
        fail(ErrorCode::sample_offset, data_of(view).name, ": the offset is (", offset.x, ", ",
             offset.y, ", ", offset.z,
             "). Keep each part from -8 to 7, and add any more to the coordinate.");
    }
}

void fail_without_quads() {
    fail(ErrorCode::shader_stage,
         "shader: derivatives need neighbouring pixels, which only a fragment shader has. "
         "To sample a texture in another stage, pass Level{0} or a Gradient.");
}

}  // namespace quadrille::detail
