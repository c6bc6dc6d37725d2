// A pass as the stages see it: validated, immutable, and owning all that it refers to.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include <quadrille/pipeline/pass.hpp>

#include "pipeline/bindings_store.hpp"
#include "pipeline/hazards.hpp"
#include "pipeline/pipeline_data.hpp"
#include "pipeline/vertex_input.hpp"
#include "resource/format_table.hpp"

namespace quadrille::detail {

/// Inclusive, and empty if a maximum is below its minimum.
struct PixelRect {
    std::int32_t min_x = 0, min_y = 0, max_x = -1, max_y = -1;
};

/// A sample's place in its pixel, in 1/256 pixels from the top-left corner.
constexpr IVec2 sample_position(std::size_t samples, std::size_t sample) {
    constexpr std::array<IVec2, 4> four{{{96, 32}, {224, 96}, {32, 160}, {160, 224}}};
    return samples == 1 ? IVec2{128, 128} : four[sample];
}

/// When a draw's fragment shader runs, relative to its depth and stencil tests. The pixels are the
/// same either way: the engine picks the first that the shader's effects allow.
enum class Shading : std::uint8_t {
    never,             ///< It has no effect.
    after_visibility,  ///< Only for what is still visible once the opaque draws are all in.
    after_tests,
    before_tests,
};

class GeometryObserver;
class FragmentObserver;

/// Shared by consecutive draws that differ only in their data.
struct DrawState {
    std::shared_ptr<const PipelineData> pipeline;
    Viewport viewport;
    std::array<PixelRect, 4>
        bounds{};  ///< For each sample, where the viewport and the scissor admit it.
    PixelRect outer_bounds{};
    Vec4 blend_constant;
    std::uint8_t stencil_reference;
    std::shared_ptr<std::uint64_t> occlusion;
    bool may_store;

    Shading shading = Shading::before_tests;
    /// Before the shader, with `before_tests`: whether what fails the depth test now can be
    /// dropped.
    bool can_reject_early = false;
    /// Whether nobody could tell if the vertex shader also ran for vertices between those indexed.
    bool can_shade_ranges = false;
    bool counts_samples = false;

    GeometryObserver* geometry_observer = nullptr;
    FragmentObserver* fragment_observer = nullptr;  ///< It needs `Shading::before_tests`.
};

struct Draw {
    const DrawState* state;
    const VertexInput* input;
    const void* bindings;
    Indices::View indices;
    DrawArguments arguments;
    const std::byte* indirect;  ///< If not null, where the arguments really are.
    const std::string* label;   ///< Null if it has none.
};

/// What the attachments have in common.
struct Framebuffer {
    std::uint32_t width = 0, height = 0, samples = 1;
    std::vector<Packing> colors;
    const FormatInfo* depth_stencil = nullptr;

    [[nodiscard]] bool has_depth() const {
        return depth_stencil != nullptr && depth_stencil->has_depth;
    }
};

struct RecordedPass {
    std::string name;
    PassDesc desc;
    Framebuffer framebuffer;
    std::vector<Handle> written;  ///< The attachments that change.
    bool uses_stencil = false;
    bool writes_depth_stencil = false;

    std::deque<Draw> draws;
    std::deque<DrawState> states;
    std::deque<VertexInput> inputs;
    std::deque<std::string> labels;
    BindingsStore bindings;
    UseList uses;
};

// The checks, in pass_checks.cpp.
Framebuffer check_attachments(const std::string& name, const PassDesc& desc);
void check_viewport(const std::string& name, const Viewport& viewport);
void check_scissor(const std::string& name, const Scissor& scissor, const Framebuffer& framebuffer);
void check_compatible(const RecordedPass& pass, const PipelineData& pipeline);

}  // namespace quadrille::detail
