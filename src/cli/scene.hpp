// Something to draw, wherever it came from. Commands know scenes only in this form.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <quadrille/pipeline/pass.hpp>

#include "cli/camera.hpp"
#include "cli/options.hpp"

namespace quadrille::cli {

struct PassStatistics {
    std::string label;
    StatisticsQuery query;
};

/// One picture to make.
struct Frame {
    Texture2D picture;  ///< In an sRGB format, so shaders write linear light.
    Camera camera;
    Look look;
    std::vector<PassStatistics>* statistics = nullptr;  ///< If given, each pass adds its own.

    [[nodiscard]] Vec2 size() const { return {picture.width(), picture.height()}; }
    [[nodiscard]] float aspect() const { return size().x / size().y; }

    /// Every pass of the frame is described through this.
    [[nodiscard]] PassDesc pass(PassDesc desc) const {
        if (statistics != nullptr) {
            statistics->push_back({desc.label, {}});
            desc.statistics = statistics->back().query;
        }
        return desc;
    }
};

struct Contents {
    std::size_t triangles = 0, lines = 0, points = 0, materials = 0, textures = 0, cameras = 0;
};

struct Scene {
    std::string name{};
    Contents contents{};
    std::vector<std::filesystem::path> files{};  ///< That it was read from.
    std::vector<std::string> warnings{};
    std::function<Camera(const CameraOptions&, float aspect)> aim{};
    /// Replaces every pixel. An overlay's view is drawn as `shaded`.
    std::function<void(const Frame&)> draw{};
};

/// A model, or without one, the built-in scene.
Scene load_scene(const std::optional<std::filesystem::path>& model);

Frame make_frame(Size size, const Camera& camera, const Look& look);

/// The frame's picture once it is drawn, or else the overlay that its view names.
Texture2D draw_view(const Scene& scene, const Frame& frame);

inline float aspect_of(Size size) {
    return static_cast<float>(size.width) / static_cast<float>(size.height);
}

}  // namespace quadrille::cli
