// Turns a model's meshes and images into buffers, textures and bindings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <quadrille/pipeline/draw_call.hpp>

#include "cli/model/pipelines.hpp"

namespace quadrille::cli {

/// A mesh, ready to draw.
struct Part {
    std::string label;
    Buffer<ModelVertex> vertices;
    Buffer<std::uint32_t> indices;
    Buffer<Vec2> second_uvs;  ///< Empty if the mesh has none, like the tangents.
    Buffer<Vec4> tangents;
    model_shaders::Bindings bindings;  ///< All but those that belong to the frame.
    bool double_sided;
    Shading shading;
    /// How its opaque fragments are drawn, if it can have any.
    std::optional<Shading> solid;
    bool blends;

    /// Draws the primitives that `order` lists, as Mesh::indices does.
    [[nodiscard]] DrawCall call(const Buffer<std::uint32_t>& order) const;
    /// The state that suits its kind and its sides. `purpose` is added to the label.
    [[nodiscard]] PipelineDesc state(const std::string& purpose = "") const;
};

/// One for each mesh.
std::vector<Part> upload(const Model& model);

}  // namespace quadrille::cli
