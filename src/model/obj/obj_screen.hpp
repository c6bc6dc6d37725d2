// Screens an OBJ file before tinyobjloader sees it.
//
// That library reads a non-number as zero, accepts any index, counts a face's corners in a byte,
// and cuts names at blanks. So every statement is checked here, where its line is known, and is
// passed on in a form that the library reads correctly.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "model/obj/geometry.hpp"
#include "model/obj/mtl.hpp"
#include "model/warnings.hpp"

namespace quadrille::loader {

struct ScreenedObj {
    /// Only `v`, `vt`, `vn` and `p` statements. Every element's corners are listed as points, which
    /// the library returns in order and untouched; `elements` says how they divide up.
    std::string text{};
    std::vector<Element> elements{};
    MaterialNames names{};          ///< Element::material indexes `names.materials`.
    std::vector<bool> has_color{};  ///< For each vertex.
};

/// Throws ModelError at the first malformed statement, or if there are no vertices.
ScreenedObj screen_obj(const std::filesystem::path& file, std::string text, Warnings& warnings);

}  // namespace quadrille::loader
