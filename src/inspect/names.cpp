#include "inspect/names.hpp"

#include <array>
#include <bit>

#include "pipeline/pipeline_data.hpp"
#include "support/message.hpp"

namespace quadrille::detail {
namespace {

template <class Enum, class... Names>
std::string_view pick(Enum value, const Names&... names) {
    return std::array{std::string_view{names}...}.at(static_cast<std::size_t>(value));
}

std::string_view spell(BlendFactor factor) {
    return pick(factor, "zero", "one", "src", "one_minus_src", "src_alpha", "one_minus_src_alpha",
                "dst", "one_minus_dst", "dst_alpha", "one_minus_dst_alpha", "constant",
                "one_minus_constant", "src1", "one_minus_src1", "src1_alpha",
                "one_minus_src1_alpha", "src_alpha_saturated");
}

std::string_view spell(StencilOp op) {
    return pick(op, "keep", "zero", "replace", "invert", "increment_clamp", "decrement_clamp",
                "increment_wrap", "decrement_wrap");
}

std::string spell(WriteMask mask) {
    if (mask == write_nothing) return "nothing";
    return message(mask.red ? "R" : "", mask.green ? "G" : "", mask.blue ? "B" : "",
                   mask.alpha ? "A" : "");
}

std::string spell(const StencilFace& face) {
    return message(detail::spell(face.compare), "; fail: ", spell(face.fail),
                   ", depth fail: ", spell(face.depth_fail), ", pass: ", spell(face.pass));
}

std::string hex(std::uint32_t bits) { return message("0x", std::hex, bits); }

using Rows = std::vector<std::pair<std::string, std::string>>;

void describe_geometry(const DrawRecord& draw, Rows& rows) {
    const auto& [count, instances, first, base_vertex, first_instance] = draw.arguments;
    const PipelineDesc& pipeline = draw.pipeline;
    const Viewport& viewport = draw.viewport;
    rows.emplace_back(draw.is_indexed ? "Indices" : "Vertices", message(count, " from ", first));
    if (draw.is_indexed) rows.emplace_back("Base vertex", message(base_vertex));
    rows.emplace_back("Instances", message(instances, " from ", first_instance));
    rows.emplace_back("Topology", message(detail::spell(pipeline.topology),
                                          pipeline.wireframe ? ", wireframe" : ""));
    rows.emplace_back("Front face", pick(pipeline.front_face, "ccw", "cw"));
    rows.emplace_back("Cull", pick(pipeline.cull, "none", "front", "back"));
    rows.emplace_back("Viewport", message(viewport.width, "×", viewport.height, " at (", viewport.x,
                                          ", ", viewport.y, ")"));
    rows.emplace_back("Depth range", message(viewport.min_depth, " to ", viewport.max_depth,
                                             pipeline.unclipped_depth ? ", clamped" : ", clipped"));
    rows.emplace_back("With the scissor", detail::spell(draw.bounds));
    rows.emplace_back("Fragment shader", !draw.has_fragment_shader ? "none"
                                         : draw.is_wide            ? "wide"
                                                                   : "plain");
}

void describe_tests(const PassRecord& pass, const DrawRecord& draw, Rows& rows) {
    const PipelineDesc& pipeline = draw.pipeline;
    const DepthState& depth = pipeline.depth;
    if (pass.samples > 1 || pipeline.sample_mask != ~0U) {
        rows.emplace_back("Sample mask", hex(pipeline.sample_mask));
        rows.emplace_back("Alpha to coverage", pipeline.alpha_to_coverage ? "on" : "off");
    }
    if (!pass.attachments.back().is_depth) {
        rows.emplace_back("Depth test", "none: the pass has no depth");
        return;
    }
    if (pass.attachments.back().format != Format::stencil8) {
        rows.emplace_back("Depth test", message(detail::spell(depth.compare),
                                                depth.write ? ", written" : ", not written"));
    }
    if (depth.bias != 0 || depth.bias_slope_scale != 0) {
        rows.emplace_back("Depth bias", message(depth.bias, ", slope ", depth.bias_slope_scale,
                                                ", clamp ", depth.bias_clamp));
    }
    if (const auto& stencil = pipeline.stencil) {
        rows.emplace_back("Stencil, front", spell(stencil->front));
        rows.emplace_back("Stencil, back", spell(stencil->back));
        rows.emplace_back("Stencil reference", message(+draw.stencil_reference));
        rows.emplace_back("Stencil masks", message("read ", hex(stencil->read_mask), ", write ",
                                                   hex(stencil->write_mask)));
    }
}

void describe_outputs(const PassRecord& pass, const DrawRecord& draw, Rows& rows) {
    for (std::size_t i = 0; i < pass.attachments.size() && !pass.attachments[i].is_depth; ++i) {
        const auto [blend, write_mask] = target_of(draw.pipeline, i);
        rows.emplace_back(message("Blend ", i), detail::spell(blend.color));
        if (blend.alpha != blend.color)
            rows.emplace_back(message("Blend ", i, ", alpha"), detail::spell(blend.alpha));
        rows.emplace_back(message("Write mask ", i), spell(write_mask));
    }
    const Vec4& c = draw.blend_constant;
    if (c.x != 0 || c.y != 0 || c.z != 0 || c.w != 0) {
        rows.emplace_back("Blend constant", message(c.x, ", ", c.y, ", ", c.z, ", ", c.w));
    }
}

}  // namespace

std::string_view spell(Topology topology) {
    return pick(topology, "points", "lines", "line_strip", "triangles", "triangle_strip", "quads");
}

std::string_view spell(Compare compare) {
    return pick(compare, "never", "less", "equal", "less_equal", "greater", "not_equal",
                "greater_equal", "always");
}

std::string spell(const BlendComponent& blend) {
    if (blend == BlendComponent{}) return "replace";
    const std::string source = message("source × ", spell(blend.src));
    const std::string destination = message("destination × ", spell(blend.dst));
    switch (blend.op) {
        case BlendOp::add: return source + " + " + destination;
        case BlendOp::subtract: return source + " − " + destination;
        case BlendOp::reverse_subtract: return destination + " − " + source;
        case BlendOp::min: return "min(source, destination)";
        case BlendOp::max: break;
    }
    return "max(source, destination)";
}

std::string spell(const Field& field) {
    if (field.components == 1)
        return std::string{pick(field.type, "float", "int32_t", "uint32_t", "bool")};
    return message(pick(field.type, "", "I", "U", "B"), "Vec", field.components);
}

std::string spell(const PixelRegion& region) {
    return message(region.width, "×", region.height, " at (", region.x, ", ", region.y, ")");
}

std::string spell_planes(std::uint16_t planes) {
    constexpr int first_distance = std::countr_zero(unsigned{first_clip_distance});
    std::string text;
    for (unsigned rest = planes; rest != 0; rest &= rest - 1) {
        const int bit = std::countr_zero(rest);
        if (!text.empty()) text += std::has_single_bit(rest) ? " and " : ", ";
        text +=
            bit >= first_distance
                ? message("clip distance ", bit - first_distance)
                : message("the ", pick(bit, "near", "far", "left", "right", "bottom", "top", "eye"),
                          " plane");
    }
    return text;
}

std::string counted(std::uint64_t count, std::string_view noun) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return message(digits, ' ', noun, count == 1 ? "" : "s");
}

std::string_view primitive_noun(Topology topology) {
    return pick(topology, "point", "line", "line", "triangle", "triangle", "triangle");
}

Rows describe_state(const PassRecord& pass, const DrawRecord& draw) {
    Rows rows;
    describe_geometry(draw, rows);
    describe_tests(pass, draw, rows);
    describe_outputs(pass, draw, rows);
    return rows;
}

}  // namespace quadrille::detail
