// Loads model files as plain data, ready to be put into buffers and textures.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <quadrille/math/vector.hpp>

namespace quadrille {

struct ModelVertex {
    Vec3 position{};
    Vec3 normal{};     ///< Of unit length. Zero on lines and points that the file gives none.
    Vec2 uv{};         ///< v = 0 is an image's top row.
    Vec4 color{1.0f};  ///< Linear. It multiplies the material's diffuse colour and opacity.
};

/// What a mesh's indices list: three, two or one for each primitive.
enum class MeshKind : std::uint8_t { triangles, lines, points };

/// Primitives of one kind and one material. Never empty.
struct Mesh {
    MeshKind kind = MeshKind::triangles;
    std::uint32_t material = 0;  ///< Indexes Model::materials.
    std::vector<ModelVertex> vertices{};
    std::vector<std::uint32_t> indices{};  ///< Triangles keep the file's winding.
};

struct ModelImage {
    std::string name{};  ///< The file's name, for labels.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> rgba{};  ///< Top row first, with straight alpha.
    bool opaque = true;                ///< Whether every alpha is 255.
};

/// One use of an image, which is sampled at `uv * scale + offset`.
struct TextureMap {
    std::uint32_t image = 0;  ///< Indexes Model::images.
    Vec2 scale{1.0f};
    Vec2 offset{};
    bool clamp = false;  ///< Otherwise the image repeats.
};

/// Colours are linear. The defaults are those of a face that has no material.
struct Material {
    std::string name{};
    Vec3 diffuse{0.8f};
    Vec3 specular{};
    float shininess = 32.0f;  ///< The specular exponent; at least 1.
    Vec3 emissive{};
    float opacity = 1.0f;                     ///< From 0 to 1.
    std::optional<TextureMap> diffuse_map{};  ///< In sRGB. It multiplies `diffuse`.
    std::optional<TextureMap> opacity_map{};  ///< Its alpha multiplies `opacity`.
};

struct Bounds {
    Vec3 min{};
    Vec3 max{};
};

struct Model {
    std::vector<Mesh> meshes{};         ///< At least one, in order of first appearance.
    std::vector<Material> materials{};  ///< Only those that meshes use.
    std::vector<ModelImage> images{};   ///< Shared between materials.
    Bounds bounds{};                    ///< Of every mesh's positions; centred on the origin.

    /// A vertex lay at `offset + scale * position` in the file. The scale is 1 unless the model is
    /// too large or too small for float arithmetic, and is always a power of two.
    std::array<double, 3> offset{};
    double scale = 1.0;

    /// What was missing or skipped. Each names its file, and holds no control codes.
    std::vector<std::string> warnings{};
};

/// The message reads "FILE:LINE: cause", or "FILE: cause" where no one line is at fault.
class ModelError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Reads a Wavefront OBJ file, with its materials and textures. Throws ModelError if the file is
/// unreadable or malformed; a missing material or texture only adds a warning.
[[nodiscard]] Model load_model(const std::filesystem::path& path);

}  // namespace quadrille
