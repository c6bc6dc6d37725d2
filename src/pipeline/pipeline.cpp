// Making a pipeline: all the checks that need no pass.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "pipeline/pipeline_data.hpp"
#include "support/message.hpp"

namespace quadrille::detail {
namespace {

PrimitiveKind kind_of(Topology topology) {
    switch (topology) {
        case Topology::points: return PrimitiveKind::point;
        case Topology::lines:
        case Topology::line_strip: return PrimitiveKind::line;
        default: return PrimitiveKind::triangle;
    }
}

Packet packet_for(const Slot& slot) {
    if (slot.type != ScalarType::f32 || slot.tags.has(Tag::flat)) return {Interpolation::flat};
    return {slot.tags.has(Tag::linear) ? Interpolation::linear : Interpolation::perspective,
            slot.tags.has(Tag::per_sample) ? Location::sample
            : slot.tags.has(Tag::centroid) ? Location::centroid
                                           : Location::centre};
}

void plan_varyings(PipelineData& pipeline) {
    const auto mode = [](const Packet& packet) {
        return std::tuple{packet.interpolation, packet.location};
    };
    std::vector<Packet>& packets = pipeline.packets;
    const Layout outputs = pipeline.vertex.outputs;
    for (std::size_t row = 4; row < outputs.size(); ++row) {
        if (outputs[row].tags.has(Tag::clip_distance)) pipeline.clip_distance_rows.push_back(row);
        if (pipeline.fragment.inputs.empty()) continue;
        const Packet wanted = packet_for(outputs[row]);
        auto packet = std::find_if(packets.begin(), packets.end(), [&](const Packet& p) {
            return mode(p) == mode(wanted) && p.count < 4;
        });
        if (packet == packets.end()) packet = packets.insert(packet, wanted);
        packet->rows[packet->count++] = static_cast<std::uint16_t>(row);
        pipeline.has_linear |= wanted.interpolation == Interpolation::linear;
        pipeline.has_centroid |= wanted.location == Location::centroid;
        pipeline.per_sample |= wanted.location == Location::sample;
    }
    std::stable_sort(packets.begin(), packets.end(),
                     [&](const Packet& a, const Packet& b) { return mode(a) < mode(b); });
    pipeline.per_sample |= pipeline.fragment.builtins.has(Tag::sample_index);

    if (pipeline.clip_distance_rows.size() > max_clip_distances) {
        fail(ErrorCode::pipeline_outputs, pipeline.name, ": the vertex shader returns ",
             pipeline.clip_distance_rows.size(), " clip distances. Return at most ",
             max_clip_distances, ".");
    }
}

void plan_outputs(PipelineData& pipeline) {
    const Layout outputs = pipeline.fragment.outputs;
    for (std::size_t row = 0; row < outputs.size(); row += outputs[row].components) {
        const Slot& slot = outputs[row];
        if (slot.tags.has(Tag::frag_depth)) {
            pipeline.depth_row = row;
        } else if (slot.tags.has(Tag::sample_mask)) {
            pipeline.sample_mask_row = row;
        } else if (slot.tags.has(Tag::second_source)) {
            pipeline.second_source_row = row;
        } else {
            pipeline.colors.push_back({row, slot.components, slot.type});
        }
    }
}

void check_primitive_state(const PipelineData& pipeline) {
    const DepthState& depth = pipeline.desc.depth;
    if (pipeline.desc.wireframe && pipeline.assembled != PrimitiveKind::triangle) {
        fail(ErrorCode::pipeline_primitive, pipeline.name,
             ": wireframe is true, but the topology is points or lines. Turn it off, or draw "
             "triangles or quads.");
    }
    if (!std::isfinite(depth.bias_slope_scale) || !std::isfinite(depth.bias_clamp)) {
        fail(ErrorCode::pipeline_depth, pipeline.name, ": depth.bias_slope_scale is ",
             depth.bias_slope_scale, " and depth.bias_clamp is ", depth.bias_clamp,
             ". Make both finite.");
    }
    if (pipeline.rasterized != PrimitiveKind::triangle &&
        (depth.bias != 0 || depth.bias_slope_scale != 0 || depth.bias_clamp != 0)) {
        fail(ErrorCode::pipeline_depth, pipeline.name, ": depth.bias is ", depth.bias,
             ", with a slope scale of ", depth.bias_slope_scale, " and a clamp of ",
             depth.bias_clamp,
             ", but points, lines and wireframes take no bias. Set all three to 0, and bias the "
             "filled faces instead.");
    }
}

void check_blend(const PipelineData& pipeline, const Blend& blend) {
    for (const BlendComponent& part : {blend.color, blend.alpha}) {
        if ((part.op == BlendOp::min || part.op == BlendOp::max) &&
            (part.src != BlendFactor::one || part.dst != BlendFactor::one)) {
            fail(ErrorCode::pipeline_blend, pipeline.name, ": blend's op is ",
                 part.op == BlendOp::min ? "min" : "max",
                 ", which ignores factors. Set src and dst to BlendFactor::one.");
        }
    }
    if (any_factor(blend, uses_second_source) && !pipeline.second_source_row) {
        fail(ErrorCode::pipeline_blend, pipeline.name,
             ": blend has a src1 factor, but the fragment shader returns no second colour. Add a "
             "SecondSource field to its result.");
    }
}

void check_output_state(const PipelineData& pipeline) {
    const PipelineDesc& desc = pipeline.desc;
    if (!desc.targets.empty() && (desc.blend != Blend{} || desc.write_mask != WriteMask{})) {
        fail(ErrorCode::pipeline_blend, pipeline.name, ": targets has ", desc.targets.size(),
             " entries, so blend and write_mask would be ignored. Move them into targets.");
    }
    check_blend(pipeline, desc.blend);
    for (const ColorTarget& target : desc.targets) check_blend(pipeline, target.blend);
    if (desc.alpha_to_coverage &&
        (pipeline.sample_mask_row || pipeline.colors.empty() || pipeline.colors[0].components < 4 ||
         pipeline.colors[0].type != ScalarType::f32)) {
        fail(ErrorCode::pipeline_outputs, pipeline.name,
             ": alpha_to_coverage is true. Make the fragment shader's first colour a Vec4 and "
             "return no SampleMask, or turn it off.");
    }
}

}  // namespace

std::shared_ptr<const PipelineData> make_pipeline(const Shader& vertex, const Shader& fragment,
                                                  const PipelineDesc& desc,
                                                  std::shared_ptr<const void> owner) {
    const PrimitiveKind kind = kind_of(desc.topology);
    const auto pipeline = std::make_shared<PipelineData>(
        PipelineData{named("pipeline", desc.label), desc, vertex, fragment, std::move(owner), kind,
                     desc.wireframe ? PrimitiveKind::line : kind});
    plan_varyings(*pipeline);
    plan_outputs(*pipeline);
    check_primitive_state(*pipeline);
    check_output_state(*pipeline);
    return pipeline;
}

}  // namespace quadrille::detail
