// Accessors: glTF's typed arrays, read in place from their buffers.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <map>
#include <string>
#include <string_view>

#include "model/gltf/document.hpp"

namespace quadrille::loader::gltf {

/// The little-endian `T` at any address.
template <class T>
T read_as(const char* bytes) {
    static_assert(std::endian::native == std::endian::little);
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

/// The numbers are glTF's own.
enum class Component : std::uint16_t { i8 = 5120, u8, i16, u16, u32 = 5125, f32 };

/// Every element is known to lie inside its buffer.
struct Accessor {
    std::string path{};
    const char* bytes = nullptr;
    std::size_t count = 0, stride = 0;
    std::size_t width = 1;  ///< Components in an element.
    Component component = Component::f32;
    bool normalized = false;

    [[nodiscard]] bool is_unsigned() const {
        return component == Component::u8 || component == Component::u16 ||
               component == Component::u32;
    }

    /// Component k of element i, of an unsigned accessor.
    [[nodiscard]] std::uint32_t whole(std::size_t i, std::size_t k = 0) const {
        if (component == Component::u32) return stored<std::uint32_t>(i, k);
        if (component == Component::u16) return stored<std::uint16_t>(i, k);
        return stored<std::uint8_t>(i, k);
    }

    [[nodiscard]] float number(std::size_t i, std::size_t k) const {
        switch (component) {
            case Component::i8: return converted<std::int8_t>(i, k);
            case Component::u8: return converted<std::uint8_t>(i, k);
            case Component::i16: return converted<std::int16_t>(i, k);
            case Component::u16: return converted<std::uint16_t>(i, k);
            case Component::u32: return converted<std::uint32_t>(i, k);
            default: return stored<float>(i, k);
        }
    }

    [[nodiscard]] Vec2 vec2(std::size_t i) const { return {number(i, 0), number(i, 1)}; }
    [[nodiscard]] Vec3 vec3(std::size_t i) const { return {vec2(i), number(i, 2)}; }
    /// A missing fourth component is 1.
    [[nodiscard]] Vec4 vec4(std::size_t i) const { return {vec3(i), width > 3 ? number(i, 3) : 1}; }

private:
    template <class T>
    [[nodiscard]] T stored(std::size_t i, std::size_t k) const {
        return read_as<T>(bytes + i * stride + k * sizeof(T));
    }

    template <class T>
    [[nodiscard]] float converted(std::size_t i, std::size_t k) const {
        const auto value = static_cast<float>(stored<T>(i, k));
        constexpr auto largest = static_cast<float>(std::numeric_limits<T>::max());
        return normalized ? std::max(value / largest, -1.0f) : value;
    }
};

/// Checks each accessor once, on first use.
class Accessors {
public:
    explicit Accessors(Document& document) : document_{document} {}

    /// The one that `index` refers to. Its type must be among `types`, as in "VEC3 or VEC4".
    const Accessor& get(const Value& index, std::string_view types);

private:
    Accessor read(const Value& source);
    /// Points `accessor` at the bytes that `source` names with "bufferView" and "byteOffset".
    void locate(Accessor& accessor, const Value& source);
    void apply_sparse(const Value& sparse, const Accessor& accessor, std::string& dense);

    Document& document_;
    std::map<std::uint64_t, Accessor> known_;
    std::uint64_t dense_bytes_ = 0;
};

}  // namespace quadrille::loader::gltf
