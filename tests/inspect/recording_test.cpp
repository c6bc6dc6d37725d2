// What `inspect()` records, against values worked out from the rendering rules.
#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include <gmock/gmock.h>

#include <quadrille/inspect.hpp>
#include <quadrille/quadrille.hpp>

namespace quadrille {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

struct Corner {
    Vec4 position;
    Vec4 color{1};
};
using Corners = std::vector<Corner>;

constexpr auto pass_on = [](const Corner& in) { return in; };
constexpr auto paint = [](const Corner& in) { return in.color; };

/// In pixels of an 8×8 target.
Corner at(float x, float y, float z = 0.5f, Vec4 color = Vec4{1}) {
    return {{x / 4 - 1, 1 - y / 4, z, 1}, color};
}

Corners everywhere(float z, Vec4 color) {
    return {at(0, 0, z, color), at(0, 16, z, color), at(16, 0, z, color)};
}

template <class Fragment = decltype(paint)>
PassRecord inspect_draw(const Corners& corners, const PipelineDesc& desc = {},
                        Fragment fragment = {}) {
    return inspect([&] {
               draw(Image{8, 8}, corners.size(), pass_on, fragment, corners, desc);
           })
        .passes.at(0);
}

std::vector<LaneRecord> history(const PassRecord& pass, std::uint32_t x, std::uint32_t y) {
    std::vector<LaneRecord> lanes;
    for (const RecordedLane& lane : lanes_at(pass, x, y)) lanes.push_back(*lane.record);
    return lanes;
}

TEST(Recording, GivesEachPrimitiveItsFate) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const PassRecord pass = inspect_draw(
        {
            at(0, 0),       at(0, 4),       at(4, 0),        //
            at(0, 0),       at(4, 0),       at(0, 4),        // Clockwise.
            at(0, 0),       at(2, 2),       at(4, 4),        //
            at(0, 0, -1),   at(0, 4, -1),   at(4, 0, -1),    //
            at(nan, 0),     at(0, 4),       at(4, 0),        //
            at(9, 0),       at(9, 4),       at(13, 0),       //
            at(1.6f, 1.6f), at(1.6f, 2.4f), at(2.4f, 1.6f),  // Its box holds no centre.
            at(1, 1),       at(1, 1.9f),    at(1.9f, 1),     // Its box does.
        },
        {.cull = Cull::back});
    const std::vector<PrimitiveRecord>& primitives = pass.draws.at(0).primitives;
    std::vector<Fate> fates(primitives.size());
    std::ranges::transform(primitives, fates.begin(), &PrimitiveRecord::fate);
    EXPECT_THAT(fates, ElementsAre(Fate::drawn, Fate::culled, Fate::degenerate, Fate::clipped_away,
                                   Fate::not_finite, Fate::outside_viewport, Fate::no_samples,
                                   Fate::no_samples));
    EXPECT_THAT(primitives[1].vertices, ElementsAre(3, 4, 5));
    EXPECT_TRUE(primitives[1].back_facing);
    EXPECT_EQ(primitives[3].planes, near_plane);
    // Rows of 3, 2 and 1 pixels, in three quads.
    EXPECT_EQ(primitives[0].fragments, 6U);
    EXPECT_EQ(primitives[0].helpers, 6U);
    EXPECT_EQ(pass.draws[0].vertices.screen[1], (Vec3{0, 4, 0.5f}));
}

TEST(Recording, WeighsAClippedTrianglesOwnCorners) {
    const PassRecord pass = inspect_draw(
        {{{-1, -1, 0.5f, 1}, Vec4{0}}, {{1, -1, 0.5f, 1}, Vec4{0}}, {{0, 1, -0.5f, 1}, Vec4{1}}});
    const PrimitiveRecord& triangle = pass.draws[0].primitives.at(0);
    EXPECT_EQ(triangle.planes, near_plane);
    EXPECT_EQ(triangle.fragments, 24U);
    EXPECT_THAT(triangle.clipped_outline,
                ElementsAre(Vec2{0, 8}, Vec2{8, 8}, Vec2{6, 4}, Vec2{2, 4}));
    std::vector<LaneRecord> lanes = history(pass, 3, 4);
    std::erase_if(lanes, std::mem_fn(&LaneRecord::is_helper));
    ASSERT_EQ(lanes.size(), 1U);
    // NDC (−1/8, −1/8) is 7/16 of the way up, and 1/16 of the base left of the middle.
    EXPECT_LT(distance(lanes[0].barycentrics, Vec3{11, 7, 14} / 32.0f), 1e-6f);
    EXPECT_NEAR(lanes[0].inputs.at(4), 7.0 / 16, 1e-6);
    EXPECT_THAT(lanes[0].outputs, Each(DoubleNear(7.0 / 16, 1e-6)));
}

TEST(Recording, TellsInstancesAndAQuadsHalvesApart) {
    const Corners square{at(0, 0), at(0, 4), at(4, 4), at(4, 0)};
    const auto shifted = [](const Corner& in, InstanceIndex instance) {
        return Corner{in.position + Vec4{to_float(instance.value), 0, 0, 0}};
    };
    const PassRecord pass = inspect([&] {
                                draw(Image{8, 8}, DrawCall{.instances = 2}, shifted, paint, square,
                                     PipelineDesc{.topology = Topology::quads});
                            }).passes.at(0);
    EXPECT_EQ(pass.pixels[3 * 8 + 0].primitive, 0U);
    EXPECT_EQ(pass.pixels[3].primitive, 1U);
    EXPECT_EQ(pass.pixels[3 * 8 + 4].primitive, 2U);
    EXPECT_EQ(pass.pixels[7].primitive, 3U);
    EXPECT_EQ(pass.draws[0].primitives[3].instance, 1U);
    EXPECT_EQ(pass.draws[0].primitives[3].index, 0U);
    EXPECT_EQ(pass.pixels[7 * 8].draw, no_index);
}

TEST(Recording, GivesAPixelsHistoryAndThePictureAfterEachDraw) {
    const Image image{8, 8};
    const Pipeline opaque{pass_on, paint};
    const Pipeline blended{pass_on, paint, {.label = "glass", .blend = alpha_blend}};
    const Pipeline stencilled{
        pass_on,
        paint,
        {.stencil = StencilState{{.compare = Compare::never, .fail = StencilOp::invert}}}};
    const Pipeline discarding{pass_on, [](const Corner& in, Discard discard) {
                                  discard();
                                  return in.color;
                              }};
    CommandList list;
    list.render(
        {.colors = {{image, Vec4{0, 0, 1, 1}}}, .depth = DepthAttachment{}}, [&](RenderPass& pass) {
            const auto cover = [&](const Pipeline<>& pipeline, float z, Vec4 color,
                                   const char* label = "") {
                pass.draw(pipeline, {.label = label, .attributes = Buffer(everywhere(z, color))});
            };
            cover(opaque, 0.5f, {1, 0, 0, 1}, "wall");
            cover(opaque, 0.75f, Vec4{1});
            cover(stencilled, 0.75f, Vec4{1});
            cover(discarding, 0.25f, Vec4{1});
            cover(blended, 0.25f, {0, 1, 0, 0.2f});
        });
    const PassRecord pass = inspect([&] { submit(list); }).passes.at(0);

    std::vector<SampleRecord> samples;
    for (const LaneRecord& lane : history(pass, 5, 2)) samples.push_back(lane.samples.at(0));
    ASSERT_EQ(samples.size(), 5U);
    EXPECT_EQ(samples[0].outcome, Outcome::passed);
    EXPECT_EQ(samples[1].outcome, Outcome::depth_failed);
    EXPECT_EQ(samples[1].depth, 0.75);
    EXPECT_EQ(samples[1].depth_before, 0.5);
    EXPECT_EQ(samples[2].outcome, Outcome::stencil_failed);
    EXPECT_EQ(samples[2].stencil_after, 255U);
    EXPECT_EQ(samples[3].outcome, Outcome::discarded);
    EXPECT_THAT(samples[4].before.at(0), ElementsAre(1, 0, 0, 1));
    EXPECT_THAT(samples[4].after.at(0), ElementsAre(0.8f, 0.2f, 0, 1));
    EXPECT_EQ(samples[4].depth_after, 0.25);

    EXPECT_THAT(picture_after(pass, 0, 0), Each(0xffff'0000U));
    EXPECT_THAT(picture_after(pass, 0, 4), Each(0xff00'00ffU));
    EXPECT_THAT(picture_after(pass, 0, 5), Each(0xff00'33ccU));
    EXPECT_THAT(picture_after(pass, 1, 1), Each(bitcast<std::uint32_t>(0.5f)));
    EXPECT_THAT(pass.draws[1].writes[0], IsEmpty());
    EXPECT_THAT(pass.draws[1].samples, ElementsAre(0, 0, 0, 64, 0));
    EXPECT_EQ(pass.draws[0].pipeline.label, "wall");
    EXPECT_EQ(pass.draws[1].pipeline.label, "");
    EXPECT_EQ(pass.draws[4].pipeline.label, "glass");
    EXPECT_EQ(pass.pixels[0].fragments, 5U);
}

/// Column x loops x times, and from its second turn on takes a branch.
template <class F>
Vec<F, 4> count_up(const F& x) {
    const F turns = loop(
        F{0}, [&](const F& i) { return i < floor(x); },
        [](const F& i) {
            branch(i >= 1.0f, [&] { probe("turn", i); });
            return i + 1.0f;
        });
    return Vec<F, 4>{turns};
}
constexpr int line_of_loop = __LINE__ - 8;

struct WideCorner {
    Wide<Vec4> position, color;
};

TEST(Recording, FollowsLanesThroughLoopsAndBranchesInBothSpellings) {
    using enum FlowStep::Kind;
    const Corners cover = everywhere(0.5f, Vec4{1});
    for (const PassRecord& pass :
         {inspect_draw(cover, {}, [](const Corner& in) { return count_up(in.position.x); }),
          inspect_draw(cover, {}, [](const WideCorner& in) { return count_up(in.position.x); })}) {
        const DrawRecord& draw = pass.draws[0];
        const auto kinds = [&](std::size_t x) {
            std::vector<FlowStep::Kind> taken;
            for (const std::uint32_t step : steps_of(draw, pass.pixels[x].path))
                taken.push_back(draw.steps[step].kind);
            return taken;
        };
        EXPECT_THAT(kinds(0), ElementsAre(loop));
        EXPECT_THAT(kinds(2),
                    ElementsAre(loop, iteration, branch, otherwise, iteration, branch, then));
        // The loop, and seven turns of three steps each.
        EXPECT_EQ(draw.steps.size(), 1U + 7 * 3);
        EXPECT_NEAR(draw.sites.at(0).line, line_of_loop + 2, 3);
        EXPECT_THAT(draw.sites[0].file, testing::EndsWith("recording_test.cpp"));

        const std::vector<Probed> probes = history(pass, 3, 0).at(0).probes;
        ASSERT_EQ(probes.size(), 2U);
        EXPECT_EQ(draw.probes.at(probes[1].probe).name, "turn");
        EXPECT_THAT(probes[1].values, ElementsAre(2));
        EXPECT_EQ(draw.steps.at(probes[1].step).kind, then);
    }
}

TEST(Recording, NotesTheMipLevel) {
    const Texture2D texture{{.label = "bricks", .width = 32, .height = 32, .levels = all_levels}};
    const Sampler sampler{{}};
    // 32 texels over 8 pixels.
    const PassRecord pass = inspect_draw(everywhere(0.5f, Vec4{1}), {}, [&](const WideCorner& in) {
        return sample(texture, sampler, in.position.xy() / 8.0f);
    });
    EXPECT_EQ(pass.pixels[9].level, 2.0f);
    EXPECT_EQ(pass.draws[0].probes.at(0).name, "texture \"bricks\"");
    EXPECT_THAT(history(pass, 1, 1).at(0).probes.at(0).values, ElementsAre(2));
}

TEST(Recording, KeepsWithinItsLimitsAndSaysSo) {
    const auto frame = [] { draw(Image{101, 60}, 3, pass_on, paint, everywhere(0.5f, Vec4{1})); };
    for (const std::size_t limit : {16U, 100U, 500U}) {
        const PassRecord pass = inspect(frame, {.max_quads = limit, .max_writes = 9}).passes.at(0);
        EXPECT_LE(pass.quads.size(), limit);
        EXPECT_GE(pass.quads.size(), (limit + 5) / 6);
        EXPECT_EQ(pass.quads.size() * 4, pass.detail.width * pass.detail.height);
        EXPECT_NEAR(pass.detail.x + pass.detail.width / 2.0, 50, 8);
        EXPECT_FALSE(pass.draws[0].writes_are_complete);
        EXPECT_THAT(pass.attachments[0].after, Each(~0U));
    }
    const PassRecord corner = inspect(frame, {.region = PixelRegion{99, 3, 50, 2}}).passes.at(0);
    EXPECT_EQ(corner.quads.size(), 3U * 4);
    EXPECT_EQ(corner.detail.width, 5U);
}

/// Clipped, overlapping and blended primitives of each kind, over several tiles and chunks.
void draw_jumble(const Image& image, std::uint32_t samples) {
    Corners corners(9000);
    std::uint32_t state = 1;
    const auto next = [&] {
        return to_float((state = state * 1664525 + 1013904223) >> 8U) * 0x1p-24f;
    };
    Vec3 centre;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (i % 3 == 0) centre = Vec3{next() * 2 - 1, next() * 2 - 1, next()};
        corners[i] = {{centre + (Vec3{next(), next(), next()} - 0.5f) * 0.2f, 0.9f + next() / 5},
                      {next(), next(), next(), next()}};
    }
    const DrawCall call{.attributes = Buffer(corners)};
    render({.colors = {{image, Vec4{0}}}, .depth = DepthAttachment{}, .samples = samples},
           [&](RenderPass& pass) {
               pass.draw(Pipeline{pass_on, PipelineDesc{.topology = Topology::points}}, call);
               pass.draw(Pipeline{pass_on, paint}, call);
               pass.draw(Pipeline{pass_on, paint, {.wireframe = true, .depth = {Compare::greater}}},
                         call);
               pass.draw(Pipeline{pass_on,
                                  [](const WideCorner& in) { return in.color + dpdx(in.color); },
                                  {.topology = Topology::lines, .blend = alpha_blend}},
                         call);
           });
}

TEST(Recording, NeitherInspectingNorShufflingChangesAPixel) {
    for (const std::uint32_t samples : {1U, 4U}) {
        const Image image{131, 70};
        draw_jumble(image, samples);
        const std::vector<std::uint32_t> expected = image.read<std::uint32_t>();
        const Image inspected{131, 70};
        const Inspection inspection =
            inspect([&] { draw_jumble(inspected, samples); }, {.max_quads = 2000});
        EXPECT_EQ(inspected.read<std::uint32_t>(), expected);
        EXPECT_EQ(inspection.passes.at(0).attachments[0].after, expected);
        const Image shuffled{131, 70};
        shuffle_invocations(samples, [&] { draw_jumble(shuffled, samples); });
        EXPECT_EQ(shuffled.read<std::uint32_t>(), expected);
    }
}

TEST(Recording, ShufflingChangesTheOrderOfCalls) {
    const auto order = [](std::uint32_t seed) {
        std::vector<std::uint32_t> calls;
        shuffle_invocations(
            seed, [&] { draw(600, [&](std::uint32_t v) { return calls.emplace_back(v); }); });
        return calls;
    };
    EXPECT_EQ(order(1), order(1));
    EXPECT_NE(order(1), order(2));
    EXPECT_THAT(order(0), testing::WhenSorted(draw(600, [](std::uint32_t v) { return v; })));
    EXPECT_FALSE(std::ranges::is_sorted(order(0)));
}

TEST(Recording, DebuggingShadesOnePixelOfOneTarget) {
    const Image other{8, 8};
    const Image image{200, 100};
    std::vector<Vec2> stops;
    const auto noting = [&](const Corner& in) {
        stops.push_back(in.position.xy());
        return in.color;
    };
    const Corners cover = everywhere(0.5f, Vec4{1});
    debug_pixel(image, {131, 70}, [&] {
        draw(other, 3, pass_on, paint, cover);
        draw(image, DrawCall{.instances = 2}, pass_on, noting, cover);
    });
    EXPECT_THAT(stops, ElementsAre(Vec2{131.5f, 70.5f}, Vec2{131.5f, 70.5f}));
    EXPECT_THAT(other.read<std::uint32_t>(), Each(~0U));
    EXPECT_THROW(debug_pixel(image, {200, 0}, [] {}), ValidationError);
    EXPECT_THROW(debug_pixel(image, {0, 0}, [] {}), ValidationError);
}

}  // namespace
}  // namespace quadrille
