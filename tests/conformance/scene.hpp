// A render as plain data, so that a few shaders serve hundreds of cases.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <quadrille/pipeline/pass.hpp>

#include "corpus.hpp"
#include "props.hpp"

namespace quadrille::conformance {

/// The shaders. Each makes the engine take a different path.
enum class Program : std::uint8_t {
    color,
    depth_only,
    inputs,  ///< Writes the input that `Uniforms::show` picks.
    clipped,
    per_sample,
    discarding,
    depth_and_mask,
    dual_source,
    uints,
    ints,
    three_targets,  ///< Floats, unsigned and signed integers.
    textured,       ///< Reads a texture as `Uniforms::show` says.
};

enum class Show : std::uint8_t {
    // For `Program::inputs`.
    interpolation,
    flat,
    position,
    builtins,
    derivatives,
    fine_derivatives,
    // For `Program::textured`.
    texture,
    biased_texture,
    cube,
};

struct Uniforms {
    Show show = Show::texture;
    Texture2D texture{TextureDesc{}};
    TextureCube cube{TextureDesc{}};
    Sampler sampler{};
};

Pipeline<Uniforms> make_pipeline(Program program, bool wide, const PipelineDesc& state);

struct Draw {
    DrawCall call;
    PipelineDesc state{};
    Program program = Program::color;
    std::optional<Viewport> viewport{};
    std::optional<Scissor> scissor{};
    std::uint8_t stencil_reference = 0;
    bool starts_pass = false;  ///< The attachments are stored, and loaded again.
};

struct Scene {
    std::vector<Draw> draws{};
    std::vector<Format> colors{Format::rgba8unorm};
    std::optional<Format> depth{};
    std::uint32_t samples = 1;
    std::uint32_t width = scene_width, height = scene_height;
    Uniforms uniforms{};
    Vec4 clear{0.1f, 0.12f, 0.2f, 0.9f};
    float clear_depth = 0.75f;
    /// The samples and the depth have no texture, and last only as long as a pass.
    bool transient = false;
    StoreOp store = StoreOp::store;
    bool counted = false;  ///< Query results are an output too.
};

void add_scene(Corpus& corpus, const std::string& name, const Scene& scene);

/// Adds the scene with one sample and with four.
void add_scene_1x_4x(Corpus& corpus, const std::string& name, Scene scene);

DrawCall call_for(const Mesh& mesh);

}  // namespace quadrille::conformance
