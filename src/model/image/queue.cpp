#include "model/image/queue.hpp"

#include <atomic>
#include <optional>

#include "model/files.hpp"
#include "model/image/decode.hpp"
#include "model/messages.hpp"
#include "support/parallel.hpp"

namespace quadrille::loader {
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

std::uint64_t ImageQueue::Source::read() {
    if (!file.empty()) {
        contents = read_file(file);
        bytes = contents;
    }
    const auto [width, height] = measure_image(bytes);
    return static_cast<std::uint64_t>(4 * width * height);
}

void ImageQueue::Source::decode() {
    image = decode_image(bytes);
    if (use == ImageUse::mask && is_opaque(image)) copy_grey_to_alpha(image);
    image.name = as_label(name);
    image.opaque = is_opaque(image);
}

void ImageQueue::try_each(const fs::path& model_file, const std::function<void(Source&)>& step) {
    detail::parallel_for(sources_.size(), [&](std::size_t i) {
        Source& source = sources_[i];
        try {
            if (source.failure.empty()) step(source);
        } catch (const ModelError& unreadable) {
            source.failure = unreadable.what();
        } catch (const std::runtime_error& error) {
            const std::string cause = std::string{"cannot be decoded: "} + error.what() + '.';
            source.failure = source.file.empty()
                                 ? located(model_file, quote(source.name) + ' ' + cause)
                                 : located(source.file, cause);
        }
    });
}

void ImageQueue::decode_into(Model& model) {
    const fs::path& model_file = model.files.front();
    std::atomic<std::uint64_t> total_bytes = 0;
    try_each(model_file, [&](Source& source) { total_bytes += source.read(); });
    if (total_bytes > max_total_bytes)
        throw ModelError{located(model_file, "its images would decode to over 4 GiB.")};
    try_each(model_file, &Source::decode);

    std::vector<std::optional<std::uint32_t>> numbers(sources_.size());
    for (std::size_t i = 0; i < sources_.size(); ++i) {
        if (sources_[i].failure.empty()) {
            numbers[i] = static_cast<std::uint32_t>(model.images.size());
            model.images.push_back(std::move(sources_[i].image));
        } else {
            model.warnings.push_back(sources_[i].failure);
        }
    }
    for (Material& material : model.materials) renumber_maps(material, numbers);
}

}  // namespace quadrille::loader
