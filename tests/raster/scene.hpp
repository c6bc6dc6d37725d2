// A render pass as plain data, so that both the engine and the reference rasterizer can draw it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <quadrille/pipeline/pass.hpp>

namespace quadrille::test {

struct Vertex {
    Vec4 position;         ///< In clip space.
    Vec4 color{};          ///< Flat.
    float value = 0;       ///< Interpolated, both with perspective and without.
    Vec2 distances{1, 1};  ///< Clip distances.
};

/// Each makes the engine take a different path.
enum class Program : std::uint8_t {
    simple,      ///< No clip distances, and `value` only with perspective.
    full,        ///< All of `Vertex`.
    discarding,  ///< As `full`, but it discards wherever `is_hole`.
};

/// Each instance lies this much further right than the one before, in NDC.
inline constexpr float instance_step = 0.125f;
inline constexpr std::uint32_t restart = ~0U;

template <class Uint>
auto is_hole(const Uint& x, const Uint& y, std::uint32_t draw) {
    return ((x + y * 2U + draw) & 3U) == 0U;
}

struct SceneDraw {
    PipelineDesc state{};  ///< Its blend and write mask apply to `Sample::color` alone.
    Program program = Program::full;
    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{};
    std::uint32_t instances = 1;
    Viewport viewport{};
    Scissor scissor{};
    Vec4 blend_constant{};
    std::uint8_t stencil_reference = 0;
    bool counted = false;  ///< Whether it has an occlusion query.
    /// Promises the same state as the draw before, so that the engine need not be given it again.
    bool keeps_state = false;
};

struct Scene {
    std::uint32_t width = 1, height = 1, samples = 1;
    Format depth_format = Format::depth32float_stencil8;  ///< Or `depth24plus_stencil8`.
    float clear_depth = 1;
    std::vector<SceneDraw> draws{};
    bool shade_after_visibility = true;

    [[nodiscard]] std::size_t place(std::uint32_t x, std::uint32_t y, std::uint32_t sample) const {
        return (std::size_t{sample} * height + y) * width + x;
    }
};

/// What the attachments hold at one sample.
struct Sample {
    std::array<std::uint8_t, 4> color{};
    /// The draw's number from 1, `source_of` the provoking vertex, the primitive's index, and
    /// whether it faces the front.
    std::array<std::uint32_t, 4> identity{};
    /// `value` with perspective and without, then the position's z and w.
    std::array<float, 4> values{};
    float depth = 0;  ///< For a unorm format, its code.
    std::uint32_t stencil = 0;
};

template <class Uint>
Uint source_of(const Uint& vertex, const Uint& instance) {
    return instance * 0x10'0000U + vertex;
}

struct Frame {
    std::vector<Sample> samples;        ///< Indexed by `Scene::place`.
    std::vector<std::uint64_t> passed;  ///< For each draw, if it is `counted`.
};

enum class Spelling : std::uint8_t { plain, wide };

Frame draw_with_engine(const Scene& scene, Spelling spelling = Spelling::wide);

}  // namespace quadrille::test
