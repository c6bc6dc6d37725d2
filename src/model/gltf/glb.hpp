// GLB, the container that packs a glTF file's JSON and its first buffer together.
#pragma once

#include <string_view>

namespace quadrille::loader::gltf {

struct Chunks {
    std::string_view json{};
    std::string_view binary{};
};

/// Views of the file's bytes. A file that is not a GLB is all JSON.
Chunks split_glb(std::string_view file);

}  // namespace quadrille::loader::gltf
