#include "inspect/page/description.hpp"

#include <array>

#include <nlohmann/json.hpp>

#include <quadrille/inspect/diagnosis.hpp>

#include "inspect/names.hpp"
#include "inspect/page/packing.hpp"
#include "page/page.hpp"
#include "pipeline/pipeline_data.hpp"

namespace quadrille::detail {
namespace {

using nlohmann::json;

template <class Range, class Describe>
json list_of(const Range& range, Describe describe) {
    json list = json::array();
    for (const auto& element : range) list.push_back(describe(element));
    return list;
}

json describe_field(const Field& field) {
    constexpr std::array types{"f32", "i32", "u32", "bool"};
    constexpr std::array tag_names{"VertexIndex", "InstanceIndex", "PrimitiveIndex", "FrontFacing",
                                   "SampleIndex", "SampleMask",    "Flat",           "Linear",
                                   "Centroid",    "PerSample",     "ClipDistance",   "FragDepth",
                                   "SecondSource"};
    static_assert(tag_names.size() == static_cast<std::size_t>(Tag::second_source) + 1);
    json tags = json::array();
    for (std::size_t i = 0; i < tag_names.size(); ++i) {
        if (field.tags.has(static_cast<Tag>(i))) tags.push_back(tag_names[i]);
    }
    return {{"type", types.at(static_cast<std::size_t>(field.type))},
            {"typeName", spell(field)},
            {"components", field.components},
            {"tags", tags}};
}

json describe_probe(const ProbeSite& probe) {
    return {{"name", probe.name},
            {"isTextureRead", probe.texture.has_value()},
            {"fields", list_of(probe.fields, describe_field)}};
}

json describe_step(const FlowStep& step) {
    constexpr std::array kinds{"branch", "then", "otherwise", "loop", "iteration"};
    return {{"kind", kinds.at(static_cast<std::size_t>(step.kind))},
            {"parent", step.parent},
            {"order", step.order},
            {"site", step.site},
            {"isEmpty", step.is_empty}};
}

json describe_site(const SourceLine& site) { return {{"file", site.file}, {"line", site.line}}; }

json describe_count(const StageCount& count) {
    return {{"stage", name_of(count.stage)}, {"arrived", count.arrived}, {"lost", count.lost}};
}

json describe_draw(const PassRecord& pass, const DrawRecord& draw, const Diagnosis& diagnosis) {
    json blends = json::array();
    for (std::size_t i = 0; i < pass.attachments.size() && !pass.attachments[i].is_depth; ++i) {
        blends.push_back(spell(target_of(draw.pipeline, i).blend.color));
    }
    std::uint64_t fragments = 0;
    std::uint64_t helpers = 0;
    json planes = json::object();
    for (const PrimitiveRecord& primitive : draw.primitives) {
        fragments += primitive.fragments;
        helpers += primitive.helpers;
        if (primitive.planes != 0)
            planes[std::to_string(primitive.planes)] = spell_planes(primitive.planes);
    }
    return {{"label", draw.pipeline.label},
            {"noun", primitive_noun(draw.pipeline.topology)},
            {"state", list_of(describe_state(pass, draw),
                              [](const auto& row) {
                                  return json::array({row.first, row.second});
                              })},
            {"depthCompare", spell(draw.pipeline.depth.compare)},
            {"hasStencil", draw.pipeline.stencil.has_value()},
            {"stencilReference", draw.stencil_reference},
            {"blends", blends},
            {"planes", planes},
            {"vertices", draw.vertices.size()},
            {"primitives", draw.primitives.size()},
            {"fragments", fragments},
            {"helpers", helpers},
            {"lostAt", diagnosis.lost_at ? name_of(*diagnosis.lost_at) : ""},
            {"explanation", diagnosis.explanation},
            {"warnings", diagnosis.warnings},
            {"primitiveStages", list_of(diagnosis.primitives, describe_count)},
            {"sampleStages", list_of(diagnosis.samples, describe_count)},
            {"attributes", list_of(draw.vertices.input_fields, describe_field)},
            {"variables", list_of(draw.vertices.output_fields, describe_field)},
            {"outputs", list_of(draw.fragment_outputs, describe_field)},
            {"hasFragmentShader", draw.has_fragment_shader},
            {"probes", list_of(draw.probes, describe_probe)},
            {"steps", list_of(draw.steps, describe_step)},
            {"sites", list_of(draw.sites, describe_site)}};
}

/// Draws are much alike, so as packed text thousands of them take little room.
std::string pack_draws(const PassRecord& pass) {
    const std::vector<Diagnosis> diagnoses = diagnose(pass);
    std::string text = "[";
    for (std::size_t i = 0; i < pass.draws.size(); ++i) {
        if (i > 0) text += ',';
        text += json_text(describe_draw(pass, pass.draws[i], diagnoses[i]));
    }
    return pack_text(text + "]");
}

}  // namespace

json describe_pass(const PassRecord& pass) {
    const auto describe_attachment = [](const AttachmentRecord& attachment) -> json {
        return {{"name", attachment.name},
                {"format", name_of(attachment.format)},
                {"isDepth", attachment.is_depth},
                {"isCleared", attachment.is_cleared}};
    };
    return {{"label", pass.label},
            {"width", pass.width},
            {"height", pass.height},
            {"samples", pass.samples},
            {"attachments", list_of(pass.attachments, describe_attachment)},
            {"draws", pack_draws(pass)}};
}

json describe_region(const PixelRegion& region) {
    return {{"x", region.x}, {"y", region.y}, {"width", region.width}, {"height", region.height}};
}

}  // namespace quadrille::detail
