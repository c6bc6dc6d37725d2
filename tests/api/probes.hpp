// Reading a texture at many points, in both spellings, beside a copy for the reference sampler.
#pragma once

#include "reference_sampler.hpp"
#include "support.hpp"

namespace quadrille {

/// The arguments of one read. Each test uses those it needs.
template <template <class> class S>
struct Probe {
    S<Vec3> at, dx, dy;
    S<float> level, reference;
    S<int32_t> layer;
};

using Probes = vector<Probe<Plain>>;

/// Runs `look` in a wide vertex shader.
vector<Vec4> look_wide(const Probes& probes,
                       const std::function<Wide<Vec4>(const Probe<Wide>&)>& look);

/// The results of `look`, which must be the same bits in both spellings.
template <class Look>
vector<Vec4> look_at_all(const Probes& probes, const Look& look) {
    vector<Vec4> results = look_wide(probes, look);
    for (size_t i = 0; i < probes.size(); ++i) {
        const Vec4 plain = look(probes[i]);
        if (bitcast<uint32_t>(plain) != bitcast<uint32_t>(results[i])) {
            ADD_FAILURE() << "Plain gives " << testing::PrintToString(plain) << " but wide gives "
                          << testing::PrintToString(results[i]) << " for probe " << i;
            break;
        }
    }
    return results;
}

/// Every result must be within `tolerance` of `expected(probe)`.
void expect_close(const Probes& probes, const vector<Vec4>& results, double tolerance,
                  const std::function<reference::Color(const Probe<Plain>&)>& expected);

/// Gives the view's first level random texels from 0 to 1.
void fill_randomly(AnyTexture level, Random& random);
/// Reads the view's first level back, and decodes it independently.
reference::MipLevel model_of_level(const AnyTexture& level);

template <Dimension D>
reference::Texture model_of(const Texture<D>& texture) {
    using reference::Shape;
    reference::Texture model{D == Dimension::d1                                   ? Shape::line
                             : D == Dimension::d3                                 ? Shape::volume
                             : D == Dimension::cube || D == Dimension::cube_array ? Shape::cube
                                                                                  : Shape::flat,
                             {}};
    for (uint32_t i = 0; i < texture.levels(); ++i)
        model.levels.push_back(model_of_level(texture.level(i)));
    return model;
}

template <Dimension D>
Texture<D> random_texture(const TextureDesc& desc, Random& random) {
    const Texture<D> texture{desc};
    for (uint32_t i = 0; i < texture.levels(); ++i) fill_randomly(texture.level(i), random);
    return texture;
}

inline reference::Point as_point(Vec3 v) { return {v.x, v.y, v.z}; }

}  // namespace quadrille
