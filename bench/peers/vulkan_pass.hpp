// The Vulkan objects behind one pass of a plan.
#pragma once

#include "vulkan_device.hpp"

namespace quadrille::peers {

inline constexpr vk::Format color_format = vk::Format::eR8G8B8A8Unorm;

struct PreparedPass {
    vk::RenderPass pass{};
    vk::Framebuffer framebuffer{};
    vk::Rect2D area{};
    std::vector<vk::ClearValue> clears{};
    vk::ImageView depth{};
    vk::Pipeline pipeline{};
};

/// A pass that draws colour leaves it in `result`, ready to be copied out. One that draws a depth
/// map leaves that ready to be sampled.
PreparedPass prepare_pass(Device& device, const Plan& plan, const Pass& pass, vk::ImageView result,
                          vk::PipelineLayout layout);

}  // namespace quadrille::peers
