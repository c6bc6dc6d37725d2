// Reading a shader's values back from the records, in the shader's own types.
//
// C++ does not reveal the names of fields, so they are numbered in declaration order, as in the
// page: the position is 0. `T` is the field's plain scalar or vector type, without any tag. A field
// that does not exist throws `std::out_of_range`, and another type `std::invalid_argument`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <quadrille/inspect/records.hpp>

namespace quadrille {
namespace detail {

/// The scalars of one field in `row`, which must have the type and size of `wanted`.
std::span<const double> field_in(std::span<const Field> fields, std::span<const double> row,
                                 std::size_t field, const Field& wanted);

template <class T>
T field_as(std::span<const Field> fields, std::span<const double> row, std::size_t field) {
    static_assert(std::is_arithmetic_v<Component<T>> && ShaderData<T>,
                  "Read a field as a plain float, 32-bit integer or bool, or a vector of them.");
    auto number = field_in(fields, row, field, {scalar_type<Component<T>>, size_of<T>}).begin();
    const auto assign = [&](Component<T>& scalar) {
        scalar = static_cast<Component<T>>(*number++);
    };
    T value{};
    for_each_scalar(value, assign);
    return value;
}

}  // namespace detail

/// One call of a vertex shader. It points into the records.
struct RecordedVertex {
    const VertexTable* table;
    std::span<const double> inputs, outputs;

    template <class T>
    [[nodiscard]] T input(std::size_t field) const {
        return detail::field_as<T>(table->input_fields, inputs, field);
    }
    template <class T>
    [[nodiscard]] T output(std::size_t field) const {
        return detail::field_as<T>(table->output_fields, outputs, field);
    }
    /// In clip space.
    [[nodiscard]] Vec4 position() const { return output<Vec4>(0); }
};

/// A row of the draw's vertex table, as `PrimitiveRecord::vertices` names them.
RecordedVertex vertex_at(const DrawRecord& draw, std::size_t row);

/// One fragment or helper. It points into the records.
struct RecordedLane {
    const DrawRecord* draw;
    const QuadRecord* quad;
    const LaneRecord* record;

    template <class T>
    [[nodiscard]] T input(std::size_t field) const {
        return detail::field_as<T>(draw->vertices.output_fields, record->inputs, field);
    }
    template <class T>
    [[nodiscard]] T output(std::size_t field) const {
        return detail::field_as<T>(draw->fragment_outputs, record->outputs, field);
    }
    /// The value each time that the lane reached a `probe` of this name.
    template <class T>
    [[nodiscard]] std::vector<T> probed(std::string_view name, std::size_t field = 0) const {
        std::vector<T> values;
        for (const Probed& each : record->probes) {
            const ProbeSite& site = draw->probes[each.probe];
            if (!site.texture && site.name == name)
                values.push_back(detail::field_as<T>(site.fields, each.values, field));
        }
        return values;
    }
    /// The mip level of each of its texture reads.
    [[nodiscard]] std::vector<float> levels() const;
};

/// A pixel's history: every lane that lay on it, in submission order. Throws `std::out_of_range`
/// outside `pass.detail`.
std::vector<RecordedLane> lanes_at(const PassRecord& pass, std::uint32_t x, std::uint32_t y);

}  // namespace quadrille
