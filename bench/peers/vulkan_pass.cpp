#include "vulkan_pass.hpp"

#include <array>
#include <cstring>
#include <optional>

#include "renderer.hpp"

namespace quadrille::peers {
namespace {

using Layout = vk::ImageLayout;
using Usage = vk::ImageUsageFlagBits;

constexpr vk::Format depth_format = vk::Format::eD32Sfloat;

struct Attachments {
    std::vector<vk::AttachmentDescription> descriptions;
    std::vector<vk::ImageView> views;
    std::vector<vk::ClearValue> clears;

    /// It is stored only if it has a layout to be `kept_in`.
    vk::AttachmentReference add(vk::ImageView view, vk::Format format, std::uint32_t samples,
                                vk::AttachmentLoadOp load, std::optional<Layout> kept_in) {
        const bool is_depth = format == depth_format;
        const Layout drawn_in =
            is_depth ? Layout::eDepthStencilAttachmentOptimal : Layout::eColorAttachmentOptimal;
        descriptions.push_back(
            {.format = format,
             .samples = static_cast<vk::SampleCountFlagBits>(samples),
             .loadOp = load,
             .storeOp = kept_in ? vk::AttachmentStoreOp::eStore : vk::AttachmentStoreOp::eDontCare,
             .stencilLoadOp = vk::AttachmentLoadOp::eDontCare,
             .stencilStoreOp = vk::AttachmentStoreOp::eDontCare,
             .finalLayout = kept_in.value_or(drawn_in)});
        views.push_back(view);
        const auto [red, green, blue, alpha] = scenes::clear_color;
        vk::ClearValue& clear = clears.emplace_back();
        if (is_depth) {
            clear.setDepthStencil({1, 0});
        } else {
            clear.color.setFloat32({red, green, blue, alpha});
        }
        return {count_of(views) - 1, drawn_in};
    }
};

PreparedPass make_targets(Device& device, const Plan& plan, const Pass& pass,
                          vk::ImageView result) {
    constexpr auto clear = vk::AttachmentLoadOp::eClear;
    const bool is_map = pass.map_size != 0, resolves = plan.samples > 1;
    const vk::Extent2D size =
        is_map ? vk::Extent2D{pass.map_size, pass.map_size} : vk::Extent2D{plan.width, plan.height};
    PreparedPass prepared{.area = {{}, size}};

    Attachments all;
    vk::AttachmentReference color, depth, resolve;
    if (resolves) {
        const vk::ImageView samples =
            device.make_image(color_format, size, Usage::eColorAttachment, plan.samples).view;
        color = all.add(samples, color_format, plan.samples, clear, std::nullopt);
        resolve = all.add(result, color_format, 1, vk::AttachmentLoadOp::eDontCare,
                          Layout::eTransferSrcOptimal);
    } else if (!is_map) {
        color = all.add(result, color_format, 1, clear, Layout::eTransferSrcOptimal);
    }
    if (plan.depth) {
        vk::ImageUsageFlags usage = Usage::eDepthStencilAttachment;
        if (is_map) usage |= Usage::eSampled;
        prepared.depth = device.make_image(depth_format, size, usage, plan.samples).view;
        depth = all.add(prepared.depth, depth_format, plan.samples, clear,
                        is_map ? std::optional{Layout::eShaderReadOnlyOptimal} : std::nullopt);
    }

    const vk::SubpassDescription subpass{.colorAttachmentCount = is_map ? 0U : 1U,
                                         .pColorAttachments = &color,
                                         .pResolveAttachments = resolves ? &resolve : nullptr,
                                         .pDepthStencilAttachment = plan.depth ? &depth : nullptr};
    const vk::SubpassDependency finish{.dstSubpass = VK_SUBPASS_EXTERNAL,
                                       .srcStageMask = vk::PipelineStageFlagBits::eAllGraphics,
                                       .dstStageMask = vk::PipelineStageFlagBits::eAllCommands,
                                       .srcAccessMask = vk::AccessFlagBits::eMemoryWrite,
                                       .dstAccessMask = vk::AccessFlagBits::eMemoryRead};
    prepared.pass = device.keep(device->createRenderPassUnique(vk::RenderPassCreateInfo{}
                                                                   .setAttachments(all.descriptions)
                                                                   .setSubpasses(subpass)
                                                                   .setDependencies(finish)));
    prepared.framebuffer =
        device.keep(device->createFramebufferUnique(vk::FramebufferCreateInfo{
            .renderPass = prepared.pass, .width = size.width, .height = size.height, .layers = 1}
                                                        .setAttachments(all.views)));
    prepared.clears = all.clears;
    return prepared;
}

vk::PipelineShaderStageCreateInfo load_stage(Device& device, vk::ShaderStageFlagBits stage,
                                             const std::string& file) {
    const std::string bytes = read_shader(file);
    std::vector<std::uint32_t> words(bytes.size() / 4);
    std::memcpy(words.data(), bytes.data(), 4 * words.size());
    return {.stage = stage,
            .module = device.keep(
                device->createShaderModuleUnique(vk::ShaderModuleCreateInfo{}.setCode(words))),
            .pName = "main"};
}

struct VertexLayout {
    std::vector<vk::VertexInputBindingDescription> bindings;
    std::vector<vk::VertexInputAttributeDescription> attributes;

    void add(const Stream& stream, vk::VertexInputRate rate) {
        constexpr std::array formats{vk::Format::eR32Sfloat, vk::Format::eR32G32Sfloat,
                                     vk::Format::eR32G32B32Sfloat, vk::Format::eR32G32B32A32Sfloat};
        if (stream.data.empty()) return;
        std::uint32_t offset = 0;
        for (const std::uint32_t floats : stream.components) {
            attributes.push_back(
                {count_of(attributes), count_of(bindings), formats[floats - 1], offset});
            offset += 4 * floats;
        }
        bindings.push_back({count_of(bindings), offset, rate});
    }
};

vk::Pipeline make_pipeline(Device& device, const Plan& plan, const Pass& pass,
                           const PreparedPass& prepared, vk::PipelineLayout layout) {
    const bool is_map = pass.map_size != 0;
    const std::array stages{
        load_stage(device, vk::ShaderStageFlagBits::eVertex, pass.shader + ".vert.spv"),
        load_stage(device, vk::ShaderStageFlagBits::eFragment, pass.shader + ".frag.spv")};

    const Geometry& geometry = plan.geometry[pass.draws.front().geometry];
    VertexLayout vertex;
    vertex.add(geometry.vertices, vk::VertexInputRate::eVertex);
    vertex.add(geometry.instances, vk::VertexInputRate::eInstance);
    const auto input = vk::PipelineVertexInputStateCreateInfo{}
                           .setVertexBindingDescriptions(vertex.bindings)
                           .setVertexAttributeDescriptions(vertex.attributes);
    constexpr std::array topologies{vk::PrimitiveTopology::eTriangleList,
                                    vk::PrimitiveTopology::eLineList,
                                    vk::PrimitiveTopology::ePointList};
    const vk::PipelineInputAssemblyStateCreateInfo assembly{
        .topology = topologies[static_cast<std::size_t>(plan.primitive)]};

    const vk::Viewport whole{.width = static_cast<float>(prepared.area.extent.width),
                             .height = static_cast<float>(prepared.area.extent.height),
                             .maxDepth = 1};
    const auto viewport =
        vk::PipelineViewportStateCreateInfo{}.setViewports(whole).setScissors(prepared.area);
    const vk::PipelineRasterizationLineStateCreateInfoEXT lines{
        .lineRasterizationMode = vk::LineRasterizationModeEXT::eBresenham};
    const vk::PipelineRasterizationStateCreateInfo raster{
        .pNext = plan.primitive == Primitive::lines ? &lines : nullptr,
        .cullMode = plan.cull ? vk::CullModeFlagBits::eBack : vk::CullModeFlagBits::eNone,
        .lineWidth = 1};
    const vk::PipelineMultisampleStateCreateInfo multisample{
        .rasterizationSamples = static_cast<vk::SampleCountFlagBits>(plan.samples)};

    const vk::PipelineDepthStencilStateCreateInfo depth{.depthTestEnable = plan.depth,
                                                        .depthWriteEnable = plan.depth,
                                                        .depthCompareOp = vk::CompareOp::eLess};
    using enum vk::ColorComponentFlagBits;
    const vk::PipelineColorBlendAttachmentState over{
        .blendEnable = plan.blend,
        .srcColorBlendFactor = vk::BlendFactor::eSrcAlpha,
        .dstColorBlendFactor = vk::BlendFactor::eOneMinusSrcAlpha,
        .srcAlphaBlendFactor = vk::BlendFactor::eOne,
        .dstAlphaBlendFactor = vk::BlendFactor::eOneMinusSrcAlpha,
        .colorWriteMask = eR | eG | eB | eA};
    const vk::PipelineColorBlendStateCreateInfo blend{.attachmentCount = is_map ? 0U : 1U,
                                                      .pAttachments = &over};

    const vk::GraphicsPipelineCreateInfo info{.stageCount = is_map ? 1U : 2U,
                                              .pStages = stages.data(),
                                              .pVertexInputState = &input,
                                              .pInputAssemblyState = &assembly,
                                              .pViewportState = &viewport,
                                              .pRasterizationState = &raster,
                                              .pMultisampleState = &multisample,
                                              .pDepthStencilState = &depth,
                                              .pColorBlendState = &blend,
                                              .layout = layout,
                                              .renderPass = prepared.pass};
    return device.keep(device->createGraphicsPipelineUnique({}, info).value);
}

}  // namespace

PreparedPass prepare_pass(Device& device, const Plan& plan, const Pass& pass, vk::ImageView result,
                          vk::PipelineLayout layout) {
    PreparedPass prepared = make_targets(device, plan, pass, result);
    prepared.pipeline = make_pipeline(device, plan, pass, prepared, layout);
    return prepared;
}

}  // namespace quadrille::peers
