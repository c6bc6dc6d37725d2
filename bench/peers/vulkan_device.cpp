#include "vulkan_device.hpp"

#include <algorithm>

namespace quadrille::peers {

Device::Device() {
    const vk::ApplicationInfo application{.apiVersion = VK_API_VERSION_1_1};
    instance_ = vk::createInstanceUnique({.pApplicationInfo = &application});
    const std::vector<vk::PhysicalDevice> devices = instance_->enumeratePhysicalDevices();
    if (devices.empty()) throw std::runtime_error{"the Vulkan driver has no device"};
    physical_ = devices.front();

    // Vulkan's default lines are rectangles. The scenes' are one pixel to a step, as OpenGL's are.
    const char* extension = VK_EXT_LINE_RASTERIZATION_EXTENSION_NAME;
    const vk::PhysicalDeviceLineRasterizationFeaturesEXT lines{.bresenhamLines = VK_TRUE};
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queue{.queueCount = 1, .pQueuePriorities = &priority};
    device_ = physical_.createDeviceUnique({.pNext = &lines,
                                            .queueCreateInfoCount = 1,
                                            .pQueueCreateInfos = &queue,
                                            .enabledExtensionCount = 1,
                                            .ppEnabledExtensionNames = &extension});
    const vk::CommandPool pool = keep(device_->createCommandPoolUnique(
        {.flags = vk::CommandPoolCreateFlagBits::eResetCommandBuffer}));
    commands_ =
        device_->allocateCommandBuffers({.commandPool = pool, .commandBufferCount = 1}).front();
}

Device::~Device() {
    // Later objects refer to earlier ones, so they go first.
    while (!kept_.empty()) kept_.pop_back();
}

std::string Device::driver() const {
    vk::PhysicalDeviceDriverProperties driver;
    vk::PhysicalDeviceProperties2 device{.pNext = &driver};
    physical_.getProperties2(&device);
    return std::string{device.properties.deviceName.data()} + " " + driver.driverInfo.data();
}

vk::DeviceMemory Device::allocate(const vk::MemoryRequirements& needs) {
    // A CPU driver's first memory type is ordinary, coherent host memory.
    return keep(
        device_->allocateMemoryUnique({.allocationSize = needs.size, .memoryTypeIndex = 0}));
}

MappedBuffer Device::make_buffer(std::size_t size) {
    using enum vk::BufferUsageFlagBits;
    const vk::Buffer buffer = keep(device_->createBufferUnique(
        {.size = size, .usage = eVertexBuffer | eIndexBuffer | eTransferSrc | eTransferDst}));
    const vk::DeviceMemory memory = allocate(device_->getBufferMemoryRequirements(buffer));
    device_->bindBufferMemory(buffer, memory, 0);
    return {buffer, {static_cast<std::uint8_t*>(device_->mapMemory(memory, 0, size)), size}};
}

vk::Buffer Device::upload(const Bytes& data) {
    if (data.empty()) return {};
    const MappedBuffer mapped = make_buffer(data.size());
    std::copy(data.begin(), data.end(), mapped.bytes.begin());
    return mapped.buffer;
}

ViewedImage Device::make_image(vk::Format format, vk::Extent2D size, vk::ImageUsageFlags usage,
                               std::uint32_t samples, std::uint32_t levels) {
    const vk::Image image =
        keep(device_->createImageUnique({.imageType = vk::ImageType::e2D,
                                         .format = format,
                                         .extent = {size.width, size.height, 1},
                                         .mipLevels = levels,
                                         .arrayLayers = 1,
                                         .samples = static_cast<vk::SampleCountFlagBits>(samples),
                                         .usage = usage}));
    device_->bindImageMemory(image, allocate(device_->getImageMemoryRequirements(image)), 0);
    const auto aspect = format == vk::Format::eD32Sfloat ? vk::ImageAspectFlagBits::eDepth
                                                         : vk::ImageAspectFlagBits::eColor;
    return {image,
            keep(device_->createImageViewUnique({.image = image,
                                                 .viewType = vk::ImageViewType::e2D,
                                                 .format = format,
                                                 .subresourceRange = {aspect, 0, levels, 0, 1}}))};
}

void Device::run(const std::function<void(vk::CommandBuffer)>& record) {
    commands_.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    record(commands_);
    commands_.end();
    const vk::Queue queue = device_->getQueue(0, 0);
    queue.submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &commands_});
    queue.waitIdle();
}

}  // namespace quadrille::peers
