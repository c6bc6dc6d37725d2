// The benchmark's scenes, each ready to draw frame after frame.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include <quadrille/resource/image.hpp>

namespace quadrille::bench {

/// Buffers, textures, pipelines and the target are made beforehand. `draw` does everything else.
struct Frame {
    Image image;
    std::function<void()> draw;
};

struct Scene {
    std::string_view name;
    Frame (*prepare)();
};

/// The same scenes from the same shader source, in each spelling.
std::vector<Scene> wide_scenes();
std::vector<Scene> plain_scenes();

}  // namespace quadrille::bench
