#include "model/builder/gltf_builder.hpp"

#include <map>

#include <nlohmann/json.hpp>

namespace quadrille::model_test {
namespace {

std::string chunk(const std::string& type, std::string body, char padding) {
    body.resize((body.size() + 3) / 4 * 4, padding);
    return bytes_of({static_cast<std::uint32_t>(body.size())}) + type + body;
}

}  // namespace

Gltf::Gltf() {
    set("", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})");
    primitive("/attributes/POSITION", floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}));
}

Gltf& Gltf::set(const std::string& pointer, const std::string& json) {
    edits_.emplace_back(pointer, json);
    return *this;
}

std::string Gltf::view(const std::string& bytes) {
    buffer.resize((buffer.size() + 3) / 4 * 4);
    const std::string index = std::to_string(views_++);
    set("/bufferViews/" + index, R"({"buffer": 0, "byteOffset": )" + std::to_string(buffer.size()) +
                                     R"(, "byteLength": )" + std::to_string(bytes.size()) + '}');
    buffer += bytes;
    set("/buffers/0/byteLength", std::to_string(buffer.size()));
    return index;
}

std::string Gltf::accessor(const std::string& type, int component_type, const std::string& bytes,
                           const std::string& extra) {
    const std::map<std::string, std::size_t> widths{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const std::size_t size = component_type <= 5121 ? 1 : component_type <= 5123 ? 2 : 4;
    const std::string index = std::to_string(accessors_++), at = "/accessors/" + index;
    set(at, '{' + extra + '}');
    set(at + "/type", '"' + type + '"');
    set(at + "/componentType", std::to_string(component_type));
    set(at + "/count", std::to_string(bytes.size() / size / widths.at(type)));
    set(at + "/bufferView", view(bytes));
    return index;
}

void Gltf::texture(int index, const std::string& file) {
    const std::string number = std::to_string(index);
    set("/images/" + number + "/bufferView", view(file));
    set("/textures/" + number + "/source", number);
}

std::string Gltf::json() const {
    using Json = nlohmann::json;
    Json root;
    for (const auto& [text, value] : edits_) {
        const Json::json_pointer pointer{text};
        root[pointer] = Json::parse(value);
        if (value == "null") root[pointer.parent_pointer()].erase(pointer.back());
    }
    return root.dump();
}

std::string Gltf::glb() const {
    const std::string chunks = chunk("JSON", json(), ' ') + chunk({"BIN\0", 4}, buffer, '\0');
    return "glTF" + bytes_of({2U, static_cast<std::uint32_t>(12 + chunks.size())}) + chunks;
}

}  // namespace quadrille::model_test
