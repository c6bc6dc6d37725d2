// Loads model files as plain data, ready to be put into buffers and textures.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <quadrille/math/matrix.hpp>
#include <quadrille/model/material.hpp>

namespace quadrille {

struct ModelVertex {
    Vec3 position{};
    Vec3 normal{};     ///< Of unit length. Zero on lines and points that the file gives none.
    Vec2 uv{};         ///< v = 0 is an image's top row.
    Vec4 color{1.0f};  ///< Linear. It multiplies the material's base colour.
};

/// What a mesh's indices list: three, two or one for each primitive.
enum class MeshKind : std::uint8_t { triangles, lines, points };

constexpr std::uint32_t corners_of(MeshKind kind) {
    return kind == MeshKind::triangles ? 3 : kind == MeshKind::lines ? 2 : 1;
}

/// Primitives of one kind and one material, already moved to their place in the model. Never empty.
struct Mesh {
    std::string name{};  ///< For labels. It may be empty.
    MeshKind kind = MeshKind::triangles;
    std::uint32_t material = 0;            ///< Indexes Model::materials.
    std::vector<ModelVertex> vertices{};   ///< The indices use every one.
    std::vector<std::uint32_t> indices{};  ///< A triangle's front runs counter-clockwise.

    // These have an element for each vertex if the file gives them and the material needs them.
    std::vector<Vec2> second_uvs{};
    std::vector<Vec4> tangents{};  ///< The bitangent is `cross(normal, xyz) * w`.
};

/// A camera that the file places in its scene. Lengths are in the units of the meshes.
struct ModelCamera {
    std::string name{};
    std::uint32_t index = 0;  ///< In the file's own list of cameras.
    Vec3 eye{};
    Vec3 forward{0, 0, -1}, up{0, 1, 0};  ///< Of unit length.
    bool orthographic = false;
    /// Half the height of the view: at a distance of 1, or if orthographic, at any.
    float half_height = 1;
    std::optional<float> aspect{};  ///< Width over height.
    float z_near = 0;
    float z_far = std::numeric_limits<float>::infinity();
};

struct Bounds {
    Vec3 min{};
    Vec3 max{};
};

struct Model {
    std::vector<Mesh> meshes{};         ///< At least one.
    std::vector<Material> materials{};  ///< Only those that meshes use.
    std::vector<ModelImage> images{};   ///< Shared between materials.
    std::vector<ModelCamera> cameras{};
    Bounds bounds{};  ///< Of every mesh's positions; centred on the origin.

    /// A vertex lay at `offset + scale * position` in the file. The scale is 1 unless the model is
    /// too large or too small for float arithmetic, and is always a power of two.
    std::array<double, 3> offset{};
    double scale = 1.0;

    /// The model's own file, then its libraries, buffers and images, even images not read.
    std::vector<std::filesystem::path> files{};
    /// What was missing or skipped. Each names its file, and holds no control codes.
    std::vector<std::string> warnings{};
};

/// The message names the file and the cause, and holds no control codes.
class ModelError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct LoadOptions {
    /// glTF triangles without normals are flat, so each gets three vertices of its own. A shader
    /// that finds a face's normal from derivatives can turn this off, and is given zero normals.
    bool flat_normals = true;
};

/// Reads an OBJ, glTF or GLB file, with its materials and textures. Throws ModelError if the file
/// is unreadable or malformed; a missing material or texture only adds a warning.
[[nodiscard]] Model load_model(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace quadrille
