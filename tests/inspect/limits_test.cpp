// A large frame gets less detail, or an error that says why.
#include <filesystem>
#include <stdexcept>

#include <gmock/gmock.h>

#include <quadrille/inspect.hpp>

#include "inspect/scenes.hpp"

namespace quadrille {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void cover(std::uint32_t side, const scenes::Corners& corners = scenes::large_triangle()) {
    render({.colors = {{Image{side, side}}}},
           [&](RenderPass& pass) { scenes::paint(pass, corners); });
}

auto is_refused_at(const char* words) {
    return testing::ThrowsMessage<std::length_error>(HasSubstr(words));
}

TEST(Limits, RepeatedTextureReadsShareARecord) {
    const Inspection inspection = inspect(scenes::many_reads);
    const RecordedLane lane = lanes_at(inspection.passes.at(0), 0, 0).at(0);
    EXPECT_THAT(lane.levels(), ElementsAre(0, 0, 0, 0, 0, 0, 1, 1));
    EXPECT_EQ(lane.record->probes.size(), 3U);  // Two levels, and the probe.
}

// A pass of 256×256 pixels has 2.1 MB of pictures and 0.8 MB of writes.
TEST(Limits, LanesAndWritesGiveWayFirst) {
    const auto frame = [] { cover(256); };
    EXPECT_EQ(inspect(frame).passes[0].detail.width, 256U);

    const PassRecord some = inspect(frame, {.max_bytes = 20'000'000}).passes[0];
    EXPECT_THAT(some.detail.width, testing::AllOf(testing::Gt(16U), testing::Lt(128U)));
    EXPECT_EQ(some.quads.size() * 4, some.detail.width * some.detail.height);
    EXPECT_TRUE(some.draws[0].writes_are_complete);

    const PassRecord least = inspect(frame, {.max_bytes = 2'200'000}).passes[0];
    EXPECT_TRUE(least.quads.empty());
    EXPECT_FALSE(least.draws[0].writes_are_complete);
    EXPECT_EQ(least.attachments[0].after, some.attachments[0].after);
}

TEST(Limits, WhatCannotGiveWayIsRefused) {
    const auto many_passes = [] {
        for (int i = 0; i < 1000; ++i) cover(256, {});
    };
    EXPECT_THAT([&] { inspect(many_passes, {.max_bytes = 10'000'000}); },
                is_refused_at("10 MB, at the pictures of pass 4"));
    const auto many_vertices = [] { cover(8, scenes::Corners(30'000)); };
    EXPECT_THAT([&] { inspect(many_vertices, {.max_bytes = 100'000}); },
                is_refused_at("vertices of pass 0"));
    EXPECT_EQ(inspect(many_vertices).passes.at(0).draws.at(0).primitives.size(), 10'000U);
}

TEST(Limits, APageOfManyPassesKeepsToItsSize) {
    const std::filesystem::path path = std::filesystem::path{testing::TempDir()} / "passes.html";
    const Inspection inspection = inspect(scenes::noisy_passes, {.max_quads = 64});
    save_page(inspection, path);
    EXPECT_GT(std::filesystem::file_size(path), 2'000'000U);
    save_page(inspection, path, {.max_bytes = 1'000'000});
    EXPECT_LE(std::filesystem::file_size(path), 1'000'000U);
    std::filesystem::remove(path);
}

}  // namespace
}  // namespace quadrille
