// Checks the indices in an OBJ file's faces, lines and points.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <utility>

namespace quadrille::loader {

/// The parts of a corner, "1/2/3", in order.
enum class Attribute : std::uint8_t { position, uv, normal };

/// Its checks throw ModelError, which names the file and the line.
class IndexScreen {
public:
    explicit IndexScreen(std::filesystem::path file) : file_{std::move(file)} {}

    /// Call it for each `v`, `vt` and `vn` statement.
    void count(Attribute attribute) { ++list_of(attribute).size; }

    /// Returns the corner as tinyobjloader needs it.
    std::string_view check_corner(std::string_view word, std::size_t line);

    /// A positive index may look ahead, so it can only be judged at the end of the file.
    void check_highest() const;

private:
    struct List {
        const char* name;
        std::int64_t size = 0;
        std::int64_t highest_index = 0;
        std::size_t line_of_highest = 0;
    };

    List& list_of(Attribute attribute) { return lists_[static_cast<std::size_t>(attribute)]; }
    void check_index(List& list, std::int64_t index, std::size_t line);

    std::filesystem::path file_;
    std::array<List, 3> lists_{{{"vertex"}, {"texture coordinate"}, {"normal"}}};
};

}  // namespace quadrille::loader
