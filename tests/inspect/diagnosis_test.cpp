// Each way of drawing nothing is blamed on its own stage.
#include <limits>

#include <gmock/gmock.h>

#include <quadrille/inspect.hpp>

#include "inspect/scenes.hpp"

namespace quadrille {
namespace {

using scenes::at;
using scenes::Corners;
using scenes::small_triangle;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

PassDesc on_blue() {
    return {.colors = {{Image{16, 8}, scenes::blue}}, .depth = DepthAttachment{}};
}

/// Of the first draw.
Diagnosis diagnosis_of(const Corners& corners, const PipelineDesc& pipeline = {},
                       const PassDesc& desc = on_blue(),
                       const std::optional<PipelineDesc>& cover = {}) {
    const Inspection inspection = inspect([&] {
        render(desc, [&](RenderPass& pass) {
            scenes::paint(pass, corners, pipeline);
            if (cover) scenes::paint(pass, scenes::large_triangle(0), *cover);
        });
    });
    return diagnose(inspection.passes.at(0)).at(0);
}

MATCHER_P2(IsLostAt, stage, words, "") {
    *result_listener << (arg.lost_at ? name_of(*arg.lost_at) : "not lost") << ": "
                     << arg.explanation;
    return arg.lost_at == stage && arg.explanation.find(words) != std::string::npos;
}

TEST(Diagnosis, BlamesTheGeometryStages) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_THAT(diagnosis_of({}), IsLostAt(LossStage::draw_call, "count of 0"));
    EXPECT_THAT(diagnosis_of({at(0, 0), at(0, 4)}), IsLostAt(LossStage::assembly, "count of 2"));
    EXPECT_THAT(diagnosis_of(small_triangle(nan)), IsLostAt(LossStage::vertex_shader, "NaN"));
    EXPECT_THAT(diagnosis_of(small_triangle(-1)), IsLostAt(LossStage::clipping, "the near plane"));
    EXPECT_THAT(diagnosis_of(small_triangle(2)), IsLostAt(LossStage::clipping, "the far plane"));
    EXPECT_THAT(diagnosis_of({at(1, 1), at(2, 2), at(3, 3)}),
                IsLostAt(LossStage::zero_area, "1 triangle "));
    EXPECT_THAT(diagnosis_of(small_triangle(), {.cull = Cull::front}),
                IsLostAt(LossStage::culling, "ran anticlockwise"));
    EXPECT_THAT(diagnosis_of({at(0, 0), at(4, 0), at(0, 4)}, {.cull = Cull::back}),
                IsLostAt(LossStage::culling, "ran clockwise"));
    EXPECT_THAT(diagnosis_of({at(20, 0), at(20, 4), at(24, 0)}),
                IsLostAt(LossStage::viewport, "16×8"));
    EXPECT_THAT(diagnosis_of({at(1, 1), at(1, 1.75f), at(1.75f, 1)}),
                IsLostAt(LossStage::coverage, "between"));
    EXPECT_THAT(diagnosis_of(small_triangle(), {.sample_mask = 0}),
                IsLostAt(LossStage::coverage, "sample_mask"));
}

/// A triangle that fills half of the view, from 0.25 to 2 units in front of the camera.
Corners seen_through(const Mat4& matrix, float w = 1) {
    return {{matrix * Vec4{-1, 1, -0.25f, w}},
            {matrix * Vec4{-1, -1, -2, w}},
            {matrix * Vec4{1, 1, -2, w}}};
}

TEST(Diagnosis, NamesWhatWasNeverSet) {
    EXPECT_THAT(diagnosis_of(seen_through(Mat4{})),
                IsLostAt(LossStage::clipping, "Every position is (0, 0, 0, 0). Look for a matrix"));
    EXPECT_THAT(diagnosis_of(seen_through(scaling(Vec3{1}), 0)),
                IsLostAt(LossStage::clipping, "a w of 0"));
    EXPECT_THAT(diagnosis_of(Corners(3, {{0, 0, 0, 1}})),
                IsLostAt(LossStage::zero_area, "Every position is (0, 0, 0, 1)"));
    EXPECT_THAT(diagnosis_of(seen_through(perspective(1, 2, 0.1f, 9) * scaling({1, 1, -1}))),
                IsLostAt(LossStage::clipping, "facing away"));
}

TEST(Diagnosis, NamesOpenGlsDepthRange) {
    const auto opengl = [](float z_far) {
        return translation({0, 0, -1}) * scaling({1, 1, 2}) * orthographic(-1, 1, -1, 1, 0, z_far);
    };
    EXPECT_THAT(diagnosis_of(seen_through(opengl(10))), IsLostAt(LossStage::clipping, "OpenGL"));
    EXPECT_THAT(diagnosis_of(seen_through(opengl(10))).warnings, IsEmpty());
    EXPECT_THAT(diagnosis_of(seen_through(opengl(2.5f))).warnings,
                ElementsAre(HasSubstr("OpenGL")));
    // OpenGL would clip these too.
    EXPECT_THAT(diagnosis_of(small_triangle(-2)).explanation, Not(HasSubstr("OpenGL")));
    EXPECT_THAT(diagnosis_of(seen_through(perspective(1, 2, 1, 9))).warnings, IsEmpty());
}

TEST(Diagnosis, WarnsOfAMeshThatIsInsideOut) {
    const auto warnings = [](const Corners& corners, const PipelineDesc& desc) {
        return diagnosis_of(corners, desc).warnings;
    };
    const Corners solid = scenes::tetrahedron();
    const Corners reversed(solid.rbegin(), solid.rend());
    EXPECT_THAT(warnings(reversed, {.cull = Cull::back}), ElementsAre(HasSubstr("inside out")));
    EXPECT_THAT(warnings(solid, {.cull = Cull::back}), IsEmpty());
    EXPECT_THAT(warnings(solid, {.cull = Cull::front}), IsEmpty());
    EXPECT_THAT(warnings(reversed, {.cull = Cull::back, .depth = {Compare::greater}}), IsEmpty());
    const Corners card{at(0, 0), at(0, 4), at(4, 0), at(0, 0), at(4, 0), at(0, 4)};
    EXPECT_THAT(warnings(card, {.cull = Cull::back}), IsEmpty());
    EXPECT_THAT(why_nothing_drawn(inspect(scenes::inside_out)),
                testing::StartsWith("pass 0, draw 0: warning. The triangles that were culled"));
}

TEST(Diagnosis, WarnsOfAnIndexBeyondItsBuffer) {
    const auto advice = [](std::uint32_t last) {
        return why_nothing_drawn(inspect([&] {
            const Pipeline pipeline{[](const scenes::Corner& in) { return in; },
                                    [](const scenes::Corner& in) { return in.color; }};
            render(on_blue(), [&](RenderPass& pass) {
                pass.draw(pipeline, {.attributes = Buffer(small_triangle()),
                                     .indices = Buffer<std::uint32_t>{0, 1, last}});
            });
        }));
    };
    EXPECT_THAT(advice(2), HasSubstr("Every draw left something"));
    EXPECT_THAT(advice(3), HasSubstr("It read vertex 3 from a buffer of 3"));
}

TEST(Diagnosis, WarnsOfTexturesAndLevelsThatWereNeverWritten) {
    Texture2D texture{{.label = "mirror", .width = 8, .height = 8, .levels = all_levels}};
    const auto warnings = [&](float level) {
        const auto fragment = [&](const scenes::Corner& /*in*/) {
            return sample(texture, Sampler{}, Vec2{0}, Level{level});
        };
        const auto frame = [&] {
            draw(
                Image{16, 8}, 3, [](const scenes::Corner& in) { return in; }, fragment,
                small_triangle());
        };
        return diagnose(inspect(frame, {.max_quads = 0}).passes.at(0)).at(0).warnings;
    };
    EXPECT_THAT(warnings(0), ElementsAre(HasSubstr(R"("mirror", which holds only zeros)")));
    texture.fill(scenes::red);
    EXPECT_THAT(warnings(0), IsEmpty());
    EXPECT_THAT(warnings(0.5f), ElementsAre(HasSubstr("generate_mips()")));
    EXPECT_THAT(warnings(2), ElementsAre(HasSubstr("as far as mip level 2, but level 1 holds")));
    texture.generate_mips();
    EXPECT_THAT(warnings(3), IsEmpty());
}

TEST(Diagnosis, BlamesTheShaderAndTheTests) {
    PassDesc multisampled = on_blue();
    multisampled.samples = 4;
    EXPECT_THAT(diagnosis_of(small_triangle(0, Vec4{-1})),
                IsLostAt(LossStage::discard, "6 samples"));
    EXPECT_THAT(diagnosis_of(small_triangle(0, Vec4{0}), {.alpha_to_coverage = true}, multisampled),
                IsLostAt(LossStage::sample_mask, "Alpha to coverage"));
    EXPECT_THAT(diagnosis_of(small_triangle(), {.stencil = StencilState{{Compare::never}}}),
                IsLostAt(LossStage::stencil_test, "6 samples"));
    EXPECT_THAT(diagnosis_of(Corners(3000, at(1, 1, 2))),
                IsLostAt(LossStage::clipping, "1,000 triangles"));
    EXPECT_THAT(diagnosis_of(small_triangle(1)), IsLostAt(LossStage::depth_test, "\"less\""));
}

TEST(Diagnosis, BlamesWhatFollowsTheTests) {
    PassDesc discarded = on_blue();
    discarded.colors[0].store = StoreOp::discard;
    const Corners clear_red = small_triangle(0.5f, {1, 0, 0, 0});
    EXPECT_THAT(diagnosis_of(small_triangle(), {.write_mask = write_nothing}),
                IsLostAt(LossStage::write_mask, "write_mask"));
    EXPECT_EQ(diagnosis_of(small_triangle(0.5f, scenes::blue)).lost_at, LossStage::output_color);
    EXPECT_EQ(diagnosis_of(clear_red, {.blend = alpha_blend}).lost_at, LossStage::output_color);
    EXPECT_EQ(diagnosis_of(clear_red, {}, {.colors = {{Image{16, 8}}}}).lost_at,
              LossStage::output_color);
    EXPECT_EQ(diagnosis_of(small_triangle(), {}, on_blue(), PipelineDesc{}).lost_at,
              LossStage::later_draws);
    EXPECT_EQ(diagnosis_of(small_triangle(), {}, discarded).lost_at, LossStage::store);
}

TEST(Diagnosis, BlamesNothingThatLeavesATrace) {
    EXPECT_EQ(diagnosis_of(small_triangle()).lost_at, std::nullopt);
    EXPECT_EQ(diagnosis_of(small_triangle(), {}, on_blue(), PipelineDesc{.blend = additive_blend})
                  .lost_at,
              std::nullopt);
    // 1 and 2 look the same in a picture of a float target.
    const Texture2D floats{{.width = 16, .height = 8, .format = Format::rgba16float}};
    EXPECT_EQ(diagnosis_of(small_triangle(0, Vec4{2}), {}, {.colors = {{floats, Vec4{1}}}}).lost_at,
              std::nullopt);
}

TEST(Diagnosis, BlamesNoDrawThatIsMeantForDepthOrStencil) {
    const auto prepass = [] {
        render(on_blue(), [](RenderPass& pass) {
            pass.draw(Pipeline{[](const scenes::Corner& in) { return in; }, PipelineDesc{}},
                      {.attributes = Buffer(small_triangle())});
            scenes::paint(pass, small_triangle(0),
                          {.stencil = StencilState{}, .write_mask = write_nothing});
        });
    };
    EXPECT_THAT(why_nothing_drawn(inspect(prepass)), HasSubstr("Every draw left something"));
    EXPECT_THAT(why_nothing_drawn(inspect(scenes::unusual)),
                HasSubstr("Every draw left something"));
}

TEST(Diagnosis, NamesTheStageThatTookTheLastSurvivor) {
    Corners corners = small_triangle(1);
    for (const auto& corner : small_triangle(2)) corners.push_back(corner);
    const Diagnosis diagnosis = diagnosis_of(corners);
    EXPECT_EQ(diagnosis.lost_at, LossStage::depth_test);
    const StageCount& clipping = diagnosis.primitives.at(1);
    EXPECT_EQ(std::tuple(clipping.stage, clipping.arrived, clipping.lost),
              std::tuple(LossStage::clipping, 2U, 1U));
}

TEST(Diagnosis, PrintsALineForEachLostDraw) {
    const std::string text = why_nothing_drawn(inspect(scenes::layers));
    EXPECT_THAT(text, testing::StartsWith(
                          R"(pass 0 "layers", draw 1 "behind": lost at depth test. 6 samples)"));
    EXPECT_EQ(std::ranges::count(text, '\n'), 2);
    EXPECT_THAT(why_nothing_drawn(inspect(scenes::flow)), HasSubstr("Every draw left something"));
    EXPECT_THAT(why_nothing_drawn(inspect([] {})), HasSubstr("No draw ran"));

    const auto escape = [] {
        render(on_blue(),
               [](RenderPass& pass) { scenes::paint(pass, {}, {.label = "a\x1b[2J\n"}); });
    };
    EXPECT_THAT(why_nothing_drawn(inspect(escape)), HasSubstr("\"a?[2J?\""));
}

TEST(InspectorPage, IsSavedByOneCallOrFailsByName) {
    const std::filesystem::path path = std::filesystem::path{testing::TempDir()} / "one call.html";
    std::filesystem::remove(path);
    EXPECT_EQ(inspect(path, scenes::layers).passes.size(), 1U);
    EXPECT_THAT([&] { inspect(path / "page.html", scenes::layers); },
                testing::ThrowsMessage<FileError>(HasSubstr("page.html")));
    EXPECT_TRUE(std::filesystem::remove(path));
}

}  // namespace
}  // namespace quadrille
