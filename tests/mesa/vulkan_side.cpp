// A scene on lavapipe: as much of Vulkan as it takes to show its conventions.
#include <cstdlib>
#include <cstring>

#include "io/file.hpp"
#include "peers/vulkan_device.hpp"
#include "scene.hpp"

namespace quadrille::mesa {
namespace {

using peers::count_of;
using peers::Device;

constexpr vk::Extent2D extent{scene_width, scene_height};
constexpr vk::Format color_format = vk::Format::eR8G8B8A8Unorm;
constexpr vk::Format depth_format = vk::Format::eD32Sfloat;

vk::RenderPass make_pass(Device& device) {
    using enum vk::ImageLayout;
    const std::array<vk::AttachmentDescription, 2> attachments{
        {{.format = color_format, .loadOp = vk::AttachmentLoadOp::eClear, .finalLayout = eGeneral},
         {.format = depth_format,
          .loadOp = vk::AttachmentLoadOp::eClear,
          .finalLayout = eGeneral}}};
    const vk::AttachmentReference color{0, eGeneral}, depth{1, eGeneral};
    const vk::SubpassDescription subpass{
        .colorAttachmentCount = 1, .pColorAttachments = &color, .pDepthStencilAttachment = &depth};
    const vk::SubpassDependency before_copy{
        .dstSubpass = VK_SUBPASS_EXTERNAL,
        .srcStageMask = vk::PipelineStageFlagBits::eColorAttachmentOutput,
        .dstStageMask = vk::PipelineStageFlagBits::eTransfer,
        .srcAccessMask = vk::AccessFlagBits::eColorAttachmentWrite,
        .dstAccessMask = vk::AccessFlagBits::eTransferRead};
    return device.keep(device->createRenderPassUnique({.attachmentCount = count_of(attachments),
                                                       .pAttachments = attachments.data(),
                                                       .subpassCount = 1,
                                                       .pSubpasses = &subpass,
                                                       .dependencyCount = 1,
                                                       .pDependencies = &before_copy}));
}

vk::ShaderModule load_stage(Device& device, Shader shader, const char* extension) {
    const std::string bytes =
        detail::read_file(std::string{QUADRILLE_MESA_SHADERS "/"} +
                          shader_names.at(static_cast<std::size_t>(shader)) + extension);
    std::vector<std::uint32_t> words(bytes.size() / 4);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    return device.keep(
        device->createShaderModuleUnique({.codeSize = bytes.size(), .pCode = words.data()}));
}

vk::Pipeline make_pipeline(Device& device, vk::RenderPass pass, const Draw& draw, bool has_depth) {
    const std::array<vk::PipelineShaderStageCreateInfo, 2> stages{
        {{.stage = vk::ShaderStageFlagBits::eVertex,
          .module = load_stage(device, draw.shader, ".vert.spv"),
          .pName = "main"},
         {.stage = vk::ShaderStageFlagBits::eFragment,
          .module = load_stage(device, draw.shader, ".frag.spv"),
          .pName = "main"}}};
    const vk::VertexInputBindingDescription binding{.stride = sizeof(Vertex)};
    const std::array<vk::VertexInputAttributeDescription, 2> attributes{
        {{0, 0, vk::Format::eR32G32B32A32Sfloat, 0},
         {1, 0, vk::Format::eR32G32B32A32Sfloat, sizeof(Vec4)}}};
    const vk::PipelineVertexInputStateCreateInfo input{
        .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &binding,
        .vertexAttributeDescriptionCount = count_of(attributes),
        .pVertexAttributeDescriptions = attributes.data()};
    const vk::PipelineInputAssemblyStateCreateInfo assembly{
        .topology = vk::PrimitiveTopology::eTriangleList};
    // These have the same fields, and the enumerations below the same order.
    const auto viewport = std::bit_cast<vk::Viewport>(draw.viewport);
    const auto scissor = std::bit_cast<vk::Rect2D>(draw.scissor);
    const vk::PipelineViewportStateCreateInfo bounds{
        .viewportCount = 1, .pViewports = &viewport, .scissorCount = 1, .pScissors = &scissor};
    const vk::PipelineRasterizationStateCreateInfo raster{
        .cullMode = static_cast<vk::CullModeFlagBits>(draw.state.cull),
        .frontFace = static_cast<vk::FrontFace>(draw.state.front_face),
        .lineWidth = 1};
    const vk::PipelineMultisampleStateCreateInfo one_sample;
    const vk::PipelineDepthStencilStateCreateInfo depth{
        .depthTestEnable = has_depth,
        .depthWriteEnable = draw.state.depth.write,
        .depthCompareOp = static_cast<vk::CompareOp>(draw.state.depth.compare)};
    const vk::PipelineColorBlendAttachmentState replace{.colorWriteMask =
                                                            ~vk::ColorComponentFlags{}};
    const vk::PipelineColorBlendStateCreateInfo blend{.attachmentCount = 1,
                                                      .pAttachments = &replace};
    const vk::GraphicsPipelineCreateInfo info{
        .stageCount = count_of(stages),
        .pStages = stages.data(),
        .pVertexInputState = &input,
        .pInputAssemblyState = &assembly,
        .pViewportState = &bounds,
        .pRasterizationState = &raster,
        .pMultisampleState = &one_sample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .layout = device.keep(device->createPipelineLayoutUnique({})),
        .renderPass = pass};
    return device.keep(std::move(device->createGraphicsPipelineUnique({}, info).value));
}

}  // namespace

Pixels draw_with_lavapipe(const Scene& scene) {
    setenv("VK_ICD_FILENAMES", QUADRILLE_LAVAPIPE, 1);
    Device device;
    using enum vk::ImageUsageFlagBits;
    const auto color = device.make_image(color_format, extent, eColorAttachment | eTransferSrc);
    const auto depth = device.make_image(depth_format, extent, eDepthStencilAttachment);
    const std::array views{color.view, depth.view};
    const vk::RenderPass pass = make_pass(device);
    const vk::Framebuffer framebuffer =
        device.keep(device->createFramebufferUnique({.renderPass = pass,
                                                     .attachmentCount = count_of(views),
                                                     .pAttachments = views.data(),
                                                     .width = scene_width,
                                                     .height = scene_height,
                                                     .layers = 1}));
    const std::array<vk::ClearValue, 2> clears{
        vk::ClearColorValue{std::bit_cast<std::array<float, 4>>(clear_color)},
        vk::ClearDepthStencilValue{1, 0}};
    const peers::MappedBuffer result = device.make_buffer(4 * scene_width * scene_height);

    device.run([&](vk::CommandBuffer commands) {
        commands.beginRenderPass({.renderPass = pass,
                                  .framebuffer = framebuffer,
                                  .renderArea = {.extent = extent},
                                  .clearValueCount = count_of(clears),
                                  .pClearValues = clears.data()},
                                 vk::SubpassContents::eInline);
        for (const Draw& draw : scene.draws) {
            commands.bindPipeline(vk::PipelineBindPoint::eGraphics,
                                  make_pipeline(device, pass, draw, scene.depth.has_value()));
            const auto vertices = device.make_buffer(draw.mesh.size() * sizeof(Vertex));
            std::memcpy(vertices.bytes.data(), draw.mesh.data(), vertices.bytes.size());
            commands.bindVertexBuffers(0, vertices.buffer, vk::DeviceSize{0});
            commands.draw(count_of(draw.mesh), 1, 0, 0);
        }
        commands.endRenderPass();
        commands.copyImageToBuffer(
            color.image, vk::ImageLayout::eGeneral, result.buffer,
            vk::BufferImageCopy{.imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                                .imageExtent = {scene_width, scene_height, 1}});
    });
    return PixelView{result.bytes, scene_width, scene_height};
}

}  // namespace quadrille::mesa
