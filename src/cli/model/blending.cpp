#include "cli/model/blending.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace quadrille::cli {
namespace {

struct Primitive {
    float z;  ///< Of its centre, in view space.
    std::uint32_t part, first_index;
};

std::vector<Primitive> back_to_front(const Model& model, std::span<const Part> parts) {
    std::vector<Primitive> order;
    for (std::uint32_t p = 0; p < parts.size(); ++p) {
        if (!parts[p].blends) continue;
        const Mesh& mesh = model.meshes[p];
        const Vec3 backwards = parts[p].bindings.camera.view.row(2).xyz();
        const std::uint32_t corners = corners_of(mesh.kind);
        for (std::uint32_t first = 0; first < mesh.indices.size(); first += corners) {
            Vec3 sum;
            for (const std::uint32_t v : std::span{mesh.indices}.subspan(first, corners))
                sum += mesh.vertices[v].position;
            order.push_back({dot(backwards, sum) / to_float(corners), p, first});
        }
    }
    // Stable, so that ties fall the same way with every standard library.
    std::stable_sort(order.begin(), order.end(),
                     [](const Primitive& a, const Primitive& b) { return a.z < b.z; });
    return order;
}

/// One part's primitives in sorted order, which are drawn a run at a time.
class SortedPart {
public:
    SortedPart(const Part& part, const std::vector<std::uint32_t>& indices)
        : call_{part.call(Buffer{indices, "sorted indices"})},
          pipeline_{make_pipeline(part.shading, blending_state(part))},
          bindings_{part.bindings} {
        bindings_.blends = true;
    }

    void draw_next(RenderPass& pass, std::uint32_t primitives) {
        const std::uint32_t count = primitives * corners_of(bindings_.kind);
        const bool is_points = bindings_.kind == MeshKind::points;
        (is_points ? call_.instances : call_.count) = count;
        pass.draw(pipeline_, call_, bindings_);
        (is_points ? call_.first_instance : call_.first) += count;
    }

private:
    /// What was drawn as solid fails the depth test here, so nothing is drawn twice.
    static PipelineDesc blending_state(const Part& part) {
        PipelineDesc desc = part.state("blended");
        desc.depth.write = false;
        desc.blend = alpha_blend;
        return desc;
    }

    DrawCall call_;
    ModelPipeline pipeline_;
    model_shaders::Bindings bindings_;
};

}  // namespace

void draw_blended(RenderPass& pass, const Model& model, std::span<const Part> parts) {
    const std::vector<Primitive> order = back_to_front(model, parts);
    std::vector<std::vector<std::uint32_t>> indices(parts.size());
    for (const auto& [z, part, first] : order) {
        const Mesh& mesh = model.meshes[part];
        for (std::uint32_t k = 0; k < corners_of(mesh.kind); ++k)
            indices[part].push_back(mesh.indices[first + k]);
    }

    std::vector<std::optional<SortedPart>> sorted(parts.size());
    for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
        const std::uint32_t part = order[begin].part;
        while (end < order.size() && order[end].part == part) ++end;
        std::optional<SortedPart>& runs = sorted[part];
        if (!runs) runs.emplace(parts[part], indices[part]);
        runs->draw_next(pass, static_cast<std::uint32_t>(end - begin));
    }
}

}  // namespace quadrille::cli
