// Screens an MTL file before tinyobjloader sees it.
//
// That library reads a non-number as zero, "Kd 0.5" as dark red, and the file name in
// "-s 2 2 a.png" as a third number. So statements are checked here, and passed on in full.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/warnings.hpp"

namespace quadrille::loader {

struct ScreenedMaterial {
    std::string name{};
    std::string text{};                 ///< Its statements, without the `newmtl`.
    std::vector<std::string> images{};  ///< All that it names, even in statements that are ignored.
    bool has_diffuse = false;
    bool has_shininess = false;
    bool has_roughness = false;
};

/// Skips a malformed statement with a warning. Throws ModelError if the file is unreadable.
std::vector<ScreenedMaterial> screen_mtl(const std::filesystem::path& file, Warnings& warnings);

}  // namespace quadrille::loader
