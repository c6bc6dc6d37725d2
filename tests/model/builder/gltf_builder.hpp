// Writes small glTF files for tests. It shares no code with the loader.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

namespace quadrille::model_test {

template <class T>
std::string bytes_of(std::initializer_list<T> values) {
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

/// It starts as one node with one triangle, (0,0,0) (1,0,0) (0,1,0), in accessor 0 and view 0.
class Gltf {
public:
    Gltf();

    /// Replaces or adds a value, as in set("/nodes/0/scale", "[1, 2, 3]"). "null" removes it.
    Gltf& set(const std::string& pointer, const std::string& json);
    /// The same, within the first primitive.
    Gltf& primitive(const std::string& pointer, const std::string& json) {
        return set("/meshes/0/primitives/0" + pointer, json);
    }

    // Each appends to the buffer, and returns the new element's index.
    std::string view(const std::string& bytes);
    /// `extra` is more members, as in `"normalized": true`.
    std::string accessor(const std::string& type, int component_type, const std::string& bytes,
                         const std::string& extra = "");
    std::string floats(const std::string& type, std::initializer_list<float> values) {
        return accessor(type, 5126, bytes_of(values));
    }
    std::string indices(std::initializer_list<std::uint16_t> values) {
        return accessor("SCALAR", 5123, bytes_of(values));
    }
    /// Makes texture `index` show this image file.
    void texture(int index, const std::string& file);

    /// The text of a .gltf file, which needs a URI for `buffer`.
    [[nodiscard]] std::string json() const;
    [[nodiscard]] std::string glb() const;

    std::string buffer;

private:
    std::vector<std::pair<std::string, std::string>> edits_;
    int views_ = 0, accessors_ = 0;
};

}  // namespace quadrille::model_test
