// Draws a plan with Vulkan.
#include <algorithm>

#include "renderer.hpp"
#include "vulkan_pass.hpp"

namespace quadrille::peers {
namespace {

using Layout = vk::ImageLayout;
using Usage = vk::ImageUsageFlagBits;

constexpr auto both_stages = vk::ShaderStageFlagBits::eVertex | vk::ShaderStageFlagBits::eFragment;
constexpr auto sampled_image = vk::DescriptorType::eCombinedImageSampler;
constexpr auto graphics = vk::PipelineBindPoint::eGraphics;

vk::Extent2D size_of(const scenes::MipLevel& level) {
    return {static_cast<std::uint32_t>(level.width), static_cast<std::uint32_t>(level.height)};
}

vk::BufferImageCopy whole_level(std::uint32_t level, vk::Extent2D size) {
    return {.imageSubresource = {vk::ImageAspectFlagBits::eColor, level, 0, 1},
            .imageExtent = {size.width, size.height, 1}};
}

void change_layout(vk::CommandBuffer commands, vk::Image image, Layout from, Layout to) {
    const vk::ImageMemoryBarrier barrier{
        .srcAccessMask = vk::AccessFlagBits::eMemoryWrite,
        .dstAccessMask = vk::AccessFlagBits::eMemoryRead | vk::AccessFlagBits::eMemoryWrite,
        .oldLayout = from,
        .newLayout = to,
        .image = image,
        .subresourceRange = {vk::ImageAspectFlagBits::eColor, 0, VK_REMAINING_MIP_LEVELS, 0, 1}};
    constexpr auto everything = vk::PipelineStageFlagBits::eAllCommands;
    commands.pipelineBarrier(everything, everything, {}, {}, {}, barrier);
}

class VulkanRenderer final : public Renderer {
public:
    explicit VulkanRenderer(const Plan& plan) : plan_{plan} {
        for (const auto& [vertices, instances, indices] : plan.geometry) {
            buffers_.push_back({device_.upload(vertices.data), device_.upload(instances.data),
                                device_.upload(bytes_of(indices))});
        }
        make_layout();
        if (!plan.texture.empty()) bind(0, upload_texture(), plan.texture.size() > 1, false);
        result_ = device_.make_image(color_format, {plan.width, plan.height},
                                     Usage::eColorAttachment | Usage::eTransferSrc);
        for (const Pass& pass : plan.passes) {
            passes_.push_back(prepare_pass(device_, plan, pass, result_.view, layout_));
            if (pass.map_size != 0) bind(1, passes_.back().depth, false, true);
        }
    }

    [[nodiscard]] std::string driver() const override { return device_.driver(); }

    /// Commands are recorded again for each frame, as they are by OpenGL and by Quadrille.
    void render() override {
        device_.run([&](vk::CommandBuffer commands) {
            for (std::size_t i = 0; i < passes_.size(); ++i)
                record(commands, plan_.passes[i], passes_[i]);
        });
    }

    Bytes read() override {
        const MappedBuffer pixels = device_.make_buffer(4 * plan_.width * plan_.height);
        device_.run([&](vk::CommandBuffer commands) {
            commands.copyImageToBuffer(result_.image, Layout::eTransferSrcOptimal, pixels.buffer,
                                       whole_level(0, {plan_.width, plan_.height}));
        });
        return {pixels.bytes.begin(), pixels.bytes.end()};
    }

private:
    struct Buffers {
        vk::Buffer vertices, instances, indices;
    };

    /// Uniforms are push constants. The depth map has a binding only where there is one, because
    /// lavapipe 22 crashes on a binding that was never written.
    void make_layout() {
        constexpr auto fragment = vk::ShaderStageFlagBits::eFragment;
        std::vector<vk::DescriptorSetLayoutBinding> bindings{{0, sampled_image, 1, fragment}};
        if (plan_.passes.front().map_size != 0) bindings.push_back({1, sampled_image, 1, fragment});
        const vk::DescriptorSetLayout set = device_.keep(device_->createDescriptorSetLayoutUnique(
            vk::DescriptorSetLayoutCreateInfo{}.setBindings(bindings)));
        const vk::PushConstantRange uniforms{both_stages, 0, 128};
        layout_ = device_.keep(device_->createPipelineLayoutUnique(
            vk::PipelineLayoutCreateInfo{}.setSetLayouts(set).setPushConstantRanges(uniforms)));
        const vk::DescriptorPoolSize room{sampled_image, count_of(bindings)};
        const vk::DescriptorPool pool = device_.keep(device_->createDescriptorPoolUnique(
            {.maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &room}));
        const vk::DescriptorSetAllocateInfo one_set{
            .descriptorPool = pool, .descriptorSetCount = 1, .pSetLayouts = &set};
        textures_ = device_->allocateDescriptorSets(one_set).front();
    }

    vk::ImageView upload_texture() {
        const std::vector<scenes::MipLevel>& levels = plan_.texture;
        const ViewedImage texture = device_.make_image(
            plan_.half_float ? vk::Format::eR16G16B16A16Sfloat : color_format,
            size_of(levels.front()), Usage::eSampled | Usage::eTransferDst, 1, count_of(levels));
        device_.run([&](vk::CommandBuffer commands) {
            constexpr Layout receiving = Layout::eTransferDstOptimal;
            change_layout(commands, texture.image, Layout::eUndefined, receiving);
            for (std::uint32_t i = 0; i < levels.size(); ++i) {
                commands.copyBufferToImage(device_.upload(levels[i].rgba), texture.image, receiving,
                                           whole_level(i, size_of(levels[i])));
            }
            change_layout(commands, texture.image, receiving, Layout::eShaderReadOnlyOptimal);
        });
        return texture.view;
    }

    void bind(std::uint32_t binding, vk::ImageView view, bool has_mips, bool compares) {
        const auto wrap =
            has_mips ? vk::SamplerAddressMode::eRepeat : vk::SamplerAddressMode::eClampToEdge;
        const vk::SamplerCreateInfo sampler{.magFilter = vk::Filter::eLinear,
                                            .minFilter = vk::Filter::eLinear,
                                            .mipmapMode = has_mips
                                                              ? vk::SamplerMipmapMode::eLinear
                                                              : vk::SamplerMipmapMode::eNearest,
                                            .addressModeU = wrap,
                                            .addressModeV = wrap,
                                            .addressModeW = wrap,
                                            .compareEnable = compares,
                                            .compareOp = vk::CompareOp::eLessOrEqual,
                                            .maxLod = has_mips ? VK_LOD_CLAMP_NONE : 0.0f};
        const vk::DescriptorImageInfo image{device_.keep(device_->createSamplerUnique(sampler)),
                                            view, Layout::eShaderReadOnlyOptimal};
        const vk::WriteDescriptorSet write{.dstSet = textures_,
                                           .dstBinding = binding,
                                           .descriptorCount = 1,
                                           .descriptorType = sampled_image,
                                           .pImageInfo = &image};
        device_->updateDescriptorSets(write, {});
    }

    void record(vk::CommandBuffer commands, const Pass& pass, const PreparedPass& prepared) const {
        commands.beginRenderPass({.renderPass = prepared.pass,
                                  .framebuffer = prepared.framebuffer,
                                  .renderArea = prepared.area,
                                  .clearValueCount = count_of(prepared.clears),
                                  .pClearValues = prepared.clears.data()},
                                 vk::SubpassContents::eInline);
        commands.bindPipeline(graphics, prepared.pipeline);
        if (!plan_.texture.empty() && pass.map_size == 0)
            commands.bindDescriptorSets(graphics, layout_, 0, textures_, {});
        std::size_t bound = buffers_.size();
        for (const auto& [index, uniforms] : pass.draws) {
            if (index != bound) bind(commands, buffers_[index]);
            bound = index;
            if (!uniforms.empty()) commands.pushConstants<float>(layout_, both_stages, 0, uniforms);
            const Geometry& geometry = plan_.geometry[index];
            const std::uint32_t instances = std::max(geometry.instances.count(), 1U);
            if (geometry.indices.empty()) {
                commands.draw(geometry.vertices.count(), instances, 0, 0);
            } else {
                commands.drawIndexed(count_of(geometry.indices), instances, 0, 0, 0);
            }
        }
        commands.endRenderPass();
    }

    static void bind(vk::CommandBuffer commands, const Buffers& buffers) {
        constexpr vk::DeviceSize start = 0;
        commands.bindVertexBuffers(0, buffers.vertices, start);
        if (buffers.instances) commands.bindVertexBuffers(1, buffers.instances, start);
        if (buffers.indices)
            commands.bindIndexBuffer(buffers.indices, start, vk::IndexType::eUint32);
    }

    Device device_;
    const Plan& plan_;
    std::vector<Buffers> buffers_;
    vk::PipelineLayout layout_;
    vk::DescriptorSet textures_;
    ViewedImage result_;
    std::vector<PreparedPass> passes_;
};

}  // namespace

std::unique_ptr<Renderer> make_vulkan_renderer(const Plan& plan) {
    return std::make_unique<VulkanRenderer>(plan);
}

}  // namespace quadrille::peers
