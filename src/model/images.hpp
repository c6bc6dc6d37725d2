// Gathers the images that materials use, and decodes them all at once.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <quadrille/model/model.hpp>

namespace quadrille::loader {

enum class ImageUse : std::uint8_t {
    as_it_is,
    mask,  ///< Only its alpha is read, so an opaque image's grey is copied there.
};

/// Each `add` returns a number to put in TextureMap::image.
class ImageQueue {
public:
    std::uint32_t add_file(const std::filesystem::path& file, ImageUse use = ImageUse::as_it_is);

    /// An image inside the model's own file. `bytes` must last until it is decoded.
    std::uint32_t add_bytes(std::string name, std::string_view bytes);

    /// Fills the model's images. One that is damaged adds a warning, and leaves every material.
    void decode_into(Model& model) const;

private:
    struct Source {
        std::string name{};
        std::filesystem::path file{};  ///< If it is empty, there are `bytes`.
        std::string_view bytes{};
        ImageUse use = ImageUse::as_it_is;
    };

    std::uint32_t add(Source source);
    static ModelImage decode(const Source& source, const std::filesystem::path& model_file);

    std::vector<Source> sources_;
    std::map<std::pair<std::filesystem::path, ImageUse>, std::uint32_t> by_file_;
};

}  // namespace quadrille::loader
