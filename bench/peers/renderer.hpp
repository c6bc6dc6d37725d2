// One scene, ready to draw frame after frame on whichever driver the environment selects.
#pragma once

#include <fstream>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>

#include "plan.hpp"

namespace quadrille::peers {

class Renderer {
public:
    Renderer() = default;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    virtual ~Renderer() = default;

    /// The driver's own name and version.
    [[nodiscard]] virtual std::string driver() const = 0;
    /// Records and draws a frame, and returns when its picture is complete.
    virtual void render() = 0;
    /// The picture as RGBA8, top row first.
    virtual Bytes read() = 0;
};

// The plan must outlive the renderer.
std::unique_ptr<Renderer> make_gl_renderer(const Plan& plan);
std::unique_ptr<Renderer> make_vulkan_renderer(const Plan& plan);

/// A file that the build made from shaders/: NAME.vert or NAME.frag, or either with .spv added.
inline std::string read_shader(const std::string& name) {
    const std::string path = QUADRILLE_PEER_SHADERS "/" + name;
    std::ifstream file{path, std::ios::binary};
    if (!file) throw std::runtime_error{"cannot read " + path};
    return {std::istreambuf_iterator<char>{file}, {}};
}

}  // namespace quadrille::peers
