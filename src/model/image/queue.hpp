// Gathers the images that materials use, and decodes them all at once.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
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
    void decode_into(Model& model);

private:
    struct Source {
        std::string name{};
        std::filesystem::path file{};  ///< If it is empty, there are `bytes`.
        std::string_view bytes{};
        ImageUse use = ImageUse::as_it_is;

        std::string contents{};  ///< Of the file, once it is read.
        std::string failure{};   ///< The warning, once a step has failed.
        ModelImage image{};

        /// Returns the size that it will have when decoded, in bytes.
        std::uint64_t read();
        void decode();
    };

    std::uint32_t add(Source source);
    /// Runs `step` in parallel on the sources that have not failed yet.
    void try_each(const std::filesystem::path& model_file,
                  const std::function<void(Source&)>& step);

    std::vector<Source> sources_;
    std::map<std::pair<std::filesystem::path, ImageUse>, std::uint32_t> by_file_;
};

}  // namespace quadrille::loader
