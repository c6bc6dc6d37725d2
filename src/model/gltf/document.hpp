// An open glTF file: its JSON, and the bytes that the JSON refers to.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include <quadrille/model/model.hpp>

#include "model/gltf/glb.hpp"
#include "model/gltf/value.hpp"
#include "model/warnings.hpp"

namespace quadrille::loader::gltf {

/// Buffers are read on first use, and a GLB's own is never copied.
class Document {
public:
    /// `model` names the file, and receives warnings and the names of other files that are read.
    Document(const Chunks& chunks, Model& model);

    /// A top-level member, such as "nodes".
    Value operator[](std::string_view key) const { return root_[key]; }

    /// `index` as a number, which must lie within the top-level `list`.
    [[nodiscard]] std::size_t index_in(const Value& index, std::string_view list) const;
    /// The element of the top-level `list` that `index` refers to.
    [[nodiscard]] Value follow(const Value& index, std::string_view list) const {
        return root_[list].at(index_in(index, list));
    }

    /// The bytes of a buffer view. They last as long as the document.
    std::string_view bytes_of(const Value& view);

    /// Makes `bytes` last as long as the document.
    std::string_view keep(std::string bytes) { return kept_.emplace_back(std::move(bytes)); }

    /// The size of the buffers that have been used so far. Those that share a file count once.
    [[nodiscard]] std::uint64_t buffer_bytes() const { return buffer_bytes_; }
    [[nodiscard]] std::filesystem::path folder() const { return file_.parent_path(); }

    void warn(const std::string& cause) { warnings_.add(file_, cause); }

private:
    std::string_view read_buffer(const Value& buffer, bool is_first);

    Value root_;
    std::string_view binary_;
    Model& model_;
    std::filesystem::path file_;
    std::map<std::uint64_t, std::string_view> buffers_;
    std::map<std::filesystem::path, std::string_view> files_;
    std::uint64_t buffer_bytes_ = 0;
    std::deque<std::string> kept_;
    Warnings warnings_;
};

}  // namespace quadrille::loader::gltf
