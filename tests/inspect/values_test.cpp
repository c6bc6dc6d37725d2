// Reading values back from the records. scenes.hpp describes the frames.
#include <stdexcept>

#include <gmock/gmock.h>

#include <quadrille/inspect.hpp>

#include "inspect/scenes.hpp"

namespace quadrille {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

TEST(Values, OfAVertexAreItsFields) {
    const Inspection inspection = inspect(scenes::layers);
    const RecordedVertex vertex = vertex_at(inspection.passes[0].draws[0], 2);
    EXPECT_EQ(vertex.input<Vec2>(0), (Vec2{32, 0}));
    EXPECT_EQ(vertex.position(), (Vec4{3, 1, 0.5f, 1}));
    EXPECT_EQ(vertex.output<Vec2>(1), (Vec2{2, 0}));
}

TEST(Values, OfALaneAreItsFieldsAndProbes) {
    const Inspection inspection = inspect(scenes::layers);
    const std::vector<RecordedLane> lanes = lanes_at(inspection.passes[0], 1, 0);
    ASSERT_EQ(lanes.size(), 4U);
    EXPECT_EQ(lanes[0].input<Vec4>(0).xy(), (Vec2{1.5f, 0.5f}));
    EXPECT_EQ(lanes[0].input<Vec2>(1), (Vec2{1.5f, 0.5f} / 16));
    EXPECT_THAT(lanes[0].probed<Vec2>("twice <uv>"), ElementsAre(Vec2{1.5f, 0.5f} / 8));
    EXPECT_THAT(lanes[0].levels(), ElementsAre(2));
    EXPECT_EQ(lanes[2].output<Vec4>(0), (Vec4{0, 1, 0, 0.5f}));
    EXPECT_THAT(lanes[2].probed<Vec2>("twice <uv>"), IsEmpty());
}

TEST(Values, KeepEveryBitOfAnInteger) {
    const Inspection inspection = inspect(scenes::unusual);
    EXPECT_EQ(lanes_at(inspection.passes.back(), 0, 0).at(3).output<std::uint32_t>(2),
              4'000'000'003U);
}

TEST(Values, ThatDoNotExistAreRefusedByName) {
    const Inspection inspection = inspect(scenes::layers, {.region = {{0, 0, 8, 8}}});
    const PassRecord& pass = inspection.passes[0];
    const RecordedLane helper = lanes_at(pass, 3, 0).at(1);
    EXPECT_THAT([&] { return helper.input<UVec2>(1); },
                ThrowsMessage<std::invalid_argument>(HasSubstr("Vec4, but was read as UVec2")));
    EXPECT_THAT([&] { return helper.input<float>(2); },
                ThrowsMessage<std::out_of_range>(HasSubstr("has 2 fields")));
    EXPECT_THAT([&] { return helper.output<Vec4>(0); },
                ThrowsMessage<std::out_of_range>(HasSubstr("helper")));
    EXPECT_THAT([&] { return lanes_at(pass, 8, 0); },
                ThrowsMessage<std::out_of_range>(HasSubstr("8×8 at (0, 0)")));
    EXPECT_THAT([&] { return vertex_at(pass.draws[0], 3); },
                ThrowsMessage<std::out_of_range>(HasSubstr("has 3 rows")));
}

}  // namespace
}  // namespace quadrille
