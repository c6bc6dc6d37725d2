#include "model/gltf/accessor.hpp"

#include <utility>

namespace quadrille::loader::gltf {
namespace {

Component component_of(const Value& type) {
    const std::uint64_t code = type.whole();
    if (code < 5120 || code > 5126 || code == 5124) type.expected("5120 to 5123, 5125 or 5126");
    return static_cast<Component>(code);
}

std::size_t width_of(std::string_view type) {
    if (type == "SCALAR") return 1;
    if (type == "VEC2") return 2;
    if (type == "VEC3") return 3;
    if (type == "VEC4") return 4;
    return type == "MAT4" ? 16 : 0;
}

std::size_t element_size(const Accessor& accessor) {
    const Component c = accessor.component;
    return accessor.width * (c <= Component::u8 ? 1 : c <= Component::u16 ? 2 : 4);
}

}  // namespace

const Accessor& Accessors::get(const Value& index, std::string_view types) {
    const Value source = document_.follow(index, "accessors");
    const Value type = source["type"];
    if (width_of(type.text()) == 0 || types.find(type.text()) == std::string_view::npos)
        type.expected(detail::message(types, " for ", index.path()));
    const auto known = known_.find(index.whole());
    return known != known_.end() ? known->second : known_[index.whole()] = read(source);
}

Accessor Accessors::read(const Value& source) {
    Accessor accessor{.path = source.path(),
                      .count = source["count"].whole(),
                      .width = width_of(source["type"].text()),
                      .component = component_of(source["componentType"]),
                      .normalized = source["normalized"].is_true()};
    const Value sparse = source["sparse"];
    if (source["bufferView"]) locate(accessor, source);
    if (source["bufferView"] && !sparse) return accessor;

    const std::size_t size = element_size(accessor);
    dense_bytes_ += accessor.count * size;
    // These are written out in full, and take no room in the file to match.
    if (dense_bytes_ > (std::uint64_t{16} << 20U) + 16 * document_.buffer_bytes())
        source.fail("claims ", accessor.count, " elements, too many for a file of this size.");
    std::string dense(accessor.count * size, '\0');
    for (std::size_t i = 0; accessor.bytes != nullptr && i < accessor.count; ++i)
        std::memcpy(&dense[i * size], accessor.bytes + i * accessor.stride, size);
    if (sparse) apply_sparse(sparse, accessor, dense);
    accessor.bytes = document_.keep(std::move(dense)).data();
    accessor.stride = size;
    return accessor;
}

void Accessors::locate(Accessor& accessor, const Value& source) {
    const Value view = document_.follow(source["bufferView"], "bufferViews");
    const std::string_view bytes = document_.bytes_of(view);
    const std::size_t size = element_size(accessor);
    // Old exporters write a stride of 0 for "tightly packed".
    const Value stride = view["byteStride"];
    accessor.stride = stride.whole(0) == 0 ? size : stride.whole();
    if (accessor.stride < size || accessor.stride > 252)
        stride.expected(detail::message("from ", size, " to 252 for ", source.path()));

    const std::uint64_t offset = source["byteOffset"].whole(0);
    const std::uint64_t end =
        accessor.count == 0 ? offset : offset + (accessor.count - 1) * accessor.stride + size;
    if (end > bytes.size()) {
        source.fail("ends at byte ", end, ", which is out of range: ", view.path(), " has ",
                    bytes.size(), '.');
    }
    accessor.bytes = bytes.data() + offset;
}

void Accessors::apply_sparse(const Value& sparse, const Accessor& accessor, std::string& dense) {
    const Value type = sparse["indices"]["componentType"];
    Accessor places{.count = sparse["count"].whole(), .component = component_of(type)};
    if (!places.is_unsigned()) type.expected("5121, 5123 or 5125");
    if (places.count > accessor.count) sparse["count"].expected("at most the accessor's count");
    Accessor values = accessor;
    values.count = places.count;
    locate(places, sparse["indices"]);
    locate(values, sparse["values"]);

    const std::size_t size = element_size(accessor);
    for (std::size_t i = 0; i < places.count; ++i) {
        const std::size_t place = places.whole(i);
        if (place >= accessor.count) {
            sparse.fail("has the index ", place, ", which is out of range: the accessor has ",
                        accessor.count, " elements.");
        }
        std::memcpy(&dense[place * size], values.bytes + i * values.stride, size);
    }
}

}  // namespace quadrille::loader::gltf
