// A validated pipeline, with what the stages need to know about it worked out once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <quadrille/pipeline/pipeline.hpp>

namespace quadrille::detail {

/// What reaches the rasterizer.
enum class PrimitiveKind : std::uint8_t { point, line, triangle };

enum class Interpolation : std::uint8_t { perspective, linear, flat };
enum class Location : std::uint8_t { centre, centroid, sample };

/// Up to four inter-stage scalars that are interpolated alike. They lie together in a shaded
/// vertex, where one load fetches them.
struct Packet {
    Interpolation interpolation = Interpolation::perspective;
    Location location = Location::centre;
    std::uint8_t count = 0;
    std::array<std::uint16_t, 4>
        rows{};  ///< Among the vertex shader's outputs and the fragment shader's inputs.
};

/// A vector among the fragment shader's outputs.
struct ColorOutput {
    std::size_t row = 0, components = 0;
    ScalarType type = ScalarType::f32;
};

/// How the pipeline blends into one colour attachment, and what it masks.
inline ColorTarget target_of(const PipelineDesc& desc, std::size_t attachment) {
    return desc.targets.empty() ? ColorTarget{desc.blend, desc.write_mask}
                                : desc.targets.at(attachment);
}

struct PipelineData {
    std::string name;
    PipelineDesc desc;
    Shader vertex, fragment;
    std::shared_ptr<const void> owner;

    PrimitiveKind assembled = PrimitiveKind::triangle;
    PrimitiveKind rasterized = PrimitiveKind::triangle;  ///< Differs in wireframe.

    std::vector<Packet> packets{};
    std::vector<std::size_t> clip_distance_rows{};
    bool has_linear = false;
    bool has_centroid = false;
    bool per_sample = false;

    std::vector<ColorOutput> colors{};
    std::optional<std::size_t> depth_row{}, sample_mask_row{}, second_source_row{};

    /// A shaded vertex is four words of position, and four for each packet.
    [[nodiscard]] std::uint32_t vertex_words() const {
        return 4 * static_cast<std::uint32_t>(1 + packets.size());
    }

    [[nodiscard]] ColorTarget target(std::size_t attachment) const {
        if (fragment.run == nullptr) return {.write_mask = write_nothing};
        return target_of(desc, attachment);
    }

    /// Whether the shader decides which samples survive, or their depth.
    [[nodiscard]] bool shader_affects_tests() const {
        return fragment.discards || depth_row || sample_mask_row || desc.alpha_to_coverage;
    }
};

constexpr bool uses_second_source(BlendFactor factor) {
    return factor >= BlendFactor::src1 && factor <= BlendFactor::one_minus_src1_alpha;
}

template <class Predicate>
bool any_factor(const Blend& blend, Predicate holds) {
    return holds(blend.color.src) || holds(blend.color.dst) || holds(blend.alpha.src) ||
           holds(blend.alpha.dst);
}

}  // namespace quadrille::detail
