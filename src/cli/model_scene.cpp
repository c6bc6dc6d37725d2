#include "cli/model_scene.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "cli/camera.hpp"
#include "cli/model_shaders.hpp"

namespace quadrille::cli {
namespace {

namespace shaders = model_shaders;
using shaders::Bindings;

constexpr Vec4 background{0.045f, 0.054f, 0.074f, 1};  // sRGB (60, 66, 77)

std::uint32_t corners_of(MeshKind kind) {
    return kind == MeshKind::triangles ? 3 : kind == MeshKind::lines ? 2 : 1;
}

std::uint32_t primitives_in(const Mesh& mesh) {
    return static_cast<std::uint32_t>(mesh.indices.size() / corners_of(mesh.kind));
}

Texture2D upload(const ModelImage& image) {
    Texture2D texture{{.label = image.name,
                       .width = image.width,
                       .height = image.height,
                       .format = Format::rgba8unorm_srgb,
                       .levels = all_levels},
                      image.rgba};
    texture.generate_mips();
    return texture;
}

std::optional<shaders::Map> bind(const std::optional<TextureMap>& map,
                                 const std::vector<Texture2D>& textures) {
    if (!map) return std::nullopt;
    const Wrap wrap = map->clamp ? Wrap::clamp : Wrap::repeat;
    return shaders::Map{textures[map->image],
                        Sampler{{.wrap_u = wrap, .wrap_v = wrap, .max_anisotropy = 8}}, map->scale,
                        map->offset};
}

bool is_see_through(const Mesh& mesh, const Model& model) {
    const Material& material = model.materials[mesh.material];
    const auto has_alpha = [&](const std::optional<TextureMap>& map) {
        return map && !model.images[map->image].opaque;
    };
    return material.opacity < 1 || has_alpha(material.diffuse_map) ||
           has_alpha(material.opacity_map) ||
           std::ranges::any_of(mesh.vertices, [](const ModelVertex& v) { return v.color.w < 1; });
}

template <class Fragment>
Pipeline<Bindings> pipeline_for(MeshKind kind, Fragment fragment, PipelineDesc desc) {
    if (kind == MeshKind::points) {
        desc.topology = Topology::triangle_strip;
        return {shaders::point_vertex, fragment, desc};
    }
    if (kind == MeshKind::lines) desc.topology = Topology::lines;
    return {shaders::vertex, fragment, desc};
}

/// A mesh, ready to draw.
struct Part {
    DrawCall whole;
    Bindings bindings;
    Pipeline<Bindings> solid;
    std::optional<Pipeline<Bindings>> blended;  ///< If anything may show through.

    void draw(RenderPass& pass, const Pipeline<Bindings>& pipeline, std::uint32_t first,
              std::uint32_t count) const {
        DrawCall call = whole;
        if (bindings.kind == MeshKind::points) {
            call.first_instance = first;
            call.instances = count;
        } else {
            call.first = first * corners_of(bindings.kind);
            call.count = count * corners_of(bindings.kind);
        }
        pass.draw(pipeline, call, bindings);
    }
};

Part upload(const Mesh& mesh, const Model& model, const std::vector<Texture2D>& textures) {
    const Buffer vertices{mesh.vertices};
    const Buffer indices{mesh.indices};
    const DrawCall whole =
        mesh.kind == MeshKind::points
            ? DrawCall{.count = 4, .attributes = Attributes(vertices, Step::instance, indices)}
            : DrawCall{.attributes = vertices, .indices = indices};
    const Material& material = model.materials[mesh.material];
    const Bindings bindings{.kind = mesh.kind,
                            .color = {material.diffuse, material.opacity},
                            .specular = material.specular,
                            .emissive = material.emissive,
                            .shininess = material.shininess,
                            .color_map = bind(material.diffuse_map, textures),
                            .opacity_map = bind(material.opacity_map, textures)};
    if (!is_see_through(mesh, model))
        return {whole, bindings, pipeline_for(mesh.kind, shaders::fragment, {}), std::nullopt};
    return {whole, bindings, pipeline_for(mesh.kind, shaders::solid_fragment, {}),
            pipeline_for(mesh.kind, shaders::fragment,
                         {.depth = {.write = false}, .blend = alpha_blend})};
}

struct Primitive {
    float z;  ///< Of its centre, in view space.
    std::uint32_t mesh, index;
};

/// Blending is right only from back to front, so the order has to cut across meshes.
std::vector<Primitive> blended_back_to_front(const Model& model, std::span<const Part> parts,
                                             const Mat4& view) {
    std::vector<Primitive> order;
    for (std::uint32_t m = 0; m < parts.size(); ++m) {
        if (!parts[m].blended) continue;
        const Mesh& mesh = model.meshes[m];
        const std::uint32_t corners = corners_of(mesh.kind);
        for (std::uint32_t i = 0; i < primitives_in(mesh); ++i) {
            Vec3 sum;
            for (const std::uint32_t v : std::span{mesh.indices}.subspan(i * corners, corners))
                sum += mesh.vertices[v].position;
            order.push_back({(view * Vec4{sum / to_float(corners), 1}).z, m, i});
        }
    }
    // Stable, so that ties fall the same way with every standard library.
    std::ranges::stable_sort(order, {}, &Primitive::z);
    return order;
}

void draw(const Model& model, std::vector<Part> parts, const Canvas& canvas) {
    const Camera camera = frame(model, canvas.aspect());
    const float point_pixels = max(2.0f, canvas.size().y / 270);
    for (Part& part : parts) {
        part.bindings.camera = camera;
        part.bindings.point_radius = point_pixels / canvas.size();
    }
    const PassDesc desc{.label = "model",
                        .colors = {{canvas.picture, background}},
                        .depth = DepthAttachment{},
                        .samples = canvas.samples};
    render(desc, [&](RenderPass& pass) {
        for (std::size_t m = 0; m < parts.size(); ++m)
            parts[m].draw(pass, parts[m].solid, 0, primitives_in(model.meshes[m]));
        // What was drawn as solid fails the depth test here, so nothing is drawn twice.
        for (const Primitive& next : blended_back_to_front(model, parts, camera.view))
            parts[next.mesh].draw(pass, *parts[next.mesh].blended, next.index, 1);
    });
}

Contents contents_of(const Model& model) {
    Contents contents{.materials = model.materials.size(), .textures = model.images.size()};
    for (const Mesh& mesh : model.meshes) {
        switch (mesh.kind) {
            case MeshKind::triangles: contents.triangles += primitives_in(mesh); break;
            case MeshKind::lines: contents.lines += primitives_in(mesh); break;
            case MeshKind::points: contents.points += primitives_in(mesh); break;
        }
    }
    return contents;
}

}  // namespace

Scene make_scene(Model model) {
    std::vector<Texture2D> textures;
    for (const ModelImage& image : model.images) textures.push_back(upload(image));
    std::vector<Part> parts;
    for (const Mesh& mesh : model.meshes) parts.push_back(upload(mesh, model, textures));

    Scene scene{contents_of(model), model.warnings};
    scene.draw = [kept = std::move(model), parts](const Canvas& canvas) {
        draw(kept, parts, canvas);
    };
    return scene;
}

}  // namespace quadrille::cli
