// Materials, with their textures and samplers.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "model/gltf/document.hpp"
#include "model/image/queue.hpp"

namespace quadrille::loader::gltf {

struct UsedMaterial {
    std::uint32_t index = 0;  ///< Indexes Model::materials.
    /// The n of each TEXCOORD_n that its maps read: for a mesh's uvs, then its second ones.
    std::vector<std::uint64_t> uv_sets{};
    bool has_normal_map = false;
};

/// Adds each material to the model on first use, and queues its images.
class Materials {
public:
    Materials(Document& document, ImageQueue& images, std::vector<Material>& materials)
        : document_{document}, images_{images}, materials_{materials} {}

    /// The one that `index` refers to, or glTF's default if it is absent.
    const UsedMaterial& get(const Value& index);

private:
    Material read(const Value& source, UsedMaterial& use);
    std::optional<TextureMap> read_map(const Value& source, Format format, UsedMaterial& use);
    std::optional<std::uint32_t> queue_image(const Value& source);

    Document& document_;
    ImageQueue& images_;
    std::vector<Material>& materials_;
    std::map<std::uint64_t, UsedMaterial> known_materials_;
    std::map<std::uint64_t, std::optional<std::uint32_t>> known_images_;
};

}  // namespace quadrille::loader::gltf
