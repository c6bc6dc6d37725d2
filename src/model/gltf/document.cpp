#include "model/gltf/document.hpp"

#include "model/files.hpp"
#include "model/gltf/uri.hpp"
#include "model/messages.hpp"

namespace quadrille::loader::gltf {

Document::Document(const Chunks& chunks, Model& model)
    : root_{Value::parse(chunks.json)},
      binary_{chunks.binary},
      model_{model},
      file_{model.files.front()},
      warnings_{model.warnings} {}

std::size_t Document::index_in(const Value& index, std::string_view list) const {
    const std::size_t size = root_[list].size();
    if (index.whole() >= size)
        index.fail("is ", index.whole(), ", which is out of range: \"", list, "\" has ", size, '.');
    return index.whole();
}

std::string_view Document::bytes_of(const Value& view) {
    const Value buffer = follow(view["buffer"], "buffers");
    const auto [entry, is_new] = buffers_.try_emplace(view["buffer"].whole());
    std::string_view& bytes = entry->second;
    if (is_new) {
        bytes = read_buffer(buffer, entry->first == 0);
        if (const std::uint64_t length = buffer["byteLength"].whole(); bytes.size() < length)
            buffer.fail("is truncated: it has ", bytes.size(), " of its ", length, " bytes.");
    }
    const std::uint64_t offset = view["byteOffset"].whole(0), length = view["byteLength"].whole();
    if (offset + length > bytes.size()) {
        view.fail("ends at byte ", offset + length, ", which is out of range: ", buffer.path(),
                  " has ", bytes.size(), '.');
    }
    return bytes.substr(offset, length);
}

std::string_view Document::read_buffer(const Value& buffer, bool is_first) {
    const auto counted = [&](std::string_view bytes) {
        buffer_bytes_ += bytes.size();
        return bytes;
    };
    const Value uri = buffer["uri"];
    if (!uri && is_first && !binary_.empty()) return counted(binary_);
    if (is_data_uri(uri.text())) return counted(keep(read_data_uri(uri)));

    const auto file = find_uri(folder(), uri.text());
    if (!file) uri.fail("is ", quote(uri.text()), ", which was not found.");
    const auto [entry, is_new] = files_.try_emplace(file->lexically_normal());
    if (is_new) {
        entry->second = counted(keep(read_file(*file)));
        model_.files.push_back(*file);
    }
    return entry->second;
}

}  // namespace quadrille::loader::gltf
