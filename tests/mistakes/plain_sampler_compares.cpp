// Only a ComparisonSampler says how to compare.
#include <quadrille/quadrille.hpp>

using namespace quadrille;

float lit(const Texture2D& map, Vec3 at) {
    return sample_compare(map, Sampler{}, at.xy(), at.z, Level{0});
}
