// From vertices to coverage: topologies, clipping, viewports and the ways of drawing.
#include "scene.hpp"

namespace quadrille::conformance {
namespace {

struct Kind {
    std::string name;
    Topology topology;
    std::size_t corners;
    bool wireframe = false;

    /// Blended, so that a sample covered twice or out of order shows.
    [[nodiscard]] PipelineDesc state() const {
        return {.topology = topology, .wireframe = wireframe, .blend = alpha_blend};
    }
};

/// A zigzag round the view, which makes a ribbon when drawn as a strip.
Mesh ribbon() {
    Mesh mesh = scatter(2, 40, 1, 0);
    Vec2 direction{1, 0};
    for (std::size_t i = 0; i < mesh.size(); ++i) {
        const float radius = (i % 2 == 0 ? 0.7f : 1.05f) - 0.012f * static_cast<float>(i);
        mesh[i] = vertex_at({direction * radius, 0.5f}, mesh[i].position.w, mesh[i].color);
        direction = Mat2{{0.98f, 0.2f}, {-0.2f, 0.98f}} * direction;
    }
    return mesh;
}

template <class Index>
DrawCall restarting_ribbon(std::uint32_t period) {
    std::vector<Index> indices;
    for (Index i = 0; i < 40; ++i) {
        if (i % period == period - 1) indices.push_back(std::numeric_limits<Index>::max());
        indices.push_back(i);
    }
    return {.attributes = Buffer(ribbon()), .indices = Buffer(indices)};
}

/// The mesh with `change(vertex, random)` applied to each vertex.
Mesh changed(Mesh mesh, void (*change)(Vertex&, Random&)) {
    Random random{3};
    for (Vertex& vertex : mesh) change(vertex, random);
    return mesh;
}

void add_coverage(Corpus& corpus, const Kind& kind) {
    const std::size_t many = kind.corners == 1 ? 40 : 1;
    const auto add = [&](const char* name, const Mesh& mesh) {
        add_scene_1x_4x(corpus, "coverage/" + kind.name + name,
                        {.draws = {{call_for(mesh), kind.state()}}});
    };
    add("", scatter(4, 30 * many, kind.corners, 0.5f));
    add("_ties", on_grid(scatter(5, 500, kind.corners, 0.05f), 2));
    add("_sample_ties", on_grid(scatter(6, 500, kind.corners, 0.02f), 8));
}

void add_clipping(Corpus& corpus, const Kind& kind) {
    const Mesh mesh = scatter(7, kind.corners == 1 ? 1500 : 40, kind.corners, 0.5f);
    const auto add = [&](const char* name, void (*change)(Vertex&, Random&), bool unclipped = false,
                         Program program = Program::color) {
        Draw draw{call_for(changed(mesh, change)), kind.state(), program};
        draw.state.unclipped_depth = unclipped;
        draw.state.depth.compare = Compare::always;
        add_scene(corpus, "clipping/" + kind.name + name,
                  {.draws = {draw}, .depth = Format::depth32float});
    };
    const auto deep = [](Vertex& v, Random&) { v.position.z = v.position.z * 3 - v.position.w; };
    const auto behind = [](Vertex& v, Random& r) { v.position.w -= r.between(0, 1.2f); };
    add("_near_far", deep);
    add("_unclipped", deep, true);
    add("_behind_eye", behind);
    add("_behind_eye_unclipped", behind, true);
    add("_huge", [](Vertex& v, Random& r) {
        constexpr std::array scales{30.0f, 400.0f, 1e9f, 1e34f};
        if (r.below(4) != 0) return;
        const std::uint32_t axis = r.below(2);
        v.position[axis] *= scales[r.below(4)];
    });
    add("_scaled_w", [](Vertex& v, Random& r) {
        constexpr std::array scales{1e-39f, 1e-32f, 1e-6f, 1.0f, 1e6f, 1e33f};
        v.position *= scales[r.below(6)];
    });
    add("_awkward", [](Vertex& v, Random& r) {
        for (std::size_t c = 0; c < 4; ++c) v.position[c] = r.seldom_awkward(10, v.position[c]);
    });
    add(
        "_distances", [](Vertex& v, Random& r) { v.color.x = r.seldom_awkward(12, v.color.x); },
        false, Program::clipped);
}

void add_strips(Corpus& corpus) {
    for (const Kind& kind : {Kind{"line_strip", Topology::line_strip, 2},
                             Kind{"triangle_strip", Topology::triangle_strip, 3}}) {
        // Flat values show the provoking vertex, and culling the winding.
        const PipelineDesc state{.topology = kind.topology, .cull = Cull::back};
        const auto add = [&](const char* name, const DrawCall& call) {
            add_scene(corpus, "assembly/" + kind.name + name,
                      {.draws = {{call, state, Program::inputs}}, .uniforms = {Show::flat}});
        };
        add("", call_for(ribbon()));
        add("_restart16", restarting_ribbon<std::uint16_t>(9));
        add("_restart32", restarting_ribbon<std::uint32_t>(7));
    }
}

void add_draw_calls(Corpus& corpus) {
    const Mesh mesh = scatter(8, 40, 3, 0.3f);
    const Buffer vertices(mesh);
    const auto add = [&](const char* name, const DrawCall& call) {
        add_scene(corpus, std::string{"assembly/"} + name,
                  {.draws = {{call}}, .depth = Format::depth24plus});
    };
    Random random{9};
    std::vector<std::uint16_t> near(90);
    std::vector<std::uint32_t> wild(90);
    for (std::uint32_t i = 0; i < 90; ++i) {
        near[i] = static_cast<std::uint16_t>(i + random.below(3));
        wild[i] = i % 7 == 0 ? random.bits() : i;
    }
    std::vector<Vec4> positions, colors;
    for (const Vertex& vertex : mesh) {
        positions.push_back(vertex.position);
        colors.push_back(vertex.color);
    }
    const Buffer places(positions), palette(colors);
    const Buffer indices(near);

    add("range", {.count = 62, .attributes = vertices, .first = 30});
    add("indexed", {.attributes = vertices, .indices = indices});
    add("base_vertex", {.attributes = vertices, .indices = indices, .first = 9, .base_vertex = -6});
    add("interleaved_indices", {.attributes = vertices, .indices = Indices{indices, 1, 2}});
    add("wild_indices", {.attributes = vertices, .indices = Buffer(wild)});
    add("instances", {.count = 9,
                      .attributes = {places, per_instance(palette)},
                      .instances = 6,
                      .first_instance = 2});
    add("per_face", {.attributes = {places, per_face(palette)}});
    add("indexed_attribute", {.count = 90, .attributes = {places, indexed(palette, indices)}});
    add("stride_0", {.attributes = {places, Attribute{.source = palette, .stride = 0}}});
    add("indirect", {.attributes = vertices,
                     .indices = indices,
                     .indirect = Indirect{Buffer<DrawArguments>{{}, {30, 2, 6, 12, 1}}, 1}});
}

void add_facing(Corpus& corpus) {
    Scene scene{.uniforms = {Show::builtins}};
    const DrawCall call = call_for(scatter(10, 20, 3, 0.7f));
    for (std::uint32_t i = 0; i < 12; ++i) {
        const PipelineDesc state{.front_face = static_cast<FrontFace>(i / 3 % 2),
                                 .cull = static_cast<Cull>(i % 3),
                                 .wireframe = i >= 6};
        scene.draws.push_back({call, state, Program::inputs, cell(i, 3, 4)});
    }
    add_scene(corpus, "coverage/culling", scene);
}

void add_bounds(Corpus& corpus) {
    const DrawCall call = call_for(scatter(11, 30, 3, 0.9f));
    const auto add = [&](const char* name, Viewport viewport, std::optional<Scissor> scissor = {}) {
        const Draw fill{.call = call_for(backdrop(0.7f)), .viewport = viewport, .scissor = scissor};
        Draw triangles = fill;
        triangles.call = call;
        Draw lines = triangles;
        lines.state.topology = Topology::lines;
        add_scene_1x_4x(corpus, std::string{"viewport/"} + name,
                        {.draws = {fill, triangles, lines}, .depth = Format::depth32float});
    };
    add("fractional", {10.3f, 7.5f, 70.2f, 60.625f});
    add("overhanging", {-60, 20, 130, 200});
    add("depth_range", {0, 0, scene_width, scene_height, 0.3f, 0.6f});
    add("scissor", {0, 0, scene_width, scene_height}, Scissor{13, 9, 58, 57});
}

/// Enough work for several chunks and rows of tiles, and the extreme sizes.
void add_sizes(Corpus& corpus) {
    const auto add = [&](const char* name, std::uint32_t width, std::uint32_t height,
                         const std::vector<Draw>& draws) {
        add_scene(corpus, std::string{"size/"} + name,
                  {.draws = draws, .depth = Format::depth24plus, .width = width, .height = height});
    };
    const DrawCall large = call_for(scatter(12, 12, 3, 1.5f));
    add("1x1", 1, 1, {{large}});
    add("16384x3", max_texture_size, 3, {{large}});
    add("3x16384", 3, max_texture_size, {{large}});
    add("whole_tiles", 256, 128, {{large}});

    const DrawCall tiny = call_for(scatter(13, 7000, 3, 0.025f));
    add("tiny_triangles", 200, 150, {{tiny}});
    add("tiny_blended", 200, 150, {{tiny, {.depth = {.write = false}, .blend = alpha_blend}}});
    add("crowded_tile", 40, 30, {{tiny}});

    Mesh slivers = scatter(14, 100, 3, 1);
    for (std::size_t i = 0; i < slivers.size(); i += 3)
        slivers[i].position = slivers[i + 1].position + slivers[i].position * 0.02f;
    add("slivers", 200, 150, {{call_for(slivers)}});

    // Opaque, blended and discarding draws take different orders of tests and shading.
    DrawCall part = call_for(scatter(15, 300, 3, 0.25f));
    part.count = 6;
    std::vector<Draw> draws;
    for (std::uint32_t i = 0; i < 150; ++i, part.first += 6) {
        draws.push_back({part,
                         {.blend = i % 7 == 3 ? alpha_blend : Blend{}},
                         i % 11 == 5 ? Program::discarding : Program::color});
    }
    add("many_draws", 200, 150, draws);
}

}  // namespace

void add_geometry_cases(Corpus& corpus) {
    for (const Kind& kind :
         {Kind{"points", Topology::points, 1}, Kind{"lines", Topology::lines, 2},
          Kind{"triangles", Topology::triangles, 3}, Kind{"quads", Topology::quads, 4},
          Kind{"wire_triangles", Topology::triangles, 3, true},
          Kind{"wire_quads", Topology::quads, 4, true}}) {
        add_coverage(corpus, kind);
        if (kind.corners < 4) add_clipping(corpus, kind);
    }
    add_strips(corpus);
    add_draw_calls(corpus);
    add_facing(corpus);
    add_bounds(corpus);
    add_sizes(corpus);
}

}  // namespace quadrille::conformance
