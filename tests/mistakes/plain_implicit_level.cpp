// A plain shader has no derivatives to choose a mip level with.
#include <quadrille/quadrille.hpp>

using namespace quadrille;

Vec4 shade(Vec4 position, const Texture2D& texture) {
    return sample(texture, Sampler{}, position.xy());
}
