// Conventions, coverage, clipping and interpolation.
#include "features.hpp"

namespace quadrille::mesa {
namespace {

/// Random triangles, each with its corners' colours, that need the depth test.
Scene solid(Mesh mesh, Shader shader = Shader::color) {
    return {.draws = {{std::move(mesh), {}, shader}}, .depth = Format::depth32float};
}

/// Depths well beyond either API's range.
Mesh deep(Mesh mesh) {
    for (Vertex& v : mesh) v.position.z = v.position.z * 4 - 2 * v.position.w;
    return mesh;
}

void add_conventions(Features& features, Api api, const std::string& name) {
    const auto add = [&](const char* suffix, Tolerance bound, std::vector<Scene> settings) {
        features.push_back({name + suffix, bound, std::move(settings), api});
    };
    add("_inputs", Tolerance::within(1),
        varied(solid(inside(1)),
               {Shader::color, Shader::linear, Shader::flat, Shader::position, Shader::facing,
                Shader::derivatives},
               set_shader));
    add("_culling", Tolerance::within(0),
        varied(solid(inside(2), Shader::facing),
               {PipelineDesc{},
                {.front_face = FrontFace::cw},
                {.cull = Cull::front},
                {.cull = Cull::back},
                {.front_face = FrontFace::cw, .cull = Cull::back}},
               [](Scene& s, const PipelineDesc& state) { s.draws[0].state = state; }));
    // At one pixel, two triangles' depths are too close to call.
    add("_viewport", Tolerance::within(1, 1),
        varied(solid(inside(3), Shader::position),
               {Viewport{5, 9, 80, 60},
                {5, 10, 80, 60},
                {5.5f, 9.25f, 80, 60},
                {5, 9, 80, 60, 0.25f, 0.5f}},
               [](Scene& s, Viewport viewport) { s.draws[0].viewport = viewport; }));
    add("_scissor", Tolerance::within(1),
        varied(solid(inside(3)), {Scissor{20, 9, 40, 30}, {21, 9, 40, 30}, {20, 9, 40, 31}},
               [](Scene& s, Scissor scissor) { s.draws[0].scissor = scissor; }));
    add("_near_and_far", Tolerance::within(1),
        varied(solid({}, Shader::position), {inside(4), deep(inside(4))},
               [](Scene& s, const Mesh& mesh) { s.draws[0].mesh = mesh; }));

    // Every corner is on a pixel's centre or corner, so that many edges run through centres.
    add("_fill_rule", Tolerance::within(0),
        varied(solid(conformance::on_grid(inside(5, 200, 3, 0.1f), 2), Shader::flat),
               {0.0f, 1.0f / 64}, [](Scene& s, float nudge) {
                   s.depth.reset();
                   s.draws[0].viewport.x = s.draws[0].viewport.y = nudge;
               }));
}

void add_clipping(Features& features) {
    features.push_back({"unclipped_depth", Tolerance::within(1),
                        varied(solid(deep(inside(6))), {false, true}, [](Scene& s, bool unclipped) {
                            s.draws[0].state.unclipped_depth = unclipped;
                        })});
    features.push_back(
        {"clipping_sides_and_eye", Tolerance::within(1),
         varied(solid(conformance::scatter(7, 16, 3, 1)), {0.0f, 0.8f}, [](Scene& s, float nearer) {
             for (Vertex& v : s.draws[0].mesh) v.position -= Vec4{0, 0, 2 * nearer, nearer};
         })});
    features.push_back(
        {"clip_distance", Tolerance::within(1),
         varied(solid(inside(8)), {Shader::color, Shader::clip_distance}, set_shader)});
    features.push_back(
        {"discard", Tolerance::within(1),
         varied(solid(snapped(inside(8))), {Shader::color, Shader::discard}, set_shader)});
}

void add_topologies(Features& features) {
    const auto set_topology = [](Scene& s, Topology t) { s.draws[0].state.topology = t; };
    const auto shift = [](Scene& s, float by) { s.draws[0].viewport.x = by; };
    features.push_back({"strips", Tolerance::within(1),
                        varied(Scene{{{inside(9, 5), {.cull = Cull::back}}}},
                               {Topology::triangles, Topology::triangle_strip}, set_topology)});
    features.push_back({"points", Tolerance::within(0),
                        varied(Scene{{{inside(10, 500, 1, 0), {.topology = Topology::points}}}},
                               {0.0f, 0.25f}, shift)});

    Mesh lines = inside(11, 21, 2);
    const Scene shaded{{{lines, {.topology = Topology::lines}}}};
    for (Vertex& v : lines) v.color = {1, 1, 1, 1};
    Scene white{{{lines, {.topology = Topology::lines}}}};
    features.push_back({"lines", Tolerance::within(0), varied(white, {0.0f, 0.25f}, shift)});
    features.push_back({"line_strips", Tolerance::within(0),
                        varied(white, {Topology::lines, Topology::line_strip}, set_topology)});
    Scene level = shaded;
    for (std::size_t i = 0; i < lines.size(); i += 2) {
        Mesh& mesh = level.draws[0].mesh;
        mesh[i].position.y = mesh[i + 1].position.y / mesh[i + 1].position.w * mesh[i].position.w;
    }
    features.push_back({"level_line_colors", Tolerance::within(1),
                        varied(level, {Shader::color, Shader::linear}, set_shader)});
    // Mesa interpolates along the major axis, and Quadrille at the line's nearest point.
    features.push_back({"line_colors", Tolerance::within(8),
                        varied(shaded, {Shader::color, Shader::linear}, set_shader)});
    features.push_back({"wireframe", Tolerance::within(0),
                        varied(Scene{{{lines, {.wireframe = true}}}}, {Cull::none, Cull::back},
                               [](Scene& s, Cull cull) { s.draws[0].state.cull = cull; })});
    // Ends and crossings on the rims of diamonds, where each API has a rule of its own.
    Scene ties = white;
    ties.draws[0].mesh = conformance::on_grid(inside(14, 150, 2, 0.1f), 2);
    for (Vertex& v : ties.draws[0].mesh) v.color = {1, 1, 1, 1};
    features.push_back({"line_ties", Tolerance::within(0, 80), varied(ties, {0.0f, 0.5f}, shift)});
    white.samples = 4;
    features.push_back({"lines_4x", Tolerance::within(1), varied(white, {0.0f, 0.25f}, shift)});
}

void add_multisampling(Features& features) {
    Scene scene = solid(inside(12));
    features.push_back({"msaa", Tolerance::within(1),
                        varied(scene, {1U, 4U}, [](Scene& s, unsigned n) { s.samples = n; })});
    scene.samples = 4;
    features.push_back({"sample_positions", Tolerance::within(1),
                        varied(scene, {1U, 2U, 4U, 8U}, [](Scene& s, unsigned mask) {
                            s.draws[0].state.sample_mask = mask;
                        })});
    // Mesa rounds 4·alpha up, and Quadrille to the nearest, so they may differ by a sample.
    const auto set_coverage = [](Scene& s, bool on) { s.draws[0].state.alpha_to_coverage = on; };
    features.push_back({"alpha_to_coverage_ramp", Tolerance::within(64),
                        varied(scene, {false, true}, set_coverage), Api::opengl, false});
    Mesh& mesh = scene.draws[0].mesh;
    for (std::size_t i = 0; i < mesh.size(); ++i)
        mesh[i].color.w = static_cast<float>(i / 3 % 5) * 0.25f - 0.05f;
    features.push_back(
        {"alpha_to_coverage", Tolerance::within(1), varied(scene, {false, true}, set_coverage)});

    // Small triangles, whose colours change steeply. All have w = 1: away from the pixel's centre,
    // Mesa's perspective correction is wrong.
    const Scene small{.draws = {{snapped(inside(13, 100, 3, 0.2f))}}, .samples = 4};
    features.push_back(
        {"centroid", Tolerance::within(1),
         varied(small, {Shader::color, Shader::centroid, Shader::per_sample}, set_shader)});
}

}  // namespace

void add_geometry_features(Features& features) {
    add_conventions(features, Api::opengl, "opengl");
    add_conventions(features, Api::vulkan, "vulkan");
    add_clipping(features);
    add_topologies(features);
    add_multisampling(features);
}

}  // namespace quadrille::mesa
