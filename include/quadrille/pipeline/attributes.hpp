// Where a vertex shader's input comes from. Attributes fill the input's fields in order, one for
// each scalar, vector or matrix column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <vector>

#include <quadrille/resource/buffer.hpp>

namespace quadrille {

// clang-format off
/// WebGPU's vertex formats, and a one-byte bool. Missing components read as (0, 0, 0, 1), and
/// extra ones are dropped.
enum class VertexFormat : std::uint8_t {
    uint8, uint8x2, uint8x4, sint8, sint8x2, sint8x4,
    unorm8, unorm8x2, unorm8x4, snorm8, snorm8x2, snorm8x4,
    uint16, uint16x2, uint16x4, sint16, sint16x2, sint16x4,
    unorm16, unorm16x2, unorm16x4, snorm16, snorm16x2, snorm16x4,
    float16, float16x2, float16x4,
    float32, float32x2, float32x3, float32x4,
    uint32, uint32x2, uint32x3, uint32x4,
    sint32, sint32x2, sint32x3, sint32x4,
    unorm10_10_10_2, snorm10_10_10_2, unorm8x4_bgra,
    bool8, bool8x2, bool8x3, bool8x4,
};
// clang-format on

/// What moves an attribute on to its next element.
enum class Step : std::uint8_t {
    vertex,
    instance,
    face,  ///< Each point, line, triangle or quad. Vertices are then shaded again for each face.
};

/// 16- or 32-bit indices, or by default none.
class Indices {
public:
    Indices() = default;

    /// Every `stride`-th element from `first` on, so that one buffer can interleave several lists.
    template <class T>
    requires std::same_as<T, std::uint16_t> || std::same_as<T, std::uint32_t> Indices(
        const Buffer<T>& buffer, std::size_t first = 0, std::size_t stride = 1)
        : Indices(buffer, sizeof(T), first, stride) {}

    /// The indices as the engine reads them.
    struct View {
        const std::byte* bytes = nullptr;
        std::uint32_t count = 0, width = 0, stride = 0;  ///< Width and stride are in bytes.

        explicit operator bool() const { return width != 0; }
    };

    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] const std::optional<detail::Handle>& handle() const { return handle_; }

private:
    Indices(const AnyBuffer& buffer, std::uint32_t width, std::size_t first, std::size_t stride);

    std::optional<detail::Handle> handle_;
    View view_;
};

/// Element i is at byte `offset + i·stride` of `source`.
struct Attribute {
    AnyBuffer source;
    std::optional<VertexFormat> format{};  ///< By default, the type of the field that it fills.
    std::size_t offset = 0;
    std::optional<std::size_t> stride{};  ///< By default, packed tightly. 0 repeats one element.
    Step step = Step::vertex;
    Indices indices{};  ///< If given, step i reads element `indices[i]`.
};

namespace detail {

struct AttributeEntry {
    Attribute attribute;
    bool from_struct = false;  ///< Then its size must match the field's, or the structs disagree.
};

/// The scalars of an element type, and where each lies in it.
struct ElementLayout {
    Layout slots;
    std::vector<std::size_t> offsets;
    std::size_t size;
};

template <class T>
ElementLayout element_layout() {
    static_assert(
        ShaderData<T>,
        "To read these elements as attributes, give each an Attribute{} with its format.");
    const T element{};
    std::vector<std::size_t> offsets;
    auto note = [&](const auto& scalar) {
        offsets.push_back(static_cast<std::size_t>(reinterpret_cast<const char*>(&scalar) -
                                                   reinterpret_cast<const char*>(&element)));
    };
    for_each_scalar(element, note);
    return {layout_of<T>, std::move(offsets), sizeof(T)};
}

}  // namespace detail

/// An immutable list of attributes, cheap to copy: `{vertices, per_instance(poses), Attribute{…}}`.
class Attributes {
public:
    using List = std::vector<detail::AttributeEntry>;

    Attributes() = default;
    Attributes(const Attribute& attribute);
    Attributes(std::initializer_list<Attributes> parts);

    /// One attribute for each field of `T`.
    template <class T>
    Attributes(const Buffer<T>& buffer, Step step = Step::vertex, const Indices& indices = {})
        : Attributes(buffer, detail::element_layout<T>(), step, indices) {}

    [[nodiscard]] const std::shared_ptr<const List>& list() const { return list_; }

private:
    Attributes(const AnyBuffer& buffer, const detail::ElementLayout& layout, Step step,
               const Indices& indices);

    std::shared_ptr<const List> list_;
};

template <class T>
Attributes per_instance(const Buffer<T>& buffer) {
    return Attributes(buffer, Step::instance);
}

template <class T>
Attributes per_face(const Buffer<T>& buffer) {
    return Attributes(buffer, Step::face);
}

/// Vertex v reads `buffer[indices[v]]`.
template <class T>
Attributes indexed(const Buffer<T>& buffer, const Indices& indices) {
    return Attributes(buffer, Step::vertex, indices);
}

}  // namespace quadrille
