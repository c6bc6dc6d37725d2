// Warps and overlays, against values worked out on paper from the frames in scenes.hpp.
#include <array>

#include <gmock/gmock.h>

#include <quadrille/inspect.hpp>

#include "inspect/scenes.hpp"

namespace quadrille {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsNan;
using Kind = FlowStep::Kind;

PassRecord record(const FrameFunction& frame, const InspectOptions& options = {}) {
    return inspect(frame, options).passes.at(0);
}

template <class T, class Member>
auto each(const std::vector<T>& list, Member T::*member) {
    std::vector<Member> values;
    values.reserve(list.size());
    for (const T& element : list) values.push_back(element.*member);
    return values;
}

TEST(Warps, HoldTheLanesOfEachStepInProgramOrder) {
    const std::vector<WarpRecord> list = warps(record(scenes::flow));
    ASSERT_EQ(list.size(), 4U);
    const WarpRecord& warp = list[2];
    EXPECT_THAT((std::array{warp.block.x, warp.block.y, warp.block.width, warp.block.height}),
                ElementsAre(0, 4, 8, 4));
    EXPECT_THAT(each(warp.steps, &WarpStep::kind),
                ElementsAre(Kind::branch, Kind::then, Kind::otherwise, Kind::loop, Kind::iteration,
                            Kind::iteration, Kind::iteration));
    EXPECT_THAT(each(warp.steps, &WarpStep::active),
                ElementsAre(0xffffffff, 0x07070707, 0xf8f8f8f8, 0xffffffff, 0xffffffff, 0xffff0000,
                            0xffff0000));
    EXPECT_EQ(warp.lanes_in(Kind::then), 0x07070707U);
    EXPECT_EQ(list[1].lanes_in(Kind::then), 0U);
}

TEST(Warps, CostWhatTheirLanesWait) {
    const PassRecord pass = record(scenes::flow);
    const std::vector<WarpRecord> list = warps(pass);
    EXPECT_THAT(each(list, &WarpRecord::cost),
                ElementsAre(StepCost{3, 64, 32}, StepCost{2, 64, 0}, StepCost{5, 96, 64},
                            StepCost{4, 96, 32}));
    const WarpTotals totals = warp_totals(pass, list, 0);
    EXPECT_THAT((std::array{totals.uniform, totals.diverged, totals.not_recorded}),
                ElementsAre(1, 3, 0));
    EXPECT_EQ(totals.cost, (StepCost{14, 320, 128}));
    EXPECT_THAT(each(totals.sites, &SiteCost::diverged), ElementsAre(2, 2));
    EXPECT_THAT(each(totals.sites, &SiteCost::cost),
                ElementsAre(StepCost{6, 128, 64}, StepCost{8, 192, 64}));
}

TEST(Warps, WaitMoreAsTheyWiden) {
    const PassRecord pass = record(scenes::flow);
    const auto cost = [&](WarpSize size) { return warp_totals(pass, warps(pass, size), 0).cost; };
    EXPECT_EQ(cost(WarpSize::lanes16), (StepCost{26, 320, 96}));
    EXPECT_EQ(cost(WarpSize::lanes64), (StepCost{9, 320, 256}));
}

TEST(Warps, OrderNestedStepsWhicheverLaneMetThemFirst) {
    const auto nested = [](const scenes::Corner& in) {
        branch(
            in.position.x > 4, [&] { branch(in.position.y > 1, [] {}); }, [] {});
        branch(true, [] {});
        return in.color;
    };
    const PassRecord pass = record([&] {
        draw(
            Image{8, 4}, 3, [](const scenes::Corner& in) { return in; }, nested,
            scenes::large_triangle());
    });
    const WarpRecord warp = warps(pass).at(0);
    EXPECT_THAT(each(warp.steps, &WarpStep::active),
                ElementsAre(0xffffffff, 0xf0f0f0f0, 0xf0f0f0f0, 0xf0f0f000, 0x000000f0, 0x0f0f0f0f,
                            0xffffffff, 0xffffffff));
    // The missing side of the inner branch is free.
    EXPECT_EQ(warp.cost, (StepCost{4, 16 + 12 + 16 + 32, 16 + 20 + 16}));
}

TEST(Warps, SendAQuadWhosePlaceIsTakenToTheNextWarp) {
    const PassRecord pass = record([] {
        render({.colors = {{Image{16, 8}}}}, [](RenderPass& into) {
            using scenes::at;
            scenes::paint(into, {at(0, 0), at(0, 4), at(4, 4), at(4, 0)},
                          {.topology = Topology::quads});
        });
    });
    const std::vector<WarpRecord> list = warps(pass, WarpSize::lanes16);
    ASSERT_EQ(list.size(), 2U);
    EXPECT_EQ(list[0].quads.size(), 4U);
    EXPECT_EQ(list[1].quads.size(), 2U);  // The two on the diagonal.
    EXPECT_EQ(list[0].covered ^ list[1].covered, 0xffffU);
}

TEST(Warps, NeverCallAPlainIfUniform) {
    const PassRecord pass = record(scenes::plain_if);
    EXPECT_THAT(each(warps(pass), &WarpRecord::divergence),
                testing::AllOf(testing::SizeIs(4), Each(Divergence::not_recorded)));
    const Overlay divergence = overlay(pass, OverlayKind::divergence);
    EXPECT_THAT(divergence.values, Each(IsNan()));
    EXPECT_EQ(divergence.legend.back().label, "not recorded");
    EXPECT_EQ(divergence.legend.back().pixels, 128U);
}

TEST(Overlays, MeasureEachPixel) {
    const PassRecord pass = record(scenes::layers);
    // Under the small triangles, beside them in one of their quads, and far from them.
    const auto measured = [&](OverlayKind kind) {
        const Overlay result = overlay(pass, kind);
        return std::array{result.at(0, 0), result.at(3, 0), result.at(12, 6)};
    };
    EXPECT_THAT(measured(OverlayKind::overdraw), ElementsAre(4, 1, 1));
    EXPECT_THAT(measured(OverlayKind::helper_waste), ElementsAre(0, 0.75f, 0));
    EXPECT_THAT(measured(OverlayKind::mip_level), ElementsAre(IsNan(), 2, 2));
    EXPECT_THAT(measured(OverlayKind::depth), ElementsAre(0.25f, 0.5f, 0.5f));
    EXPECT_THAT(measured(OverlayKind::triangle_size), ElementsAre(8, 256, 256));
    EXPECT_THROW((void)overlay(pass, OverlayKind::depth).at(16, 0), std::out_of_range);
}

TEST(Overlays, ShowDivergenceBeyondTheDetailToo) {
    for (const std::size_t max_quads : {0U, 16U, 1000U}) {
        const Overlay result =
            overlay(record(scenes::flow, {.max_quads = max_quads}), OverlayKind::divergence);
        EXPECT_THAT(
            (std::array{result.at(0, 0), result.at(8, 0), result.at(7, 7), result.at(15, 7)}),
            ElementsAre(1.0f / 3, 0, 0.4f, 0.25f));
    }
}

TEST(Overlays, PaintEachPixelAsTheLegendSays) {
    const Overlay result = overlay(record(scenes::layers), OverlayKind::overdraw);
    EXPECT_THAT(each(result.legend, &LegendEntry::pixels),
                ElementsAre(0, 122, 0, 0, 6, 0, 0, 0, 0));
    EXPECT_EQ(result.legend[4].label, "4");
    for (const Image& image : {result.image(), result.image_with_legend()}) {
        EXPECT_EQ(image.at(0, 0), result.legend[4].color);
        EXPECT_EQ(image.at(15, 7), result.legend[1].color);
    }
    const std::vector<Rgba8> with_legend = result.image_with_legend().pixels();
    for (const LegendEntry& entry : result.legend)
        EXPECT_THAT(with_legend, testing::Contains(entry.color));
}

TEST(Overlays, OfAPassWithNoDrawsAreEmpty) {
    const PassRecord pass = record([] {
        render({.colors = {{Image{3, 3}}}, .depth = DepthAttachment{}});
    });
    for (int kind = 0; kind <= static_cast<int>(OverlayKind::triangle_size); ++kind) {
        EXPECT_EQ(overlay(pass, static_cast<OverlayKind>(kind)).legend.front().pixels, 9U);
    }
}

}  // namespace
}  // namespace quadrille
