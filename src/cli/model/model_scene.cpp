#include "cli/model/model_scene.hpp"

#include <algorithm>
#include <limits>
#include <memory>
#include <span>
#include <utility>

#include "cli/framing.hpp"
#include "cli/model/background.hpp"
#include "cli/model/blending.hpp"
#include "cli/model/parts.hpp"

namespace quadrille::cli {
namespace {

constexpr Vec4 wire_color{0.8f, 0.8f, 0.8f, 1}, face_color{0.015f, 0.018f, 0.025f, 1};

void draw_whole(RenderPass& pass, const Part& part, Shading shading, const PipelineDesc& state) {
    pass.draw(make_pipeline(shading, state), part.call(part.indices), part.bindings);
}

void draw_shaded(RenderPass& pass, const Model& model, std::span<const Part> parts) {
    for (const Part& part : parts) {
        if (part.solid) draw_whole(pass, part, *part.solid, part.state(part.blends ? "solid" : ""));
    }
    draw_blended(pass, model, parts);
}

/// Dark faces hide the edges behind them, and stand back a little from their own.
void draw_wireframe(RenderPass& pass, std::span<Part> parts) {
    for (Part& part : parts) {
        if (part.bindings.kind != MeshKind::triangles) continue;
        PipelineDesc faces = part.state("faces");
        faces.depth = {.bias = 16, .bias_slope_scale = 1.5f};
        part.bindings.base_color = face_color;
        draw_whole(pass, part, Shading::geometry, faces);
    }
    for (Part& part : parts) {
        PipelineDesc edges = part.state("edges");
        edges.wireframe = part.bindings.kind == MeshKind::triangles;
        part.bindings.base_color = wire_color;
        draw_whole(pass, part, Shading::geometry, edges);
    }
}

/// The least and greatest z of the vertices in view space, leaving out what is behind the eye.
Vec2 depth_range(const Model& model, const Projection& camera) {
    const Vec4 row = camera.view.row(2);
    float least = std::numeric_limits<float>::max(), greatest = -least;
    for (const Mesh& mesh : model.meshes) {
        for (const ModelVertex& vertex : mesh.vertices) {
            const float z = dot(row, Vec4{vertex.position, 1});
            least = std::min(least, z);
            greatest = std::max(greatest, z);
        }
    }
    return {least, camera.orthographic ? greatest : std::min(greatest, 0.0f)};
}

void draw(const Model& model, std::vector<Part> parts, const Frame& frame) {
    const View view = is_overlay(frame.look.view) ? View::shaded : frame.look.view;
    const Projection camera = frame.camera.project(model.bounds, frame.aspect());
    const Vec2 depths = view == View::depth ? depth_range(model, camera) : Vec2{};
    const float point_pixels = std::max(2.0f, frame.size().y / 270);
    for (Part& part : parts) {
        part.bindings.camera = camera;
        part.bindings.view = view;
        part.bindings.point_radius = point_pixels / frame.size();
        part.bindings.depth_range = depths;
    }
    render_on_background(frame, [&](RenderPass& pass) {
        if (view == View::shaded) {
            draw_shaded(pass, model, parts);
        } else if (view == View::wireframe) {
            draw_wireframe(pass, parts);
        } else {
            for (const Part& part : parts) draw_whole(pass, part, Shading::geometry, part.state());
        }
    });
}

Contents contents_of(const Model& model) {
    Contents contents{.materials = model.materials.size(),
                      .textures = model.images.size(),
                      .cameras = model.cameras.size()};
    for (const Mesh& mesh : model.meshes) {
        const std::size_t count = mesh.indices.size() / corners_of(mesh.kind);
        switch (mesh.kind) {
            case MeshKind::triangles: contents.triangles += count; break;
            case MeshKind::lines: contents.lines += count; break;
            case MeshKind::points: contents.points += count; break;
        }
    }
    return contents;
}

}  // namespace

Scene make_scene(Model model) {
    Scene scene{.name = model.files.empty() ? "" : model.files.front().string(),
                .contents = contents_of(model),
                .files = model.files,
                .warnings = model.warnings};
    std::vector<Part> parts = upload(model);
    model.images.clear();  // The textures hold them now. Framing and sorting need the meshes.
    const auto kept = std::make_shared<const Model>(std::move(model));
    scene.aim = [kept](const CameraOptions& options, float aspect) {
        return aim_camera(*kept, options, aspect);
    };
    scene.draw = [kept, parts = std::move(parts)](const Frame& frame) {
        draw(*kept, parts, frame);
    };
    return scene;
}

}  // namespace quadrille::cli
