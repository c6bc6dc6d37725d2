// The fixed-function state of a pipeline.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <quadrille/resource/sampler.hpp>

namespace quadrille {

inline constexpr std::size_t max_color_attachments = 8;
inline constexpr std::size_t max_clip_distances = 8;

/// In an indexed strip, an index with every bit set starts a new strip.
enum class Topology : std::uint8_t { points, lines, line_strip, triangles, triangle_strip, quads };

/// Which way a front face's vertices run, as seen in the image.
enum class FrontFace : std::uint8_t { ccw, cw };
enum class Cull : std::uint8_t { none, front, back };

/// It applies if the pass has a depth attachment.
struct DepthState {
    Compare compare = Compare::less;  ///< `new compare stored`.
    bool write = true;
    std::int32_t bias = 0;  ///< In the format's smallest steps. Only for triangles and quads.
    float bias_slope_scale = 0.0f;
    float bias_clamp = 0.0f;  ///< The most bias if positive, the least if negative.
};

enum class StencilOp : std::uint8_t {
    keep,
    zero,
    replace,
    invert,
    increment_clamp,
    decrement_clamp,
    increment_wrap,
    decrement_wrap
};

struct StencilFace {
    Compare compare = Compare::always;  ///< `reference compare stored`.
    StencilOp fail = StencilOp::keep;
    StencilOp depth_fail = StencilOp::keep;
    StencilOp pass = StencilOp::keep;
};

struct StencilState {
    StencilFace front{};
    StencilFace back = front;
    std::uint8_t read_mask = 0xff;
    std::uint8_t write_mask = 0xff;
};

// clang-format off
enum class BlendFactor : std::uint8_t {
    zero, one,
    src, one_minus_src,
    src_alpha, one_minus_src_alpha,
    dst, one_minus_dst,
    dst_alpha, one_minus_dst_alpha,
    constant, one_minus_constant,
    src1, one_minus_src1,
    src1_alpha, one_minus_src1_alpha,
    src_alpha_saturated,
};
// clang-format on

enum class BlendOp : std::uint8_t { add, subtract, reverse_subtract, min, max };

/// `op(source · src, destination · dst)`. For `min` and `max` both factors must be `one`.
struct BlendComponent {
    BlendFactor src = BlendFactor::one;
    BlendFactor dst = BlendFactor::zero;
    BlendOp op = BlendOp::add;

    bool operator==(const BlendComponent&) const = default;
};

/// The default replaces what was there.
struct Blend {
    BlendComponent color{};
    BlendComponent alpha = color;

    bool operator==(const Blend&) const = default;
};

/// "Over", for colours that are not yet multiplied by their alpha.
inline constexpr Blend alpha_blend{{BlendFactor::src_alpha, BlendFactor::one_minus_src_alpha},
                                   {BlendFactor::one, BlendFactor::one_minus_src_alpha}};
inline constexpr Blend premultiplied_blend{{BlendFactor::one, BlendFactor::one_minus_src_alpha}};
inline constexpr Blend additive_blend{{BlendFactor::one, BlendFactor::one}};

struct WriteMask {
    bool red = true, green = true, blue = true, alpha = true;

    bool operator==(const WriteMask&) const = default;
};

inline constexpr WriteMask write_nothing{false, false, false, false};

struct ColorTarget {
    Blend blend{};
    WriteMask write_mask{};
};

struct PipelineDesc {
    std::string label{};  ///< Appears in errors.
    Topology topology = Topology::triangles;
    FrontFace front_face = FrontFace::ccw;
    Cull cull = Cull::none;
    bool wireframe = false;        ///< Draws the edges of triangles and quads as lines.
    bool unclipped_depth = false;  ///< Clamps depth instead of cutting at the near and far planes.
    DepthState depth{};
    std::optional<StencilState> stencil{};
    Blend blend{};           ///< For every colour attachment, unless `targets` is given.
    WriteMask write_mask{};  ///< Likewise.
    std::vector<ColorTarget> targets{};  ///< One for each colour attachment, where they differ.
    std::uint32_t sample_mask = ~0U;
    bool alpha_to_coverage = false;
};

}  // namespace quadrille
