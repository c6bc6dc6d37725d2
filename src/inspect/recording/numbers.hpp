// From the engine's words and layouts to the records' numbers and fields.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <quadrille/inspect/records.hpp>
#include <quadrille/shader/runner.hpp>

namespace quadrille::detail {

inline std::vector<Field> fields_of(Layout layout) {
    std::vector<Field> fields;
    for (const Slot& slot : layout) {
        if (slot.component == 0) fields.push_back({slot.type, slot.components, slot.tags});
    }
    return fields;
}

inline double number_in(std::uint32_t word, ScalarType type) {
    switch (type) {
        case ScalarType::f32: return std::bit_cast<float>(word);
        case ScalarType::i32: return std::bit_cast<std::int32_t>(word);
        case ScalarType::boolean: return word != 0 ? 1 : 0;
        default: return word;
    }
}

/// One lane of each row.
inline void append_numbers(std::vector<double>& numbers, Layout layout, const Row* rows,
                           std::size_t lane) {
    for (const Slot& slot : layout) numbers.push_back(number_in((*rows++)[lane], slot.type));
}

/// The index that the next element will have.
template <class T>
std::uint32_t next_index(const std::vector<T>& list) {
    return static_cast<std::uint32_t>(list.size());
}

}  // namespace quadrille::detail
