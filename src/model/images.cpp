#include "model/images.hpp"

#include <atomic>
#include <optional>

#include "model/decode_image.hpp"
#include "model/files.hpp"
#include "model/messages.hpp"
#include "support/parallel.hpp"

namespace quadrille {
namespace loader {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t max_total_bytes = std::uint64_t{4} << 30U;

bool is_opaque(const ModelImage& image) {
    for (std::size_t i = 3; i < image.rgba.size(); i += 4) {
        if (image.rgba[i] != 255) return false;
    }
    return true;
}

void copy_grey_to_alpha(ModelImage& image) {
    auto& rgba = image.rgba;
    for (std::size_t i = 0; i < rgba.size(); i += 4) {
        rgba[i + 3] = static_cast<std::uint8_t>((rgba[i] + rgba[i + 1] + rgba[i + 2]) / 3);
    }
}

/// `numbers[i]` is where image i ended up, if anywhere.
void renumber_maps(Material& material, const std::vector<std::optional<std::uint32_t>>& numbers) {
    const bool had_emissive_map = material.emissive_map.has_value();
    for (const auto member : Material::maps) {
        std::optional<TextureMap>& map = material.*member;
        if (!map) continue;
        if (const std::optional<std::uint32_t> number = numbers[map->image]) {
            map->image = *number;
        } else {
            map.reset();
        }
    }
    // Without the map that says where, the whole surface would glow.
    if (had_emissive_map && !material.emissive_map) material.emissive = {};
}

}  // namespace

std::uint32_t ImageQueue::add_file(const fs::path& file, ImageUse use) {
    const auto [entry, is_new] = by_file_.try_emplace({file.lexically_normal(), use});
    if (is_new) entry->second = add({.name = file.filename().string(), .file = file, .use = use});
    return entry->second;
}

std::uint32_t ImageQueue::add_bytes(std::string name, std::string_view bytes) {
    return add({.name = std::move(name), .bytes = bytes});
}

std::uint32_t ImageQueue::add(Source source) {
    sources_.push_back(std::move(source));
    return static_cast<std::uint32_t>(sources_.size() - 1);
}

ModelImage ImageQueue::decode(const Source& source, const fs::path& model_file) {
    const bool embedded = source.file.empty();
    const std::string from_file = embedded ? "" : read_file(source.file);
    ModelImage image;
    try {
        image = decode_image(embedded ? source.bytes : from_file);
    } catch (const std::runtime_error& error) {
        const std::string cause = std::string{"cannot be decoded: "} + error.what() + '.';
        throw ModelError{embedded ? located(model_file, quote(source.name) + ' ' + cause)
                                  : located(source.file, cause)};
    }
    if (source.use == ImageUse::mask && is_opaque(image)) copy_grey_to_alpha(image);
    image.name = printable(source.name);
    image.opaque = is_opaque(image);
    return image;
}

void ImageQueue::decode_into(Model& model) const {
    std::vector<ModelImage> images(sources_.size());
    std::vector<std::string> failures(sources_.size());
    std::atomic<std::uint64_t> total_bytes = 0;
    detail::parallel_for(sources_.size(), [&](std::size_t i) {
        try {
            images[i] = decode(sources_[i], model.files.front());
        } catch (const ModelError& error) {
            failures[i] = error.what();
        }
        if ((total_bytes += images[i].rgba.size()) > max_total_bytes)
            throw ModelError{located(model.files.front(), "its images decode to over 4 GiB.")};
    });

    std::vector<std::optional<std::uint32_t>> numbers(images.size());
    for (std::size_t i = 0; i < images.size(); ++i) {
        if (failures[i].empty()) {
            numbers[i] = static_cast<std::uint32_t>(model.images.size());
            model.images.push_back(std::move(images[i]));
        } else {
            model.warnings.push_back(failures[i]);
        }
    }
    for (Material& material : model.materials) renumber_maps(material, numbers);
}

}  // namespace loader

Texture2D make_texture(const ModelImage& image, Format format) {
    return {{.label = image.name,
             .width = image.width,
             .height = image.height,
             .format = format,
             .levels = all_levels},
            image.rgba};
}

}  // namespace quadrille
