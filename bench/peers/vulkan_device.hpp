// A Vulkan 1.1 device, with its memory and one command buffer.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include <vulkan/vulkan.hpp>

#include "plan.hpp"

namespace quadrille::peers {

constexpr std::uint32_t count_of(const auto& range) {
    return static_cast<std::uint32_t>(range.size());
}

struct MappedBuffer {
    vk::Buffer buffer;
    std::span<std::uint8_t> bytes;
};

struct ViewedImage {
    vk::Image image;
    vk::ImageView view;
};

/// The first device of the driver that VK_ICD_FILENAMES names. It owns all that is made on it.
class Device {
public:
    Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    const vk::Device* operator->() const { return &*device_; }
    [[nodiscard]] std::string driver() const;

    /// Keeps an object for as long as the device lives, and returns its plain handle.
    template <class Unique>
    auto keep(Unique object) {
        const auto handle = *object;
        kept_.push_back(std::make_shared<Unique>(std::move(object)));
        return handle;
    }

    MappedBuffer make_buffer(std::size_t size);
    /// Null if there is no data.
    vk::Buffer upload(const Bytes& data);
    ViewedImage make_image(vk::Format format, vk::Extent2D size, vk::ImageUsageFlags usage,
                           std::uint32_t samples = 1, std::uint32_t levels = 1);

    /// Records commands, submits them and waits for them.
    void run(const std::function<void(vk::CommandBuffer)>& record);

private:
    vk::DeviceMemory allocate(const vk::MemoryRequirements& needs);

    vk::UniqueInstance instance_;
    vk::PhysicalDevice physical_;
    vk::UniqueDevice device_;
    vk::CommandBuffer commands_;
    std::vector<std::shared_ptr<void>> kept_;
};

}  // namespace quadrille::peers
