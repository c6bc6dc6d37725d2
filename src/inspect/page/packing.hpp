// Numbers as compact text, in pieces that the page unpacks only when it shows them.
// web/packing.js is the other half.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quadrille::detail {

/// Compressed, then in base64.
std::string pack_text(std::string_view text);

/// Neighbouring numbers mostly share their high bytes. So all the first bytes are stored, then all
/// the second, and so on, each as its difference from the one before.
std::string pack_array(std::span<const std::byte> elements, std::size_t element_size);

template <class T>
std::string pack_array(const std::vector<T>& elements) {
    return pack_array(std::as_bytes(std::span{elements}), sizeof(T));
}

/// Numbers of any type, side by side. `no_index` is stored as it is.
class TableRow {
public:
    template <class... Values>
    void add(const Values&... more) {
        (append(more), ...);
    }

    std::vector<double> values;

private:
    template <class T>
    void append(const T& value) {
        if constexpr (requires { value.begin(); }) {
            for (const auto& element : value) append(element);
        } else {
            values.push_back(static_cast<double>(value));
        }
    }
};

/// Rows of any length. A chunk holds its rows' lengths, then all their first values, and so on.
struct PackedTable {
    struct Chunk {
        std::size_t rows = 0;
        std::string text{};
    };

    std::vector<Chunk> chunks{};

    [[nodiscard]] std::size_t bytes() const;
};

/// Calls `fill(i, row)` for each row in order, but ends early rather than pass `max_bytes`.
PackedTable pack_table(std::size_t rows, const std::function<void(std::size_t, TableRow&)>& fill,
                       std::size_t max_bytes = ~std::size_t{0});

}  // namespace quadrille::detail
