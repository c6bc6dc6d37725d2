// A small render as plain data, which Quadrille and Mesa can both draw.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include <quadrille/golden/pixels.hpp>
#include <quadrille/pipeline/pass.hpp>

#include "conformance/props.hpp"

namespace quadrille::mesa {

using conformance::Mesh;
using conformance::scene_height;
using conformance::scene_width;
using conformance::Vertex;

/// Whose conventions a scene's numbers are in.
enum class Api : std::uint8_t { opengl, vulkan };

// Each shader is in shaders.glsl, under its name here, and in quadrille_side.cpp.
// clang-format off
enum class Shader : std::uint8_t {
    color, linear, flat, centroid, per_sample, position, facing, derivatives,
    discard, frag_depth, clip_distance, dual_source,
    texture, bias, offset, gather, shadow, array, volume, cube };
inline constexpr std::array shader_names{
    "COLOR", "LINEAR", "FLAT", "CENTROID", "PER_SAMPLE", "POSITION", "FACING", "DERIVATIVES",
    "DISCARD", "FRAG_DEPTH", "CLIP_DISTANCE", "DUAL_SOURCE",
    "TEXTURE", "BIAS", "OFFSET", "GATHER", "SHADOW", "ARRAY", "VOLUME", "CUBE"};
// clang-format on

/// A shader reads at most one of the textures.
struct Textures {
    Texture2D image{TextureDesc{}};
    Texture2DArray array{TextureDesc{}};
    Texture3D volume{TextureDesc{}};
    TextureCube cube{TextureDesc{}};
    SamplerDesc sampler{};
    Compare compare = Compare::less;
};

struct Draw {
    Mesh mesh;
    PipelineDesc state{};
    Shader shader = Shader::color;
    Viewport viewport{0, 0, scene_width, scene_height};
    Scissor scissor{0, 0, scene_width, scene_height};
};

enum class Output : std::uint8_t { color, depth, stencil };

inline constexpr Vec4 clear_color{0.2f, 0.2f, 0.4f, 0.8f};
inline constexpr std::uint8_t clear_stencil = 2, stencil_reference = 5;
inline constexpr Vec4 blend_constant{0.8f, 0.2f, 0.6f, 0.4f};

struct Scene {
    std::vector<Draw> draws;
    Format color = Format::rgba8unorm;
    std::optional<Format> depth{};  ///< It is cleared to 1.
    std::uint32_t samples = 1;
    Output output = Output::color;
    Textures textures{};
};

// Each gives the rows in the order in which they lie in memory.
Pixels draw_with_quadrille(const Scene& scene, Api conventions);
Pixels draw_with_llvmpipe(const Scene& scene);
/// It knows only triangle lists, facing, culling, viewports, scissors and depth, with one sample.
Pixels draw_with_lavapipe(const Scene& scene);

}  // namespace quadrille::mesa
