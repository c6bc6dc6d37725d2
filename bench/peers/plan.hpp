// A scene's frame in terms that suit any API, so that OpenGL and Vulkan do the same work.
#pragma once

#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "scenes.hpp"

namespace quadrille::peers {

using Bytes = std::vector<std::uint8_t>;

template <class T>
Bytes bytes_of(const std::vector<T>& values) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(values.data());
    return {first, first + values.size() * sizeof(T)};
}

/// Tightly packed attributes, each of so many floats.
struct Stream {
    Bytes data{};
    std::vector<std::uint32_t> components{};

    [[nodiscard]] std::uint32_t stride() const {
        return 4 * std::accumulate(components.begin(), components.end(), 0U);
    }
    [[nodiscard]] std::uint32_t count() const {
        return data.empty() ? 0 : static_cast<std::uint32_t>(data.size() / stride());
    }
};

/// Attribute locations run on from the vertices to the instances.
struct Geometry {
    Stream vertices{}, instances{};
    std::vector<std::uint32_t> indices{};
};

struct Draw {
    std::size_t geometry = 0;
    std::vector<float> uniforms{};  ///< If empty, the last draw's remain.
};

enum class Primitive : std::uint8_t { triangles, lines, points };

struct Pass {
    std::string shader;
    std::vector<Draw> draws{Draw{}};
    /// Unless 0, the pass draws only a depth map, which the next one samples at binding 1.
    std::uint32_t map_size = 0;
};

struct Plan {
    std::vector<Geometry> geometry{};
    std::vector<Pass> passes{};
    /// Several levels are sampled trilinearly, and repeat. One is bilinear, and clamped.
    std::vector<scenes::MipLevel> texture{};
    bool half_float = false;  ///< Of the texture.
    bool depth = false, cull = false, blend = false;
    Primitive primitive = Primitive::triangles;
    std::uint32_t width = scenes::frame_width, height = scenes::frame_height, samples = 1;
};

/// `scene` is one of `scenes::scene_names`.
Plan plan_of(std::string_view scene);

}  // namespace quadrille::peers
