#include "uploads.hpp"

namespace quadrille::bench {

DrawCall upload(const scenes::Mesh& mesh) {
    return {.attributes = upload<MeshVertex>(mesh.vertices), .indices = Buffer{mesh.indices}};
}

Texture2D upload(const scenes::Texture& texture) {
    const Texture2D result{{.width = to_uint(texture.levels[0].width),
                            .height = to_uint(texture.levels[0].height),
                            .levels = all_levels}};
    for (std::uint32_t level = 0; level < result.levels(); ++level)
        result.level(level).write(texture.levels[level].rgba);
    return result;
}

Sampler trilinear_repeat() { return Sampler{{.wrap_u = Wrap::repeat, .wrap_v = Wrap::repeat}}; }

Image make_target(int width, int height) { return {to_uint(width), to_uint(height)}; }

PassDesc cleared(const AnyTexture& image, Depth depth) {
    return {.colors = {{image, std::bit_cast<Vec4>(scenes::clear_color)}},
            .depth = depth == Depth::on ? std::optional{DepthAttachment{}} : std::nullopt};
}

}  // namespace quadrille::bench
