// Converts one material of an MTL library to glTF's metallic-roughness description.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/image/queue.hpp"
#include "model/obj/mtl_screen.hpp"

namespace quadrille::loader {

/// The file that a map's name means, if it exists.
using FindImage = std::function<std::optional<std::filesystem::path>(const std::string& name)>;

/// Queues its images. The alpha mode has to wait until they are decoded.
Material convert_material(const ScreenedMaterial& screened, const FindImage& find,
                          ImageQueue& images);

AlphaMode alpha_mode_of(const Material& material, const std::vector<ModelImage>& images);

}  // namespace quadrille::loader
