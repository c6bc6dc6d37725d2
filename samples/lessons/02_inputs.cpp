// Lesson 2. Data reaches a shader in six ways, and leaves it in one: what it returns.
#include <iostream>

#include <quadrille/inspect.hpp>
#include <quadrille/quadrille.hpp>

#include "kit/palette.hpp"

using namespace quadrille;

struct Bindings {
    Vec2 scale;            // 1. A uniform: one value for the whole draw.
    Buffer<float> values;  // 2. A buffer: any element can be read.
    Texture1D ramp;        // 3. A texture: it can be read between its elements.
};

struct Vertex {
    Vec2 corner;  // 4. An attribute: each call is handed its own element of a buffer.
};

struct Varyings {
    Vec4 position;
    float height;  // 5. An inter-stage variable: from the vertex to the fragment shader.
};

constexpr float gap = 0.1f;  // 6. A constant: fixed when the shader is compiled.

Varyings vertex(const Vertex& in, const Bindings& chart, InstanceIndex bar) {
    const float value = chart.values[bar.value];
    const Vec2 point{to_float(bar.value) + mix(gap, 1 - gap, in.corner.x), value * in.corner.y};
    return {{point * chart.scale - 1.0f, 0, 1}, point.y};
}

Vec4 fragment(const Varyings& in, const Bindings& chart) {
    return sample(chart.ramp, Sampler{}, in.height / 9, Level{0.0f});
}

int main() {
    const std::vector<Vec4> colors{{teal, 1}, {amber, 1}, {coral, 1}};
    const Bindings chart{.scale = {2.0f / 8, 2.0f / 10},
                         .values = {3, 1, 4, 1, 5, 9, 2, 6},
                         .ramp = {{.width = 3, .format = Format::rgba32float}, colors}};
    const Buffer<Vec2> corners{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const DrawCall bars{.attributes = corners, .instances = 8};

    const auto paint = [&](const Image& target) {
        draw(target, bars, vertex, fragment, chart, PipelineDesc{.topology = Topology::quads});
    };
    const Image image{640, 240, Vec4{night, 1}};
    paint(image);
    image.save("02_inputs.png");

    // With no target, the vertex shader's results come back: four for each bar.
    const std::vector<Varyings> results = draw(bars, vertex, chart);
    for (std::size_t top = 3; top < results.size(); top += 4) {
        std::cout << results[top].height << ' ';
    }
    std::cout << '\n';

    // No call depends on another, so their order cannot matter.
    const Image shuffled{640, 240, Vec4{night, 1}};
    shuffle_invocations(/*seed=*/7, [&] { paint(shuffled); });
    std::cout << "Shuffled: " << (shuffled == image ? "same" : "changed") << '\n';
}
