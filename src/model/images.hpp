// Decodes the images that materials use, once each.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <vector>

#include <quadrille/model/model.hpp>

namespace quadrille::loader {

/// Appends to a model's images, and returns indices into them.
class ImageCache {
public:
    explicit ImageCache(std::vector<ModelImage>& images) : images_{images} {}

    /// The image in `file`. Throws ModelError if it cannot be read or decoded.
    std::uint32_t load(const std::filesystem::path& file);

    /// An image whose alpha is the mask in `file`: its own alpha if it has any, else its grey.
    std::uint32_t load_mask(const std::filesystem::path& file);

private:
    std::uint32_t add(ModelImage image);

    std::vector<ModelImage>& images_;
    std::map<std::filesystem::path, std::uint32_t> by_file_;
    std::map<std::filesystem::path, std::uint32_t> masks_by_file_;
};

}  // namespace quadrille::loader
