#include "model/obj/obj.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <sstream>
#include <utility>

#include <tiny_obj_loader.h>

#include "model/messages.hpp"
#include "model/obj/geometry.hpp"
#include "model/obj/meshes.hpp"
#include "model/obj/mtl.hpp"
#include "model/obj/normals.hpp"
#include "model/obj/obj_screen.hpp"
#include "model/placement.hpp"
#include "model/srgb.hpp"

namespace quadrille::loader {
namespace {

namespace fs = std::filesystem;

struct ParsedObj {
    tinyobj::attrib_t attributes{};
    std::vector<Corner> corners{};
};

ParsedObj parse(const fs::path& file, std::string screened_text) {
    std::istringstream stream{std::move(screened_text)};
    ParsedObj parsed;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warning;
    std::string error;
    if (!tinyobj::LoadObj(&parsed.attributes, &shapes, &materials, &warning, &error, &stream)) {
        throw ModelError{located(file, error)};
    }
    for (const tinyobj::shape_t& shape : shapes) {
        parsed.corners.reserve(shape.points.indices.size());
        // The library marks an absent index with -1, which converts to `none`.
        for (const tinyobj::index_t& index : shape.points.indices) {
            parsed.corners.push_back({.position = static_cast<std::uint32_t>(index.vertex_index),
                                      .uv = static_cast<std::uint32_t>(index.texcoord_index),
                                      .normal = static_cast<std::uint32_t>(index.normal_index)});
        }
    }
    return parsed;
}

void require_finite(const fs::path& file, const std::vector<double>& values, std::size_t stride,
                    const std::string& what, double limit) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (std::abs(values[i]) <= limit) continue;
        throw ModelError{located(
            file, what + ' ' + std::to_string(i / stride + 1) + " has a value that is too large.")};
    }
}

std::vector<Vec4> convert_colors(const std::vector<double>& rgb,
                                 const std::vector<bool>& has_color) {
    // Scanners write sRGB, from 0 to 1 or as bytes. Rounding alone never takes the former to 2.
    const bool bytes = *std::max_element(rgb.begin(), rgb.end()) >= 2;
    std::vector<Vec4> colors;
    for (std::size_t i = 0; i < rgb.size(); i += 3) {
        // The library gives 1, 1, 1 to a vertex with no colour, which must stay white.
        const double full = bytes && has_color[i / 3] ? 255 : 1;
        const auto linear = [&](std::size_t k) { return srgb_to_linear(limit(rgb[i + k] / full)); };
        colors.emplace_back(linear(0), linear(1), linear(2), 1.0f);
    }
    return colors;
}

std::vector<Vec2> convert_uvs(const std::vector<double>& uv) {
    std::vector<Vec2> uvs;
    // OBJ measures v from an image's bottom.
    for (std::size_t i = 0; i < uv.size(); i += 2) uvs.emplace_back(uv[i], 1 - uv[i + 1]);
    return uvs;
}

std::vector<Vec3> convert_normals(const std::vector<double>& xyz) {
    std::vector<Vec3> normals;
    for (std::size_t i = 0; i < xyz.size(); i += 3) {
        normals.push_back(unit_or_zero({xyz[i], xyz[i + 1], xyz[i + 2]}));
    }
    return normals;
}

/// Centres the model on the positions that `corners` use.
std::vector<Vec3> convert_positions(const std::vector<double>& xyz, std::span<const Corner> corners,
                                    Model& model) {
    const auto at = [&](std::size_t i) {
        return Point{xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]};
    };
    Extent extent;
    for (const Corner& corner : corners) extent.include(at(corner.position));
    centre(model, extent);
    std::vector<Vec3> positions(xyz.size() / 3);
    for (std::size_t i = 0; i < positions.size(); ++i) positions[i] = place(model, at(i));
    return positions;
}

/// Scanners save a point cloud as bare vertices, with a normal for each or for none.
void list_all_as_points(std::size_t vertex_count, Geometry& geometry) {
    const auto count = static_cast<std::uint32_t>(vertex_count);
    const bool has_normals = geometry.normals.size() == count;
    for (std::uint32_t i = 0; i < count; ++i) {
        geometry.corners.push_back({.position = i, .normal = has_normals ? i : none});
    }
    geometry.elements.push_back({.kind = MeshKind::points, .corner_count = count});
}

Geometry read_geometry(const fs::path& file, ScreenedObj& screened, Model& model) {
    auto [attributes, corners] = parse(file, std::move(screened.text));
    require_finite(file, attributes.vertices, 3, "vertex", DBL_MAX);
    require_finite(file, attributes.texcoords, 2, "texture coordinate", FLT_MAX);

    Geometry geometry{.uvs = convert_uvs(attributes.texcoords),
                      .normals = convert_normals(attributes.normals),
                      .corners = std::move(corners),
                      .elements = std::move(screened.elements)};
    if (std::count(screened.has_color.begin(), screened.has_color.end(), true) > 0) {
        geometry.colors = convert_colors(attributes.colors, screened.has_color);
    }
    if (geometry.elements.empty()) {
        model.warnings.push_back(located(file, "there are no faces, so each vertex is a point."));
        list_all_as_points(attributes.vertices.size() / 3, geometry);
        screened.names.materials.emplace_back();
    }
    geometry.positions = convert_positions(attributes.vertices, geometry.corners, model);
    return geometry;
}

}  // namespace

Model load_obj(const fs::path& file, std::string text) {
    Model model{.files = {file}};
    Warnings warnings{model.warnings};
    ScreenedObj screened = screen_obj(file, std::move(text), warnings);
    Geometry geometry = read_geometry(file, screened, model);
    generate_missing_normals(geometry);
    model.meshes = build_meshes(geometry);
    load_materials(file, screened.names, model);
    return model;
}

}  // namespace quadrille::loader
